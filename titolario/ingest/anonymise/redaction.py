"""Numbers what the finders report, and writes the tags."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from titolario.ingest.anonymise.policy import Policy
from titolario.ingest.anonymise.reading import Reading, key_of
from titolario.ingest.anonymise.spans import merge, replace
from titolario.ingest.anonymise.tags import TAG, EntityKind, Finding
from titolario.model.judgments import Mark


@dataclass(frozen=True, slots=True)
class Span:
    """A hidden stretch of the original text."""

    start: int
    end: int
    kind: EntityKind
    tag: str
    certainty: float = 1.0


@dataclass(frozen=True, slots=True)
class Redaction:
    text: str
    spans: tuple[Span, ...]  # in order, without overlaps


def anonymise(text: str, policy: Policy) -> Redaction:
    return _redact(text, _spans(text, policy))


def anonymise_pieces(
    pieces: Sequence[str], policy: Policy, joints: Sequence[str] = (), marks: Sequence[Sequence[Mark]] = ()
) -> list[Redaction]:
    """Anonymise the pieces as one text, with `joints[i]` or else an empty line before piece `i`.

    A name that runs from one piece into the next leaves its tag in both. `marks[i]` are a reviewer's
    on piece `i`.
    """
    joints = joints or ["\n\n"] * len(pieces)
    joined = [joint + piece for joint, piece in zip(joints, pieces, strict=True)]
    ends = list(accumulate(map(len, joined)))
    shares: list[list[Span]] = [[] for _ in pieces]
    placed = [
        mark.shifted(end - len(piece))
        for piece, end, own in zip(pieces, ends, marks, strict=False)
        for mark in own
    ]
    for span in _spans("".join(joined), policy, placed):
        for position in range(bisect_right(ends, span.start), bisect_right(ends, span.end - 1) + 1):
            size = len(pieces[position])
            offset = ends[position] - size
            start, end = max(0, span.start - offset), min(size, span.end - offset)
            if start < end:
                shares[position].append(Span(start, end, span.kind, span.tag, span.certainty))
    return [_redact(piece, spans) for piece, spans in zip(pieces, shares, strict=True)]


def _redact(text: str, spans: list[Span]) -> Redaction:
    return Redaction(replace(text, ((span.start, span.end, span.tag) for span in spans)), tuple(spans))


def _spans(original: str, policy: Policy, marks: Sequence[Mark] = ()) -> list[Span]:
    from titolario.ingest.anonymise.finding import find  # slow to import, and `Policy` needs none of it

    reading = Reading(original)
    text = reading.text
    # A text that already has tags keeps them, and new ones are numbered after them.
    counts: Counter[str] = Counter()
    for tag in TAG.findall(text):
        kind, _, number = tag.strip("[]").partition("_")
        counts[kind] = max(counts[kind], int(number))
    found = [
        Finding(*reading.original_span(start, end), kind, identity or key_of(text[start:end]), certainty)
        for start, end, kind, identity, certainty in merge(text, find(text, policy))
    ]
    tags: dict[tuple[str, str], str] = {}
    spans = []
    for start, end, kind, identity, certainty in _overruled(original, found, marks) if marks else found:
        key = kind, identity
        if key not in tags:
            counts[kind] += 1
            tags[key] = f"[{kind}_{counts[kind]}]"
        spans.append(Span(start, end, kind, tags[key], certainty))
    return spans


def _overruled(text: str, found: list[Finding], marks: Sequence[Mark]) -> list[Finding]:
    """A mark that spares uncovers its own characters and no others. Where marks disagree, hiding wins."""
    hidden = [(mark, key_of(text[mark.start : mark.end])) for mark in marks if mark.kind]
    left = bytearray(b"x" * len(text))
    for mark in marks:
        if not mark.kind:
            left[mark.start : mark.end] = b" " * (mark.end - mark.start)
    stretch = re.compile(b"x+")
    rest = [
        finding._replace(start=piece.start(), end=piece.end())
        for finding in found
        for piece in stretch.finditer(left, finding.start, finding.end)
        if text[piece.start() : piece.end()].strip()
    ]
    known = {key_of(text[finding.start : finding.end]): finding.identity for finding in found}
    own = [Finding(m.start, m.end, EntityKind(str(m.kind)), known.get(key, key)) for m, key in hidden]
    return merge(text, [*own, *rest], join_neighbours=False)
