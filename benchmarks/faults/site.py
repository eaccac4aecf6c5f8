"""A store to break, the jobs to run on it, and what each leaves when nothing disturbs it."""

import hashlib
import json
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from tests.invented import invented_acts
from tests.neo4j_server import Server
from tests.stores import act, column, dump, write_rows
from titolario import Graph

_OF_THE_RUN = ('[["Topic"]', '[["Label"]', '"HAS_TOPIC"', '"RANKED_AS"', '"SUBTOPIC_OF"')
_SEARCHES = ("norme", "raccolta dei rifiuti", "pesca", "ospedali")
_RESTORE = "restore {0}/second --replace"
FORGOTTEN = "urn:nir:stato:legge:2090-01-02;3"


class Picture(NamedTuple):
    """All that can be known of a store, but for times and the random names of the index's segments."""

    graph: list[str]
    runs: list[str]
    models: list[str]
    searches: list[str]
    output: dict[str, bytes]


@dataclass(frozen=True)
class Job:
    name: str
    starts_from: str  # a backup that `Site` makes
    arguments: str
    call: Callable[[Graph, Path, Path], object]  # the same job, given the folders of inputs and outputs
    staged: bool = False


JOBS = {
    job.name: job
    for job in (
        Job("ingest", "first", "ingest {0}/more.jsonl", lambda g, i, o: g.ingest(i / "more.jsonl")),
        Job("enrich", "grown", "enrich", lambda g, i, o: g.enrich()),
        Job("staged enrich", "grown", "enrich", lambda g, i, o: g.enrich(), staged=True),
        Job("export", "second", "export jsonl --out {1}/file", lambda g, i, o: g.export("jsonl", o / "file")),
        Job(
            "folder export", "second", "export akn --out {1}/akn", lambda g, i, o: g.export("akn", o / "akn")
        ),
        Job("backup", "second", "backup {1}/file", lambda g, i, o: g.backup(o / "file")),
        Job("restore", "first", _RESTORE, lambda g, i, o: _restore(g, i / "second")),
        Job("large restore", "first", _RESTORE, lambda g, i, o: _restore(g, i / "second"), staged=True),
        Job("forget", "second", f"forget {FORGOTTEN}", lambda g, i, o: g.forget(FORGOTTEN)),
    )
}


def _restore(graph: Graph, file: Path) -> None:
    graph.restore(file, replace=True)


def _laws(subjects: list[str], each: int, start: int) -> list[dict]:
    """Each has two articles, and cites an act that comes before it, after it or never."""
    return [
        act(
            f"urn:nir:stato:legge:2090-01-02;{number}",
            row["text"],
            f"Si applica l'articolo 1 della legge 2 gennaio 2090, n. {number * 7 % 90 + 1}.",
            title=f"Norme {row['id']}",
        )
        for number, row in enumerate(invented_acts(subjects, each, start), start + 1)
    ]


class Site:
    def __init__(self, graph: Graph, folder: Path, server: Server | None = None) -> None:
        self.graph, self.server = graph, server
        self.inputs, self.outputs = folder / "inputs", folder / "outputs"
        self.references: dict[str, tuple] = {}  # by job, as `trial.reference` found them
        for own in (self.inputs, self.outputs):
            own.mkdir(exist_ok=True)
        first = write_rows(self.inputs / "first.jsonl", *_laws(["waste", "school", "fishing"], 10, 0))
        more = write_rows(self.inputs / "more.jsonl", *_laws(["waste", "health"], 12, 40))
        steps = {
            "first": lambda: graph.run(first),
            "grown": lambda: graph.ingest(more),
            "second": graph.enrich,
        }
        for name, step in steps.items():
            step()
            graph.backup(self.inputs / name)

    def reset(self, job: Job) -> None:
        """With earlier outputs in place, which a job that fails must leave as they are."""
        _restore(self.graph, self.inputs / job.starts_from)
        for left in self.outputs.iterdir():
            shutil.rmtree(left) if left.is_dir() else left.unlink()
        (self.outputs / "file").write_text("earlier")
        self.graph.export("akn", self.outputs / "akn", to_year=2000)

    def plainly(self) -> SimpleNamespace:
        """Cypher as another client runs it: nothing waits for a run, or finishes one."""

        def cypher(text: str) -> list[dict]:
            with self.graph._open().connection.transaction() as transaction:
                return transaction.rows(text)

        return SimpleNamespace(cypher=cypher)

    def picture(self) -> Picture:
        graph = self.graph
        chunks = graph.cypher(
            "MATCH (c:TitolarioChunk) WHERE NOT c.name STARTS WITH 'search/' OR c.name CONTAINS 'filing' "
            "RETURN c.id AS id, c.data AS data"
        )
        return Picture(
            dump(graph),
            sorted(column(graph, "MATCH (r) WHERE r:Run OR r:PastRun RETURN labels(r)[0] + r.id")),
            sorted(f"{chunk['id']} {hashlib.sha256(chunk['data']).hexdigest()}" for chunk in chunks),
            [line for text in _SEARCHES for line in _lines(text, graph.search(text, limit=100))],
            self.output(),
        )

    def output(self) -> dict[str, bytes]:
        """Every file, drafts included. A backup holds element ids, so its checked summary stands for it."""
        from titolario.jobs.backing_up import opened

        found = {}
        for file in sorted(self.outputs.rglob("*")):
            data = found[name := str(file.relative_to(self.outputs))] = (
                b"" if file.is_dir() else file.read_bytes()
            )
            if name == "file" and data.startswith(b"Titolario backup"):
                with opened(file) as backup:
                    found[name] = repr(backup.summary.nodes + backup.summary.relationships).encode()
        return found


def _lines(text: str, found: dict) -> Iterator[str]:
    for part in (*enumerate(found.pop("hits")), found):
        yield json.dumps([text, part], default=str, sort_keys=True)


def run_of(lines: list[str]) -> list[str]:
    return [line for line in lines if any(mark in line for mark in _OF_THE_RUN)]


@contextmanager
def small_disk(folder: Path, megabytes: int) -> Iterator[bool]:
    """Mount a file system of that size on `folder`, and say whether that was allowed."""
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "titolario-faults", folder]
    mounted = bool(shutil.which("mount")) and subprocess.run(mount, capture_output=True).returncode == 0
    try:
        yield mounted
    finally:
        if mounted:
            subprocess.run(["umount", "--lazy", folder], check=True)
