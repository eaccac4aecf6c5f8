"""Each look-up from Python, in milliseconds, and as a command, in seconds.

A command asks about the largest subjects: once with the store open and, if it is embedded, once cold.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.calls.commands import seconds
from benchmarks.calls.subjects import NEW_TEXT, Subjects, typical_and_largest
from titolario import Graph, queries

_REPEATS = 3


class Lookup(NamedTuple):
    call: Callable[[], object]
    command: tuple[str, ...] = ()  # empty if only Python and the API have it


def lookups(graph: Graph, about: Subjects) -> dict[str, Lookup]:
    def both(call: Callable[..., object], command: str, *arguments: str, **pairs: str) -> Lookup:
        written = (f"{name}={value}" for name, value in pairs.items())
        return Lookup(partial(call, *arguments, **pairs), (*command.split(), *arguments, *written))

    given = about._asdict()
    shown = given | {"article": f"{about.law}~art1", "run": graph.status()["run"]["id"]}
    found = {
        "status": both(graph.status, "status"),
        "topics": both(graph.topics, "topics"),
        "curate list": both(graph.curation, "curate list"),
        "cypher": both(graph.cypher, "cypher", "MATCH (l:Law {id: $law}) RETURN l.title", law=about.law),
        **{f"show {kind}": both(graph.show, "show", name) for kind, name in shown.items()},
        "search": both(graph.search, "search", about.label),
        "search, a citation": both(graph.search, "search", f"{about.label} art. 2 l. 241/1990"),
        "search --like": both(graph.similar, "search --like", about.law),
        "topics-by-year, all": both(graph.query, "query", "topics-by-year"),
    }
    for query in queries.catalogue().values():
        pairs = {own.name: given[own.name] for own in query.parameters if own.name in given}
        found[query.name] = both(graph.query, "query", query.name, **pairs)
    only_python = {
        "documents": partial(graph.documents, topic=about.topic),
        "parts": partial(graph.parts, about.law),
        "labels": partial(graph.labels, about.label[:4]),
        "label": partial(graph.label, about.label),
        "runs": graph.runs,
        "changes": partial(graph.changes, limit=20),
        "classify": partial(graph.classify, NEW_TEXT),
        "map": graph.map,
    }
    return found | {name: Lookup(call) for name, call in only_python.items()}


def milliseconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def measure(store: str, folder: Path) -> None:
    table: dict[str, list[str]] = {}
    with Graph(store) as graph:
        typical, largest = (lookups(graph, about) for about in typical_and_largest(graph))
        for name in typical:
            times = [milliseconds(typical[name].call)]
            for own in (typical[name], largest[name]):
                times.append(statistics.median(milliseconds(own.call) for _ in range(_REPEATS)))
            table[name] = [f"{value:.0f}" for value in times]
        commands = {name: (*own.command, "--store", store) for name, own in largest.items() if own.command}
        seconds(*commands["search --like"])  # compiles the modules, as installing does
        for name, command in commands.items():
            table[name].append(f"{seconds(*command):.2f}")
    if "://" not in store:
        for name, command in commands.items():
            table[name].append(f"{seconds(*command):.2f}")
    for name, cells in {"": ["first ms", "typical", "largest", "open s", "cold s"], **table}.items():
        print(f"{name:24}" + "".join(f"{cell:>9}" for cell in cells))
