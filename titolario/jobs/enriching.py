"""The enrich job: read the graph, compute, and publish one new run."""

import datetime
import hashlib
import json
import os
import platform
from dataclasses import asdict, dataclass, field
from functools import partial
from importlib.metadata import version
from typing import Any

from titolario.enrich.labels import label_key
from titolario.enrich.ledger import Ledger
from titolario.graph import decisions
from titolario.graph.connection import Row
from titolario.graph.runs import Publication
from titolario.graph.store import Store
from titolario.graph.texts import ForeignGraph, sources_of
from titolario.jobs import vocabularies
from titolario.jobs.consulting import Consultant
from titolario.jobs.corpus_job import UNCHANGED, CorpusJob, Setting
from titolario.jobs.vocabularies import Vocabulary
from titolario.model.language_model import LanguageModel, ModelReport
from titolario.model.options import EnrichOptions, named_endpoint
from titolario.progress import Progress, Stopwatch

_LIBRARIES = ("titolario", "numpy", "scipy", "simplemma")


@dataclass
class EnrichReport:
    run: str | None = None  # None: there was nothing to do
    corpora: dict[str, dict[str, Any]] = field(default_factory=dict)
    seconds: dict[str, float] = field(default_factory=dict)
    llm: ModelReport | None = None


def enrich(
    store: Store,
    progress: Progress,
    refit: bool = False,
    choices: dict[str, Any] | None = None,
    graph: ForeignGraph | None = None,
    llm: LanguageModel | None = None,
    dry_run: bool = False,
) -> EnrichReport:
    stopwatch, choices = Stopwatch(progress), dict(choices or {})
    given = None if choices.get("vocabulary") is None else Vocabulary.read(os.fspath(choices["vocabulary"]))
    if given:
        choices["vocabulary"] = given.digest
    with store.writing("runs", progress) as connection:
        with stopwatch.stage("Listing documents"):
            publication = Publication(connection, label_key)
            sources = sources_of(connection, graph)
            with connection.transaction() as transaction:
                decided = decisions.read(transaction)
        vocabulary = given or Vocabulary(partial(publication.stored, vocabularies.STORED_AS))
        consultant = Consultant(connection, llm, stopwatch, dry_run)
        report = EnrichReport(seconds=stopwatch.seconds, llm=consultant.report)
        setting = Setting(publication, decided, vocabulary, consultant, stopwatch)
        ledgers = {}
        jobs = [CorpusJob(source, setting) for source in sources]
        remembered = next((job.ledger.options for job in jobs if job.ledger), EnrichOptions())
        for source, job in zip(sources, jobs, strict=True):
            action = job.run(refit, choices, remembered)
            if job.ledger:
                ledgers[source.corpus] = job.ledger
                report.corpora[source.corpus] = {"action": action, **job.ledger.metrics()}
                if "fitted" in action and "notes" in job.ledger.models:
                    report.corpora[source.corpus]["notes"] = job.ledger.models["notes"]
        if not dry_run and any(corpus["action"] != UNCHANGED for corpus in report.corpora.values()):
            run = _run(publication, ledgers, report, graph)
            with stopwatch.stage("Writing the run"):
                if given:
                    publication.store(vocabularies.STORED_AS, given.data)
                    publication.link_labels(given.concept)
                publication.publish(run, vocabulary.concept, progress)
            report.run = publication.run_id
    return report


def enrich_again(store: Store, progress: Progress) -> str | None:
    """Bring the current run up to date, as it was made. Before the first run there is nothing to do."""
    if not store.consistently(lambda transaction: transaction.rows("MATCH (r:Run) RETURN r.id LIMIT 1")):
        return None
    return enrich(store, progress, choices=named_endpoint()).run


def _run(
    publication: Publication, ledgers: dict[str, Ledger], report: EnrichReport, graph: ForeignGraph | None
) -> Row:
    """What is needed to repeat the run. Neo4j has no nested properties, so those by corpus are JSON."""
    digest = hashlib.sha256()
    for ledger in ledgers.values():
        digest.update("".join(sorted(filed.digest for filed in ledger.documents.values())).encode())
    options = next(iter(ledgers.values())).options
    libraries = {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}
    by_corpus = {
        "parameters": {name: asdict(ledger.options) for name, ledger in ledgers.items()},
        "models": {name: ledger.models for name, ledger in ledgers.items()},
        "changes": {name: ledger.changes for name, ledger in ledgers.items()},
        "metrics": report.corpora,
        "timings": report.seconds,
        "libraries": libraries,
        "source": asdict(graph) if graph else None,
        "llm": report.llm and {"model": report.llm.model, "calls": report.llm.calls},
    }
    return {
        "id": publication.run_id,
        "previous": publication.previous,
        "created": datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"),
        "recipe": options.recipe,
        "seed": options.seed,
        "input_digest": digest.hexdigest(),
    } | {name: json.dumps(value, ensure_ascii=False) for name, value in by_corpus.items() if value}
