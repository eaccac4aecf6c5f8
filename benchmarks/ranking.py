"""The two rules for ranking a law's labels, against the Senato's TESEO subjects of the bill titles.

    python -m benchmarks.ranking

Both rank the same labels. Scored are the titles that have a subject among their labels: how often it comes
first, and its mean reciprocal rank. Salience alone, with no topic, is the yardstick.
"""

from benchmarks.tasks import read_rows
from titolario.enrich import topic_model
from titolario.enrich.corpus import tokenise
from titolario.enrich.labels import label_key
from titolario.enrich.labels.labeller import fit_labels
from titolario.enrich.ranking import rank_documents
from titolario.ingest.cleaning import clean_text
from titolario.model.options import Ranking
from titolario.model.topics import Text


def main() -> None:
    bills = read_rows("laws/bill-titles.jsonl.gz")
    corpus = tokenise(Text(bill["id"], clean_text(bill["title"]), ()) for bill in bills)
    model, placement = topic_model.fit(corpus, topic_model.FitOptions())
    _, labels = fit_labels(corpus)
    keywords = [[keyword.term for keyword in top] for top in model.keywords]
    topics = [own[0].topic if own else -1 for own in placement.memberships]
    rules = [(rule.value, rule, topics) for rule in Ranking] + [
        ("salience", Ranking.BEST_MATCH, [-1] * len(bills))
    ]
    for name, rule, placed in rules:
        ranks = []
        for bill, ranking in zip(
            bills, rank_documents(labels, placed, keywords, model.embed_phrases, rule), strict=True
        ):
            subjects = {label_key(clean_text(subject)) for subject in bill["subjects"]}
            ranks += [rank for rank, label in enumerate(ranking, 1) if label_key(label.name) in subjects][:1]
        first, reciprocal = ranks.count(1) / len(ranks), sum(1 / rank for rank in ranks) / len(ranks)
        print(f"{name:11} first {first:.1%}  reciprocal rank {reciprocal:.3f}  ({len(ranks)} titles)")


if __name__ == "__main__":
    main()
