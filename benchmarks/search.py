"""Search quality beside plain BM25 and MiniLM: `python -m benchmarks.search [--split tune]`.

The queries are the massime's subjects, and a massima is relevant if it has that subject. Only the massime's
texts are loaded: their titles, from which the subjects are cut, are left out. The `tune` and `report` splits
share no subject and no massima.
"""

import argparse
import hashlib
import random
import re
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.measure import write_rows
from benchmarks.tasks import Row, read_rows
from titolario import Graph
from titolario.enrich.recipes.encoders import DEFAULT_ENCODER

DEPTH = 10
_FEWEST_RELEVANT = 5

Searcher = Callable[[str], list[str]]


def task(split: str, size: int) -> tuple[list[Row], list[str]]:
    """The massime to load, and the queries."""
    records = read_rows("judgments/massime.jsonl.gz")
    random.Random(0).shuffle(records)
    half = ("tune", "report").index(split)
    rows = [Row(record["id"], record["text"], record["subject"]) for record in records[half::2][:size]]
    sizes = Counter(row.subject for row in rows if row.subject)
    own = [name for name in sorted(sizes) if hashlib.sha256(name.encode()).digest()[0] % 2 == half]
    return rows, [name for name in own if sizes[name] >= _FEWEST_RELEVANT]


def ndcg(searcher: Searcher, rows: list[Row], queries: list[str]) -> np.ndarray:
    subjects = {row.id: row.subject for row in rows}
    sizes = Counter(subjects.values())
    gains = 1 / np.log2(np.arange(DEPTH) + 2)
    return np.array(
        [
            sum(gains[at] for at, name in enumerate(searcher(query)) if subjects[name] == query)
            / gains[: sizes[query]].sum()
            for query in queries
        ]
    )


def plain_bm25(rows: list[Row], k1: float = 1.2, b: float = 0.75) -> Searcher:
    """Lucene's formula, on words in lower case."""
    counter = CountVectorizer(analyzer=lambda text: re.findall(r"\w+", text.lower()), dtype=np.float64)
    weights = counter.fit_transform(row.text for row in rows).tocoo()
    lengths = np.bincount(weights.row, weights.data, len(rows))
    spread = np.bincount(weights.col)
    rarity = np.log(1 + (len(rows) - spread + 0.5) / (spread + 0.5))
    weights.data *= rarity[weights.col] / (
        weights.data + k1 * (1 - b + b * lengths / lengths.mean())[weights.row]
    )
    by_term = weights.T.tocsr()
    return lambda query: _best(rows, (counter.transform([query]) @ by_term).toarray()[0])


def minilm(rows: list[Row], cache: Path | None) -> Searcher:
    from sentence_transformers import SentenceTransformer

    model, texts = SentenceTransformer(DEFAULT_ENCODER), [row.text for row in rows]
    kept = cache / f"{hashlib.sha256(repr(texts).encode()).hexdigest()[:16]}.npy" if cache else None
    vectors = np.load(kept) if kept and kept.exists() else model.encode(texts, normalize_embeddings=True)
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        np.save(kept, vectors)
    return lambda query: _best(rows, vectors @ model.encode(query, normalize_embeddings=True))


def _best(rows: list[Row], scores: np.ndarray) -> list[str]:
    return [rows[at].id for at in np.argsort(-scores, kind="stable")[:DEPTH]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("tune", "report"), default="report")
    parser.add_argument("--size", type=int, default=6_000, help="how many massime to load")
    parser.add_argument("--cache", type=Path, help="a folder that keeps MiniLM's vectors between runs")
    parser.add_argument("--without-minilm", action="store_true")
    arguments = parser.parse_args()
    rows, queries = task(arguments.split, arguments.size)
    print(f"{len(rows):,} massime, {len(queries)} queries\n")
    print("| Method | nDCG@10 | Over BM25 (95% interval) | ms a query |\n|---|---|---|---|")
    baseline = ndcg(plain_bm25(rows), rows, queries)
    samples = np.random.default_rng(0).integers(len(queries), size=(2_000, len(queries)))

    def report(name: str, searcher: Searcher) -> None:
        start = time.perf_counter()
        scores = ndcg(searcher, rows, queries)
        milliseconds = 1000 * (time.perf_counter() - start) / len(queries)
        low, high = np.percentile(scores[samples].mean(axis=1) / baseline[samples].mean(axis=1), [2.5, 97.5])
        ratio = f"{scores.mean() / baseline.mean():.2f} ({low:.2f} to {high:.2f})"
        print(f"| {name} | {scores.mean():.3f} | {ratio} | {milliseconds:.0f} |", flush=True)

    report("Plain BM25", plain_bm25(rows))
    with tempfile.TemporaryDirectory() as folder, Graph(folder) as graph:

        def ours(query: str) -> list[str]:
            return [hit["id"] for hit in graph.search(query, limit=DEPTH)["hits"]]

        table = write_rows(Path(folder, "rows.jsonl"), ({"id": row.id, "text": row.text} for row in rows))
        graph.ingest(table, kind="judgment")
        report("Titolario, before `enrich`", ours)
        graph.enrich()
        report("Titolario", ours)
    if not arguments.without_minilm:
        report("MiniLM", minilm(rows, arguments.cache))


if __name__ == "__main__":
    main()
