"""Everything that users call, on one store: Python, the commands, the routes and the views of the page.

    python -m benchmarks.calls [STORE | --neo4j] [--parts lookups api page commands whole]

Without STORE it makes a tiny one from examples/, embedded or in a new Neo4j. `python -m benchmarks.scale`
describes the large one. A folder is copied first. A server's store is changed: it gains a few documents
and runs. The part `whole`, which reads or refits every document, is left out unless it is named or the
store is the tiny one.
"""

import argparse
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.calls import api, commands, lookups, page
from benchmarks.calls.subjects import EXAMPLES
from tests.neo4j_server import neo4j_server

PARTS = {
    "lookups": lookups.measure,
    "api": api.measure,
    "page": page.measure,
    "commands": commands.measure,
    "whole": commands.measure_whole,
}


@contextmanager
def chosen_store(given: str | None, on_neo4j: bool, folder: Path) -> Iterator[str]:
    if on_neo4j:
        with neo4j_server(folder / "neo4j") as (address, password, _):
            os.environ.update(NEO4J_USERNAME="neo4j", NEO4J_PASSWORD=password)
            yield address
    elif given and "://" not in given:
        yield str(shutil.copytree(given, folder / "store"))
    else:
        yield given or str(folder / "store")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("store", nargs="?")
    which.add_argument("--neo4j", action="store_true")
    parser.add_argument("--parts", nargs="+", choices=PARTS)
    options = parser.parse_args()
    parts = options.parts or [name for name in PARTS if name != "whole" or not options.store]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled already
        with chosen_store(options.store, options.neo4j, folder) as store:
            if not options.store:
                commands.report("run, on a new store", "run", EXAMPLES, "--store", store)
            for name in parts:
                start = time.perf_counter()
                print(f"\n== {name}", flush=True)
                PARTS[name](store, folder)
                print(f"({time.perf_counter() - start:.0f} s)", flush=True)


main()
