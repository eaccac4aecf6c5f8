"""Whether any pattern or reader takes more than linear time: `python -m benchmarks.growth [WORD…]`.

With words, only the patterns and entry points that have one in their path or name. Exits with 1 on a fault.
"""

import argparse
import sys
from collections.abc import Iterator

from benchmarks.growth.patterns import Use, pumps, record_patterns, uses
from benchmarks.growth.timing import Work, outgrows, seconds

_PATTERN_SIZE = 4000  # characters: a quadratic pattern takes 8 million steps on so many
_ENTRY_SIZE = 6000


def _pattern_faults(use: Use) -> Iterator[str]:
    work = use.work
    for lead, body in sorted(pumps(use.pattern)):

        def text_of(size: int, lead: str = lead, body: str = body) -> str:
            return f"{lead}{body * (size // len(body))}\0\n\0"

        is_suspect = seconds(work, text_of(_PATTERN_SIZE), 0.1) > 0.002
        if is_suspect and outgrows(work, text_of, _PATTERN_SIZE // 2, 0.02):
            yield f"{use.place} ({use.call}): {lead!r} + {body!r} * n"
            return


def _entry_faults(name: str, work: Work) -> Iterator[str]:
    from benchmarks.growth.entry_points import FRAGMENTS, repeated

    for fragment in FRAGMENTS:
        try:
            if outgrows(work, repeated(fragment), _ENTRY_SIZE, 0.05):
                yield f"{name}: {fragment!r} * n"
        except Exception as error:
            yield f"{name}: {fragment!r} * n raises {error!r:.100}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""])
    words = parser.parse_args().words
    recorded = record_patterns()  # before anything else imports the package
    from benchmarks.growth.entry_points import ENTRY_POINTS, FRAGMENTS

    for work in ENTRY_POINTS.values():
        seconds(work, " ".join(FRAGMENTS), 60)  # loads word lists, and compiles what is compiled on first use
    entries = {name: work for name, work in ENTRY_POINTS.items() if any(word in name for word in words)}
    patterns = [use for use in uses(recorded) if any(word in use.place for word in words)]
    faults = 0
    for found in (*map(_pattern_faults, patterns), *map(_entry_faults, entries, entries.values())):
        for fault in found:
            faults += 1
            print(fault, flush=True)
    texts = sum(len(pumps(use.pattern)) for use in patterns)
    print(f"{len(patterns)} patterns on {texts} texts, {len(entries)} entry points on {len(FRAGMENTS)} each")
    print(f"worse than linear: {faults}")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
