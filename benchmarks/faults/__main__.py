"""Break real commands at seeded moments, on both stores, and check what they leave.

After each: a plain message, no orphan, one whole run served, no half-written output, and a rerun that ends
in the graph, models and search results of an undisturbed job. Full disks need the right to mount a tmpfs.
"""

import argparse
import os
import random
import signal
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path

from benchmarks.faults.faults import FAULTS
from benchmarks.faults.site import JOBS, Site, small_disk
from benchmarks.faults.trial import Ending, trial, without_a_model
from tests.neo4j_server import neo4j_server
from titolario import Graph

_NO_MODEL = "no model"
_COLD_SHARE = 0.25


@contextmanager
def site_on(engine: str) -> Iterator[Site]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for name, megabytes in (("store", 400), ("outputs", 8)):
            stack.enter_context(small_disk(folder / name, megabytes))
        location, server = str(folder / "store"), None
        if engine == "neo4j":
            location, password, server = stack.enter_context(neo4j_server(folder / "store"))
            os.environ.update(NEO4J_USERNAME="neo4j", NEO4J_PASSWORD=password)
        yield Site(stack.enter_context(Graph(location)), folder, server)


def trials(
    site: Site, engine: str, name: str, options: argparse.Namespace
) -> Iterator[tuple[str, Ending, list]]:
    if name == _NO_MODEL:
        for status in (404, 503) if find_spec("sentence_transformers") else ():
            yield f"hub answers {status}", *without_a_model(site, status)
        return
    fault, chance = FAULTS[name], random.Random(f"{options.seed} {name}")
    if fault.engine not in (None, engine) or ("disk" in name and not site.outputs.is_mount()):
        return
    jobs = [job for job in fault.jobs if job in options.jobs]
    chance.shuffle(jobs)
    for job in islice(cycle(jobs), options.kills if name == "kill -9" else options.trials):
        cold = engine == "embedded" and chance.random() < _COLD_SHARE
        yield job + " (cold)" * cold, *trial(site, JOBS[job], fault, chance, cold)


def main() -> None:
    names, engines = [*FAULTS, _NO_MODEL], ["embedded", "neo4j"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stores", nargs="+", choices=engines, default=engines)
    parser.add_argument("--kills", type=int, default=50, help="trials of kill -9 on the command")
    parser.add_argument("--trials", type=int, default=5, help="trials of each other fault")
    parser.add_argument("--faults", nargs="+", choices=names, default=names)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the disks are unmounted
    made: Counter[tuple[str, str]] = Counter()
    passed: Counter[tuple[str, str]] = Counter()
    for engine in options.stores:
        with site_on(engine) as site:
            for name in options.faults:
                for job, ending, problems in trials(site, engine, name, options):
                    made[engine, name] += 1
                    passed[engine, name] += not problems
                    outcome = f"FAILED {problems}" if problems else " ".join(["ok", *ending.said])
                    print(f"{engine}, {name}, {job}, exit {ending.code}: {outcome}", file=sys.stderr)
    for engine in options.stores:
        for name in options.faults:
            count = made[engine, name]
            print(f"{engine:9}{name:20}", f"{passed[engine, name]} of {count}" if count else "not tried")
    sys.exit(passed != made)


if __name__ == "__main__":
    main()
