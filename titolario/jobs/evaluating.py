"""The evaluate job: read one or two runs and their texts, and measure them. It changes no run."""

import json
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from titolario.enrich.corpus import Corpus
from titolario.enrich.evaluation.report import Yardstick, compare
from titolario.enrich.evaluation.snapshots import KEPT, Shelf, Snapshot
from titolario.enrich.filing import Units
from titolario.enrich.words import keys_of
from titolario.errors import InputError, NotFoundError, UsageError
from titolario.graph import chunks
from titolario.graph.connection import Row, Transaction
from titolario.graph.current_run import current_run
from titolario.graph.store import Store
from titolario.graph.texts import ForeignGraph, Source, sources_of
from titolario.jobs.known_subjects import by_graph_id, read_subjects
from titolario.jobs.references import References
from titolario.jobs.texts import SourceText
from titolario.model.language_model import LanguageModel
from titolario.progress import Progress, Stopwatch

_MOST_DOCUMENTS = 20_000
_DECIMALS = 4


@dataclass(frozen=True)
class _Material:
    name: str
    snapshots: dict[str, Snapshot]  # by run, the current one first
    ids: list[str]  # of the documents in both the graph and the current run
    texts: Corpus  # of all those, or of a sample


@dataclass(frozen=True)
class Choices:
    """The parameters of `Graph.evaluate`."""

    against: str | None
    subjects: Path | None
    column: str | None
    graph: ForeignGraph | None
    judge: LanguageModel | None
    seed: int
    dry_run: bool
    references: Path | None
    scorer: str | None

    def __post_init__(self) -> None:
        if self.column and not self.subjects:
            raise UsageError("--column names a column of the table of known subjects: pass --subjects too")
        if self.dry_run and not self.judge:
            raise UsageError("a dry run counts the judge's calls: pass --judge too")
        if self.scorer and not self.references:
            raise UsageError("--scorer names the model that compares with references: pass --references too")


def evaluate(store: Store, choices: Choices, progress: Progress) -> Row:
    stopwatch = Stopwatch(progress)
    if not choices.judge:
        return _rounded(_measured(store, choices, stopwatch))
    from titolario.jobs.judging import Judge

    # The judge comes last, so that a mistake in the call costs nothing, and the lock keeps the run the same.
    store.consistently(lambda transaction: _runs(transaction, choices.against))
    with store.writing("runs", progress) as connection:
        judge = Judge(connection, choices.judge, choices.seed, choices.dry_run, stopwatch)
        report: Row = {"corpora": {}} if choices.dry_run else _measured(store, choices, stopwatch)
        for source in sources_of(connection, choices.graph):
            study, notes = judge.study(source)
            if corpus := report["corpora"].get(source.corpus):
                corpus["model_judged"] = study
                corpus["notes"] += notes
    return _rounded(report | {"llm": asdict(judge.report)})


def _measured(store: Store, choices: Choices, stopwatch: Stopwatch) -> Row:
    against, table, graph = choices.against, choices.subjects, choices.graph
    subjects = read_subjects(table, choices.column or "subject") if table else {}
    references = References(choices.references) if choices.references else None

    def read(transaction: Transaction) -> tuple[list[Row], list[_Material]]:
        runs = _runs(transaction, against)
        if references:
            references.find_topics(transaction)
        sources = sources_of(store.connection, graph)
        shelves = [(source, _snapshots(transaction, source.corpus, runs)) for source in sources]
        shelves = [(source, snapshots) for source, snapshots in shelves if snapshots]
        if not shelves:
            raise UsageError(
                f"no run has enriched the {graph.label} nodes: run `titolario enrich --source` first"
                if graph
                else "the run enriched a graph that Titolario did not build: pass the same --source"
            )
        if against and all(len(snapshots) < len(runs) for _, snapshots in shelves):
            raise NotFoundError(f"{runs[1]['id']} left nothing to compare: only the last {KEPT} runs do")
        return runs, [_material(source, snapshots, stopwatch) for source, snapshots in shelves]

    runs, materials = store.consistently(read)
    known = [by_graph_id(subjects, material.ids) for material in materials]
    if table and not any(known):
        raise InputError(f"{table}: none of its ids is that of an enriched document")
    with stopwatch.stage("Measuring"):
        corpora = {own.name: _measure(own, runs, ids) for own, ids in zip(materials, known, strict=True)}
    if references:
        with stopwatch.stage("Comparing with the references"):
            for name, corpus in corpora.items():
                corpus["bertscore"] = references.score(name, choices.scorer)
                corpus["notes"] += references.notes
    return {"run": runs[0]["id"], "against": runs[1]["id"] if against else None, "corpora": corpora}


def _runs(transaction: Transaction, against: str | None) -> list[Row]:
    current = current_run(transaction)
    if not current:
        raise NotFoundError("the store has no run to evaluate: run `titolario enrich` first")
    if not against:
        return [current]
    name = f"run-{against.strip().lower().removeprefix('run-')}"
    if name == current["id"]:
        raise UsageError(f"{name} is the current run: compare it with an earlier one")
    past = transaction.rows("MATCH (r:PastRun {id: $id}) RETURN r", id=name)
    if not past:
        raise NotFoundError(f"there is no run {against!r}: the current one is {current['id']}")
    return [current, past[0]["r"]]


def _snapshots(transaction: Transaction, corpus: str, runs: list[Row]) -> dict[str, Snapshot]:
    shelf = Shelf(corpus, partial(chunks.read, transaction))
    found = {run["id"]: shelf.as_of(int(run["id"].removeprefix("run-"))) for run in runs}
    return {name: snapshot for name, snapshot in found.items() if snapshot}


def _material(source: Source, snapshots: dict[str, Snapshot], stopwatch: Stopwatch) -> _Material:
    listed = np.array(list(source.digests), dtype=object)
    keys = keys_of(listed)
    order = np.argsort(keys)  # as good as random, and the same from run to run
    ids = listed[order][next(iter(snapshots.values())).find(keys[order]) >= 0].tolist()
    texts = SourceText(source, sorted(ids[:_MOST_DOCUMENTS]), stopwatch).corpus
    return _Material(source.corpus, snapshots, ids, texts)


def _measure(material: _Material, runs: list[Row], subjects: dict[str, str]) -> Row:
    texts, by_paragraph = material.texts, material.name == "judgments"
    units = Units.parts(texts) if by_paragraph else Units.whole(texts)
    yardstick = Yardstick(units, texts.ids, subjects)
    measured = {
        run["id"]: _recorded(run, material.name) | yardstick.measure(material.snapshots[run["id"]])
        for run in runs
        if run["id"] in material.snapshots
    }
    notes = [
        f"nothing is kept of these documents in {run['id']}" for run in runs if run["id"] not in measured
    ]
    if len(texts) < len(material.ids):
        notes.append(f"coherence is counted in a sample of {len(texts):,} documents")
    if len(yardstick.drawn) < len(units.corpus):
        kind = "paragraphs" if by_paragraph else "documents"
        notes.append(f"DBCV is taken on a sample of {len(yardstick.drawn):,} {kind}")
    current, *earlier = material.snapshots.values()
    return {"runs": measured, "notes": notes} | (
        {"comparison": compare(earlier[0], current)} if earlier else {}
    )


def _recorded(run: Row, corpus: str) -> Row:
    """What only the fit could measure."""
    parameters, models = (
        json.loads(run.get(name, "{}")).get(corpus, {}) for name in ("parameters", "models")
    )
    recipe = {"recipe": parameters["recipe"]} if parameters else {}
    return recipe | ({"dbcv_at_fit": models["dbcv"]} if "dbcv" in models else {})


def _rounded(value: Any, name: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _rounded(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_rounded(inner) for inner in value]
    if not isinstance(value, float):
        return value
    is_p_value = name == "p" or name.endswith("_p")  # which must not become zero
    return float(f"{value:.{_DECIMALS}g}") if is_p_value else round(value, _DECIMALS)
