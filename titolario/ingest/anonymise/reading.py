"""A text without the accidents of printing, and the way back to its offsets."""

import re
import unicodedata
from bisect import bisect_right

LINE_BREAK = "\n"
PARAGRAPH_BREAK = "\f"

_LOOKALIKES = {
    **dict.fromkeys("’‘´`ʼ′\x92", "'"),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("\r\x0b\x85\u2028\u2029", LINE_BREAK),
    **dict.fromkeys("\x00\x01", " "),  # these two mark what has been dealt with
    "í": "i",
    "İ": "I",  # its lower case is two characters long
}
_LOOKALIKE = re.compile(f"[{''.join(_LOOKALIKES)}]")
_ACCIDENT = re.compile(
    r"""(?=[^a-zA-Z])(?![ ][a-zA-Z])  # for speed alone
     (?:(?P<hyphen>-(?<=[^\W\d_]-)[^\S\n]{0,3}\n\s{0,40}(?=[^\W\d_]))
      | (?P<invisible>[\xad\ufffe\x02]\s{0,40}|[\u200b-\u200d\u2060\ufeff]+)
      | (?P<accent>[\u0300-\u036f]+)
      | (?P<blank>\s{2,}|[^\S \n]))""",
    re.VERBOSE,
)
_ROLE_IN_DASHES = re.compile(r"(?:ent|ant|at|ut)[eiao]$", re.IGNORECASE)
_SPACED_LETTERS = re.compile(r"[A-Z](?<![\w'.][A-Z])(?: [A-ZÀ-Ù]){3,}(?![\w'.])")
# What OCR makes of 1970, Bevilacqua and Del Vecchio: "I97O", "8evilacqua", "Del vecchio".
_MIXED_WORD = re.compile(
    r"\b(?:(?P<number>(?=\d{0,12}[OIl])(?=[OIl]{0,2}\d)[\dOIl]{2,13})"
    r"|[0158](?!ter|bis|qu[ai]|mila|[a-z]{2,9}ies)(?=[a-zà-ù]{3}|[A-Z]{3,20}\b|[ae]n\s[A-Z])[^\W\d]+)\b"
    r"|(?P<particle>D(?<=[a-z,]\sD)(?:e|i|el|ella|al)\s[cosvz])"
)
# And of foglio, nato, STANZIONE and DI MAIO: "fog1io", "nat0", "STANZ10NE", "Dl MAIO".
_STRAY_SIGN = re.compile(
    r"""(?=[01Il])(?:
        (?P<lower>(?<=[a-z])[01I](?!bis|ter|qu)(?=[a-z]{1,3}\b|(?<=[01])[a-z]{4,12}\b)(?<!\d[a-z].)
          | (?<=\bp\.)[1I](?=l[ae]\b) | (?<=[a-z]{3})0\b(?![./]\d))
      | (?<=[A-Z]{3})[01]{2}(?=[A-Z]{2,12}\b)
      | (?<=\bD)[1l](?=\s[A-Z][A-Za-z]{2}))""",
    re.VERBOSE,
)
_AS_LOWER_CASE, _AS_CAPITALS = str.maketrans("01I", "oll"), str.maketrans("01l", "OII")
_AS_DIGITS, _AS_LETTERS = str.maketrans("OIl", "011"), str.maketrans("0158", "OISB")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def key_of(text: str) -> str:
    """Lower-case letters and digits alone, without accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
    return (text if text.isalnum() else _NOT_ALPHANUMERIC.sub("", text)).lower()


class Reading:
    """In `text`, words are whole and one character parts them: a space, a line break or a paragraph break."""

    def __init__(self, original: str) -> None:
        text = _LOOKALIKE.sub(lambda odd: _LOOKALIKES[odd[0]], original.replace("\r\n", " \n"))
        edits = [edit for match in _ACCIDENT.finditer(text) if (edit := _mend(match))]
        for match in _SPACED_LETTERS.finditer(text):
            edits += ((gap, gap + 1, "") for gap in range(match.start() + 1, match.end(), 2))

        pieces: list[str] = []
        self._starts, self._shifts = [0], [0]
        done = 0
        for start, end, replacement in sorted(edits):
            pieces += text[done:start], replacement
            done = end
            self._starts.append(start - self._shifts[-1] + len(replacement))
            self._shifts.append(end - self._starts[-1])
        self.text = _STRAY_SIGN.sub(_as_letter, _MIXED_WORD.sub(_unmix, "".join(pieces) + text[done:]))
        self._original = original

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        start, last = (at + self._shifts[bisect_right(self._starts, at) - 1] for at in (start, end - 1))
        end = last + 1
        while end < len(self._original) and unicodedata.combining(self._original[end]):
            end += 1
        return start, end


def _unmix(word: re.Match[str]) -> str:
    if word["particle"]:
        return word[0].title()
    return word[0].translate(_AS_DIGITS if word["number"] else _AS_LETTERS)


def _as_letter(sign: re.Match[str]) -> str:
    return sign[0].translate(_AS_LOWER_CASE if sign["lower"] else _AS_CAPITALS)


def _mend(match: re.Match[str]) -> tuple[int, int, str] | None:
    text, (start, end) = match.string, match.span()
    if match.lastgroup == "blank":
        breaks = match[0].count("\n")
        return start, end, (" ", LINE_BREAK, PARAGRAPH_BREAK)[min(breaks, 2)]
    if match.lastgroup != "accent" and text[start - 1 : start].islower() and text[end : end + 1].isupper():
        return start, end, "-"
    if match.lastgroup == "hyphen":
        line = text[max(0, start - 30) : start].rpartition("\n")[2]
        if line.lstrip().startswith("-") and " " not in line.strip("- ") and _ROLE_IN_DASHES.search(line):
            return start + 1, end, LINE_BREAK
    return start, end, ""
