"""The commands that are no look-up, once each, in seconds. The store is open meanwhile."""

import subprocess
import time
from pathlib import Path

from benchmarks.calls.subjects import EXAMPLES, NEW_TEXT, judgment_pdf, typical_and_largest
from benchmarks.measure import write_rows
from tests.stores import COMMAND
from titolario import Graph
from titolario.export import FORMATS


def seconds(*arguments: object) -> float:
    start = time.perf_counter()
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{arguments}: {done.stderr[-2000:]}")
    return time.perf_counter() - start


def report(name: str, *arguments: object) -> None:
    print(f"{name:32}{seconds(*arguments):8.2f}", flush=True)


def measure(store: str, folder: Path) -> None:
    text, pdf = EXAMPLES / "appalti-subappalto.txt", folder / "judgment.pdf"
    pdf.write_bytes(judgment_pdf())
    report("--help", "--help")
    report("cite", "cite", text)
    report("anonymise, a text", "anonymise", text)
    report("read, a PDF", "read", pdf)
    report("anonymise --pdf", "anonymise", pdf, "--pdf", folder / "redacted.pdf")

    def on_store(name: str, *arguments: object) -> None:
        report(name, *name.partition(",")[0].split(), *arguments, "--store", store)

    with Graph(store) as graph:
        (topic, label, law), largest = typical_and_largest(graph)
        new_law = {"id": folder.name, "text": NEW_TEXT}
        on_store("ingest, one law", write_rows(folder / "law.jsonl", [new_law]))
        on_store("enrich, one new law")
        on_store("enrich, nothing new")
        on_store("curate rename", topic, folder.name)
        on_store("curate pin", law, label)
        on_store("curate move", law, largest.topic)
        on_store("curate ban", largest.label, "--from", law)
        on_store("curate undo", *(decision["id"] for decision in graph.curation()[-4:]))
        for name in FORMATS:
            on_store(f"export {name}, a topic", "--topic", topic, "--out", folder / name)


def measure_whole(store: str, folder: Path) -> None:
    """Those that read, or refit, every document."""
    with Graph(store) as graph:
        law = typical_and_largest(graph)[0].law
        for name, *arguments in (
            ("evaluate",),
            ("export", "turtle", "--out", folder / "all.ttl"),
            ("reindex",),
            ("backup", folder / "graph.backup"),
            ("forget", law),
            ("restore", folder / "graph.backup", "--replace"),
        ):
            report(name, name, *arguments, "--store", store)
