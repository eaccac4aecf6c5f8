"""One job with one fault, and the checks that follow."""

import os
import random
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.faults.command import IMPORT, MOMENT
from benchmarks.faults.faults import Fault, TooLateError, broken_hub, session_of
from benchmarks.faults.site import JOBS, Job, Picture, Site, run_of
from tests.stores import column, dump, servers
from titolario.errors import NotFoundError, StoreError, TitolarioError

_ROOT = Path(__file__).resolve().parents[2]
_LONGEST_DELAY = 0.02  # after the chosen moment: about one statement or commit
_HANG_SECONDS = 240
_ORPHAN_SECONDS = 15
# Titolario's stages, and the model hub's client saying why it waits.
_PROGRESS = re.compile(r"[A-Z][\w ]+…( [\d,]+%?)?|HTTP Error 5\d\d thrown while .*|Retrying in \d+s .*")
_PLAIN = re.compile(r"Stopped\.|error: (?!.*(Exception|Errno)).{10,400}")


@dataclass
class Ending:
    code: int
    said: list[str]  # on standard error, less the progress
    moments: Counter[bytes]
    orphans: list[str]


def trial(
    site: Site, job: Job, fault: Fault, chance: random.Random, cold: bool = False
) -> tuple[Ending, list]:
    """How the command ended, and what is wrong. With `cold`, it has to start the embedded store itself."""
    *_, moments = reference(site, job)
    kind = IMPORT if fault.at_imports else MOMENT
    while True:
        site.reset(job)
        moment = kind, chance.randint(1, moments[kind]), chance.uniform(0, _LONGEST_DELAY)
        with suppress(TooLateError):
            ending = run(site, job, cold, fault, moment)
            return ending, list(problems(site, job, ending, fault.may_fail))


def without_a_model(site: Site, status: int) -> tuple[Ending, list]:
    job = JOBS["enrich"]
    reference(site, job)
    site.reset(job)
    with broken_hub(status) as hub, tempfile.TemporaryDirectory() as cache:
        asking = replace(job, arguments="enrich --encoder example/encoder")
        ending = run(site, asking, HF_ENDPOINT=hub, HF_HOME=cache, HF_HUB_OFFLINE="0", no_proxy="127.0.0.1")
    named = any("example/encoder" in line for line in ending.said)
    return ending, [*problems(site, job, ending), *([] if named else ["the model is not named"])]


def reference(site: Site, job: Job) -> tuple[Picture, Picture, Counter[bytes]]:
    """The store before and after the undisturbed job, and how many moments that has."""
    if job.name not in site.references:
        site.reset(job)
        before, ending = site.picture(), run(site, job)
        assert ending.code == 0, ending.said
        site.references[job.name] = before, site.picture(), ending.moments
    return site.references[job.name]


def run(
    site: Site,
    job: Job,
    cold: bool = False,
    fault: Fault | None = None,
    moment: tuple[bytes, int, float] = (b"", 0, 0),
    **variables: str,
) -> Ending:
    if cold:
        site.graph.close()
    ours, theirs = socket.socketpair()
    ours.settimeout(_HANG_SECONDS)
    call = [sys.executable, "-m", "benchmarks.faults.command", str(theirs.fileno())]
    call += ["staged" if job.staged else "direct"]
    call += [word.format(site.inputs, site.outputs) for word in job.arguments.split()]
    moments: Counter[bytes] = Counter()
    with ours, tempfile.TemporaryFile("w+") as errors, ExitStack() as striking:
        with theirs:
            command = subprocess.Popen(
                [*call, "--store", site.graph.location],
                cwd=_ROOT,
                env=os.environ | variables,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
            )
        try:
            with suppress(ConnectionError):
                while kind := ours.recv(1):
                    moments[kind] += 1
                    due = fault and (kind, moments[kind]) == moment[:2]
                    if due and fault.paused:
                        striking.enter_context(fault.strike(site, command))
                    ours.sendall(b".")
                    if due and not fault.paused:
                        time.sleep(moment[2])
                        if command.poll() is not None:
                            raise TooLateError
                        striking.enter_context(fault.strike(site, command))
            command.wait(_HANG_SECONDS)
        finally:
            command.kill()
            command.wait()
        if moments[moment[0]] < moment[1]:
            raise TooLateError
        errors.seek(0)
        said = [line for line in errors.read().splitlines() if not _PROGRESS.fullmatch(line)]
        orphans = _lingering(
            lambda: session_of(command) + (servers(Path(site.graph.location)) if cold else [])
        )
    return Ending(command.returncode, said, moments, orphans)


def problems(site: Site, job: Job, ending: Ending, may_fail: bool = True) -> Iterator[str]:
    before, after, _ = reference(site, job)
    if ending.code > 0 and not (len(ending.said) == 1 and _PLAIN.fullmatch(ending.said[0])):
        yield f"no plain message: {ending.said}"
    if ending.code <= 0 and ending.said:
        yield f"needless words: {ending.said}"
    if ending.code and not may_fail:
        yield "the job failed"
    yield from (f"orphan: {orphan}" for orphan in ending.orphans)
    try:
        yield from _left(site, job, before, after, killed=ending.code == -signal.SIGKILL)
        if ending.code:
            with suppress(NotFoundError):  # `forget` had ended when it was struck
                job.call(site.graph, site.inputs, site.outputs)
        for part, found, wanted in zip(Picture._fields, site.picture(), after, strict=True):
            if found != wanted:
                yield f"in the end, not the same {part}: {sorted({*found} ^ {*wanted})[:2]}"
    except TitolarioError as error:
        yield f"afterwards: {error}"


def _left(site: Site, job: Job, before: Picture, after: Picture, killed: bool) -> Iterator[str]:
    # Nothing can tidy up after kill -9: its hidden draft must go with the rerun.
    output = {name: data for name, data in site.output().items() if not (killed and name.startswith("."))}
    if output not in (before.output, after.output):
        yield f"half an output, or litter: {sorted(output.keys() - after.output.keys())[:3]}"
    with site.graph._open().connection.exclusive():
        site.plainly().cypher("MATCH (s:Titolario) SET s.format = s.format")  # waits out a commit under way
    [state] = column(site.plainly(), "MATCH (s:Titolario) RETURN s")
    if state.get("restoring") and job.staged:  # the old graph is gone, as asked, and the new one is not whole
        with suppress(StoreError):
            site.graph.status()
            yield "half a restore is served"
        return
    if state.get("publishing") == "journal":
        site.graph.status()  # a staged run is whole once any command has opened the store
    served = run_of(dump(site.plainly()))
    if len(column(site.plainly(), "MATCH (r:Run) RETURN r.id")) != 1:
        yield "not exactly one run"
    # `forget` takes the document out of the run at once, and then publishes another.
    if served not in (run_of(before.graph), run_of(after.graph)) and not state.get("erasing"):
        yield "neither the old run nor the new one is served"
    found = {hit["id"] for hit in site.graph.search("norme", limit=100)["hits"]}
    if found != set(column(site.graph, "MATCH (l:Law) WHERE l.stub = false RETURN l.id")):
        yield "search and the graph disagree"


def _lingering(find: Callable[[], list]) -> list[str]:
    deadline = time.monotonic() + _ORPHAN_SECONDS
    while (found := find()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return [repr(process) for process in found]
