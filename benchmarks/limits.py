"""Each limit's refusal, in a process of its own that may take 2 GB of address space and 30 s of CPU."""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.oversized import CASES
from titolario.errors import InputError
from titolario.ingest.inputs import find_inputs
from titolario.ingest.thesaurus import read_thesaurus
from titolario.jobs.reading import Reader
from titolario.model.documents import Failure

_MEMORY, _CPU_SECONDS = 2 << 30, 30
# Each thread reserves address space, so their number must not follow the machine's cores.
_FEW_THREADS = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")


def refusals(path: Path) -> list[str]:
    """What `ingest` says of the file. It is read in this process, so that the caps cover all the work."""
    causes = []
    try:
        if path.stem == "vocabulary":
            read_thesaurus(path)
        for item in find_inputs([path]):
            if isinstance(item, Failure):
                causes.append(item.cause)
            else:
                Reader.of([], None, None, None).record(item)
    except InputError as error:
        causes.append(str(error))
    return causes


def _capped(path: Path) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (_CPU_SECONDS, _CPU_SECONDS))
    causes = refusals(path)
    # Not ru_maxrss, which starts from the parent's.
    peak_kilobytes = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    seconds = sum(os.times()[:2])
    print(f"{seconds:.1f} s | {int(peak_kilobytes) / 1000:.0f} MB | {causes[-1] if causes else 'read'}")


def main() -> int:
    print("| Input | CPU | Peak memory | Refusal |\n|---|---|---|---|")
    missed = 0
    for case in CASES:
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "benchmarks.limits", case.write(Path(folder))]
            done = subprocess.run(command, capture_output=True, text=True, env=os.environ | _FEW_THREADS)
        missed += case.cause not in done.stdout
        outcome = done.stdout.strip() or f"| | CRASHED {done.returncode} {done.stderr.strip()[-100:]!r}"
        print(f"| {case.what} | {outcome} |", flush=True)
    print(f"\n{len(CASES) - missed} of {len(CASES)} refused for their own cause, within the caps.")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(_capped(Path(sys.argv[1])) if sys.argv[1:] else main())
