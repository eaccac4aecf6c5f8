"""The main job beside stock BERTopic, in one run, on three tasks with known subjects.

    python -m benchmarks.topics [--tasks massime codes bills] [--split report]

Titolario's times are those of whole commands on a new embedded store, start-up and graph included.
BERTopic's is its embedding and fit alone, with no imports, model loading or graph.
"""

import argparse
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.measure import main_topics, stages, titolario, write_rows
from benchmarks.tasks import TASKS, Row
from titolario import Graph
from titolario.enrich.corpus import Corpus
from titolario.enrich.filing import Units
from titolario.enrich.fitted import Fitted
from titolario.enrich.lexicon import FUNCTION_WORDS
from titolario.enrich.recipes.encoders import DEFAULT_ENCODER
from titolario.enrich.terms import Kind, TermFinder
from titolario.enrich.topic_model import TopicModel
from titolario.enrich.words import look_up
from titolario.graph import chunks
from titolario.graph.store import Store
from titolario.graph.texts import OwnDocuments
from titolario.jobs.texts import SourceText
from titolario.model.options import EnrichOptions
from titolario.progress import Stopwatch, silent


@dataclass(frozen=True)
class Result:
    seconds: float
    topics: list[object]  # of each row; None: no topic
    keywords: list[list[str]]
    tokens: list[list[str]]  # the corpus as this model tokenises it

    def agreement(self, rows: list[Row]) -> float:
        pairs = [
            (row.subject, str(topic)) for row, topic in zip(rows, self.topics, strict=True) if row.subject
        ]
        return adjusted_mutual_info_score(*zip(*pairs, strict=True))

    def line(self, rows: list[Row]) -> str:
        outside = f"no topic {self.topics.count(None) / len(rows):5.1%}"
        return f"{self.seconds:6.1f} s  {len(self.keywords):4} topics  {outside}  {self.quality(rows)}"

    def coherence(self) -> float:
        dictionary = Dictionary(self.tokens)
        known = [[word for word in top if word in dictionary.token2id] for top in self.keywords]
        return CoherenceModel(
            topics=[top for top in known if top],
            texts=self.tokens,
            dictionary=dictionary,
            coherence="c_v",
            processes=1,
        ).get_coherence()

    def quality(self, rows: list[Row]) -> str:
        words = [word for top in self.keywords for word in top]
        return (
            f"AMI {self.agreement(rows):.3f}  C_V {self.coherence():.3f}  "
            f"diversity {len(set(words)) / len(words):.3f}"
        )


def bertopic(rows: list[Row]) -> tuple[Result, Result]:
    """As it comes, and at its best, with outliers reassigned."""
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer
    from sklearn.feature_extraction.text import CountVectorizer

    texts = [row.text for row in rows]
    vectoriser = CountVectorizer(stop_words=sorted(word.strip("'") for word in FUNCTION_WORDS))
    model = BERTopic(
        "multilingual", embedding_model=SentenceTransformer(DEFAULT_ENCODER), vectorizer_model=vectoriser
    )
    start = time.perf_counter()
    found, _ = model.fit_transform(texts)
    seconds = time.perf_counter() - start
    best = model.reduce_outliers(texts, found, strategy="c-tf-idf") if -1 in found else found
    keywords = [[word for word, _ in top if word] for topic, top in model.get_topics().items() if topic >= 0]
    tokens = list(map(model.vectorizer_model.build_analyzer(), model._preprocess_text(texts)))
    stock, reassigned = (
        Result(seconds, [None if topic < 0 else topic for topic in own], keywords, tokens)
        for own in (found, best)
    )
    return stock, reassigned


def table(folder: Path, name: str, rows: list[Row]) -> Path:
    return write_rows(folder / f"{name}.jsonl", ({"id": row.id, "text": row.text} for row in rows))


def documents_as_terms(corpus: Corpus, model: TopicModel) -> list[list[str]]:
    """Each document's known words and phrases in reading order, spelt as the keywords are."""
    finder, documents = TermFinder(corpus.forms), []
    for block in corpus.blocks():
        found = finder.find(block)
        terms = look_up(model.vocabulary.keys, found.keys)
        shown = np.flatnonzero((terms >= 0) & (found.kinds <= Kind.TRIPLE))
        shown = shown[np.argsort(found.firsts[shown], kind="stable")]
        cuts = np.searchsorted(found.firsts[shown], np.cumsum(block.lengths())[:-1])
        documents += [[model.written[term] for term in row.tolist()] for row in np.split(terms[shown], cuts)]
    return documents


def own_tokens(location: Path, name: str = "laws", other: Corpus | None = None) -> list[list[str]]:
    """The store's corpus, or an `other`, as its model tokenises it."""
    store = Store(str(location))
    try:
        source = OwnDocuments(store.connection, name)
        corpus = SourceText(source, sorted(source.digests), Stopwatch(silent)).corpus
        stored = store.consistently(lambda transaction: chunks.read(transaction, f"model/{name}"))
    finally:
        store.close()
    units = Units.parts(corpus) if name == "judgments" else Units.whole(corpus)
    return documents_as_terms(other or units.corpus, Fitted.from_bytes(stored, EnrichOptions()).model)


def own(rows: list[Row], folder: Path) -> tuple[Result, float]:
    """The result of `enrich`, and the seconds of a whole `run`."""
    file, store = table(folder, "all", rows), folder / "store"
    run = titolario("run", file, "--store", folder / "whole")
    ingest = titolario("ingest", file, "--store", store)
    enrich = titolario("enrich", "--store", store)
    print(f"  run {run.seconds:.1f} s ({run.gigabytes:.1f} GB); ingest alone {ingest.seconds:.1f} s")
    print(f"  enrich alone {enrich.seconds:.1f} s: {stages(enrich.output['seconds'])}")
    placed = main_topics(store)
    with Graph(store) as graph:
        keywords = [topic["keywords"] for topic in graph.topics()]
    return Result(
        enrich.seconds, [placed.get(row.id) for row in rows], keywords, own_tokens(store)
    ), run.seconds


def lasting_share(rows: list[Row], folder: Path) -> float:
    """The topics that keep their id, and their old members at Jaccard 0.5, in a refit after 10% growth."""
    store, cut = folder / "growing", round(len(rows) / 1.1)
    titolario("run", table(folder, "first", rows[:cut]), "--store", store)
    before = main_topics(store)
    titolario("run", table(folder, "more", rows[cut:]), "--refit", "--store", store)
    old = {row.id for row in rows[:cut]}
    after = {law: topic for law, topic in main_topics(store).items() if law in old}
    sizes, new_sizes = Counter(before.values()), Counter(after.values())
    stayed = Counter(topic for law, topic in before.items() if after.get(law) == topic)
    return sum(stayed[t] / (sizes[t] + new_sizes[t] - stayed[t]) >= 0.5 for t in sizes) / len(sizes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", nargs="+", choices=list(TASKS), default=list(TASKS))
    parser.add_argument("--split", choices=["tune", "report"], default="report")
    parser.add_argument("--alone", action="store_true", help="leave BERTopic out")
    options = parser.parse_args()
    for task in options.tasks:
        rows = TASKS[task](options.split)
        print(f"{task}: {len(rows):,} documents")
        with tempfile.TemporaryDirectory() as scratch:
            ours, run_seconds = own(rows, Path(scratch))
            print(f"  topics that last through 10% growth: {lasting_share(rows, Path(scratch)):.1%}")
        print(f"  Titolario      {ours.line(rows)}", flush=True)
        if not options.alone:
            stock, best = bertopic(rows)
            print(f"  BERTopic       {stock.line(rows)}")
            print(
                f"  BERTopic at its best has AMI {best.agreement(rows):.3f}: Titolario's is "
                f"{ours.agreement(rows) / best.agreement(rows):.2f}x; "
                f"enrich is {stock.seconds / ours.seconds:.1f}x "
                f"as fast, and run {stock.seconds / run_seconds:.1f}x",
                flush=True,
            )


if __name__ == "__main__":
    main()
