"""Replacing, masking and merging stretches of a text."""

from collections.abc import Iterable

from titolario.ingest.anonymise.tags import Finding


def replace(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, replacement in edits:
        pieces += text[done:start], replacement
        done = end
    return "".join(pieces) + text[done:]


def mask(text: str, spans: Iterable[tuple[int, int]], filler: str) -> str:
    return replace(text, ((start, end, filler * (end - start)) for start, end in spans))


def merge(text: str, findings: Iterable[Finding], join_neighbours: bool = True) -> list[Finding]:
    """Findings that overlap become one, and so do neighbouring words of one person's name."""
    merged: list[Finding] = []
    for finding in sorted(findings, key=lambda finding: (finding.start, -finding.end, not finding.identity)):
        last = merged[-1] if merged else None
        if last and (
            finding.start < last.end
            or (
                join_neighbours
                and finding.start == last.end + 1
                and text[last.end] == " "
                and finding.identity == last.identity != ""
            )
        ):
            merged[-1] = last._replace(
                end=max(last.end, finding.end), certainty=max(last.certainty, finding.certainty)
            )
        else:
            merged.append(finding)
    return merged
