"""Labels and topic names against the subjects that people gave, beside YAKE and KeyBERT.

    python -m benchmarks.labels [--tasks titles acts …] [--split tune] [--without-keybert]

titles      labels of bill titles, against the Senato's TESEO subjects
acts        labels of the acts that carry TESEO subjects
names       names of the massime's topics, against their hidden subjects
learnt      half the titles bring their subjects, and the others' are hidden
vocabulary  labels drawn from TESEO alone

In the first three no method sees a TESEO term or a subject. The peers get Titolario's stop words, and are run
at each phrase length: the ratio is against whichever does best on what is being scored.
"""

import argparse
import io
import tarfile
import time
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from benchmarks.tasks import DATA, massime, read_rows
from titolario.enrich import recipes
from titolario.enrich.corpus import Corpus, split_words, tokenise
from titolario.enrich.filing import members
from titolario.enrich.labels.labeller import Labeller, fit_labels
from titolario.enrich.lexicon import FUNCTION_WORDS, LEGAL_STOP_WORDS, lemma
from titolario.enrich.naming import name_topics
from titolario.enrich.ranking import rank_documents
from titolario.enrich.recipes.encoders import DEFAULT_ENCODER
from titolario.ingest.cleaning import clean_text
from titolario.ingest.items import File
from titolario.ingest.laws import read_law
from titolario.model.options import EnrichOptions
from titolario.model.thesaurus import Concept, Thesaurus
from titolario.model.topics import Label, Part, Text

TOP = 5
_OPENING = 500  # characters of a headnote or an article
_ARTICLES = 10
_TYPICAL = 5  # headnotes
STOP_WORDS = sorted({word.rstrip("'") for word in FUNCTION_WORDS | LEGAL_STOP_WORDS})
Method = Callable[[list[str]], list[list[str]]]


def lemmas(label: str) -> tuple[str, ...]:
    """Function words are left out, because KeyBERT's phrases have none."""
    words = split_words(clean_text(label.lower()))
    found = (lemma(word) for word in words if word not in FUNCTION_WORDS and word[0].isalnum())
    return tuple(unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode() for word in found)


def hits(labels: list[str], truth: list[str]) -> int:
    return len(set(map(lemmas, truth)).intersection(map(lemmas, labels[:TOP])))


def f1_each(predicted: list[list[str]], subjects: list[list[str]]) -> NDArray[np.float64]:
    """Precision is always out of five, so giving fewer labels gains nothing."""
    pairs = zip(predicted, subjects, strict=True)
    return np.array(
        [2 * hits(labels, truth) / (TOP + len(set(map(lemmas, truth)))) for labels, truth in pairs]
    )


def names_of(labels: Iterable[list[Label]]) -> list[list[str]]:
    return [[label.name for label in own] for own in labels]


def as_corpus(texts: list[str]) -> Corpus:
    return tokenise(Text(str(number), "", (Part("", text),)) for number, text in enumerate(texts))


def titolario(titles: list[str]) -> list[list[str]]:
    return names_of(fit_labels(as_corpus(titles))[1])


def time_at_scale(split: str) -> None:
    headnotes = as_corpus([clean_text(row.text) for row in massime(split)])
    acts = as_corpus([clean_text(row["text"]) for row in read_rows("laws/acts.jsonl.gz")[::6][:100]])
    start = time.process_time()
    labeller, _ = fit_labels(headnotes)
    print(f"Fitting {len(headnotes)} massime: {time.process_time() - start:.2f} CPU s")
    stored = io.BytesIO()
    np.savez_compressed(stored, allow_pickle=False, **labeller.to_arrays())
    start = time.process_time()
    Labeller.from_arrays(dict(np.load(io.BytesIO(stored.getvalue())))).label(acts)
    seconds = time.process_time() - start
    print(f"Loading its {stored.tell() / 1e6:.2f} MB and labelling {len(acts)} acts: {seconds:.2f} CPU s")


def yake_methods() -> dict[str, Method]:
    import yake

    def extract(words: int, texts: list[str]) -> list[list[str]]:
        extractor = yake.KeywordExtractor(lan="it", n=words, top=TOP, stopwords=set(STOP_WORDS))
        # YAKE would keep "dell'acqua" as one word.
        return [[phrase for phrase, _ in extractor.extract_keywords(t.replace("'", " "))] for t in texts]

    return {f"YAKE, up to {words} words": partial(extract, words) for words in (1, 2, 3)}


def keybert_methods() -> dict[str, Method]:
    from keybert import KeyBERT

    model = KeyBERT(DEFAULT_ENCODER)

    def extract(words: int, texts: list[str]) -> list[list[str]]:
        found = model.extract_keywords(
            texts, keyphrase_ngram_range=(1, words), stop_words=STOP_WORDS, top_n=TOP
        )
        return [[phrase for phrase, _ in phrases] for phrases in found]

    return {f"KeyBERT, up to {words} words": partial(extract, words) for words in (1, 2, 3)}


def bill_titles(split: str) -> tuple[list[str], list[list[str]]]:
    rows = [row for row in read_rows("laws/bill-titles.jsonl.gz") if row["subjects"]]
    rows = rows[1::2] if split == "tune" else rows[::2]
    return [clean_text(row["title"]) for row in rows], [row["subjects"] for row in rows]


def compare(methods: dict[str, Method], texts: list[str], subjects: list[list[str]]) -> dict[str, float]:
    """Prints each method's score, and gives its seconds."""
    print(f"{'':26}{'F1@5':>8}{'CPU s':>9}{'wall s':>9}")
    scores, seconds = {}, {}
    for name, method in methods.items():
        cpu, wall = time.process_time(), time.perf_counter()
        predicted = method(texts)
        cpu, seconds[name] = time.process_time() - cpu, time.perf_counter() - wall
        scores[name] = f1_each(predicted, subjects)
        print(f"{name:26}{scores[name].mean():8.4f}{cpu:9.2f}{seconds[name]:9.2f}", flush=True)
    ours, best = scores.pop("Titolario"), max(scores.values(), key=np.mean)
    print(f"F1@5: {ours.mean() / best.mean():.2f}x the best peer (goal: 1.5x)")
    if len(ours) >= 100:
        draws = np.random.default_rng(0).integers(len(ours), size=(2000, len(ours)))
        low, high = np.percentile(ours[draws].sum(axis=1) / best[draws].sum(axis=1), [2.5, 97.5])
        print(f"Its 95% interval, by resampling: {low:.2f} to {high:.2f}")
    return seconds


def on_titles(split: str, peers: dict[str, Method]) -> None:
    titles, subjects = bill_titles(split)
    print(f"{len(titles)} titles, {split} half")
    seconds = compare({"Titolario": titolario} | peers, titles, subjects)
    if keybert := [taken for name, taken in seconds.items() if name.startswith("KeyBERT")]:
        print(f"Speed: {min(keybert) / seconds['Titolario']:.0f}x the quickest KeyBERT (goal: 10x)")
    time_at_scale(split)


def on_acts(split: str, peers: dict[str, Method]) -> None:
    """Too few to split. All methods read the same first articles: KeyBERT is too slow for whole acts."""
    with tarfile.open(DATA / "laws/markdown/html-body.tar.gz") as archive:
        files = [File(item.name, archive.extractfile(item).read()) for item in archive if item.isfile()]
    laws = [law for law in map(read_law, files) if law.labels]
    acts = [
        Text(law.id, law.title, tuple(Part(a.heading, a.text[:_OPENING]) for a in law.articles[:_ARTICLES]))
        for law in laws
    ]
    texts = ["\n".join([act.title, *(f"{part.heading} {part.text}" for part in act.parts)]) for act in acts]
    print(f"{len(acts)} acts")

    def ours(_: list[str]) -> list[list[str]]:
        return names_of(fit_labels(tokenise(acts))[1])

    subjects = [list(law.labels) for law in laws]
    compare({"Titolario": ours} | peers, texts, subjects)


def on_names(split: str, peers: dict[str, Method]) -> None:
    """Every method names the same topics. A peer's name is its two best phrases from typical headnotes."""
    rows, options = massime(split), EnrichOptions()
    texts = [clean_text(row.text) for row in rows]
    corpus = as_corpus(texts)
    model, placement = recipes.fit(corpus, options, None)
    topics = [int(own[0].topic) if own else -1 for own in placement.memberships]
    keywords = [[keyword.term for keyword in own] for own in model.keywords]
    groups = members(topics, len(keywords), [])
    rankings = rank_documents(fit_labels(corpus)[1], topics, keywords, model.embed_phrases, options.ranking)
    typical = [sorted(own, key=lambda at: -placement.memberships[at][0].weight)[:_TYPICAL] for own in groups]
    samples = [" ".join(texts[at][:_OPENING] for at in own) for own in typical]
    names = {
        "Titolario": name_topics(groups, rankings, keywords),
        "Its first two keywords": [" ".join(own[:2]) for own in keywords],
    } | {name: [" ".join(own[:2]) for own in method(samples)] for name, method in peers.items()}

    print(f"{len(groups)} topics of {len(rows)} massime, {split} split: the words of a name against those of")
    print(f"{'':26}{'each headnote’s subject':>25}{'the topic’s main subject':>26}")
    subjects = [Counter(rows[at].subject for at in own) for own in groups]
    for method, own in names.items():
        pairs = [(name, counts) for name, counts in zip(own, subjects, strict=True) if counts]
        each = sum(n * word_f1(name, subject) for name, counts in pairs for subject, n in counts.items())
        main = np.mean([word_f1(name, counts.most_common(1)[0][0]) for name, counts in pairs])
        print(f"{method:26}{each / len(rows):25.3f}{main:26.3f}")


def word_f1(name: str, subject: str) -> float:
    said, wanted = set(lemmas(name)), set(lemmas(subject))
    return 2 * len(said & wanted) / (len(said) + len(wanted))


def on_learnt(split: str, peers: dict[str, Method]) -> None:
    """The other half brings its subjects."""
    titles, subjects = bill_titles(split)
    known, brought = bill_titles("report" if split == "tune" else "tune")
    given = [()] * len(titles) + list(map(tuple, brought))
    corpus = replace(as_corpus(titles + known), given_labels=given)
    labels = fit_labels(corpus)[1][: len(titles)]
    learnt = names_of([label for label in own if label.source == "learnt"] for own in labels)
    commonest = [subject for subject, _ in Counter(chain.from_iterable(brought)).most_common(TOP)]
    print(f"{len(titles)} titles with their subjects hidden, beside {len(known)} that bring theirs")
    describe("Learnt labels", learnt, subjects)
    describe("Learnt and from the text", names_of(labels), subjects)
    describe("From the text", names_of(fit_labels(corpus, learn=False)[1][: len(titles)]), subjects)
    describe("The five commonest", [commonest] * len(titles), subjects)


def on_vocabulary(split: str, peers: dict[str, Method]) -> None:
    titles, subjects = bill_titles(split)
    terms = {term for half in ("tune", "report") for own in bill_titles(half)[1] for term in own}
    teseo = Thesaurus(tuple(Concept(term, term) for term in sorted(terms)))
    print(f"{len(titles)} titles, and the {len(terms)} terms that any title has")
    describe("Drawn from them alone", names_of(fit_labels(as_corpus(titles), only=teseo)[1]), subjects)


def describe(name: str, predicted: list[list[str]], subjects: list[list[str]]) -> None:
    right, offered = sum(map(hits, predicted, subjects)), sum(len(own[:TOP]) for own in predicted)
    covered = np.mean(list(map(bool, predicted)))
    print(
        f"{name:26}F1@5 {f1_each(predicted, subjects).mean():.4f}  precision {right / offered:.2f}  "
        f"recall {right / sum(map(len, subjects)):.2f}  with a label {covered:.0%}"
    )


TASKS = {
    "titles": on_titles,
    "acts": on_acts,
    "names": on_names,
    "learnt": on_learnt,
    "vocabulary": on_vocabulary,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=list(TASKS))
    parser.add_argument("--split", choices=("tune", "report"), default="report")
    parser.add_argument("--without-keybert", action="store_true")
    options = parser.parse_args()

    # Models and dictionaries load before the clock starts, for every method.
    lemma("leggi")
    peers = yake_methods() | ({} if options.without_keybert else keybert_methods())
    for task in options.tasks:
        TASKS[task](options.split, peers)
        print(flush=True)


if __name__ == "__main__":
    main()
