"""The wording of an act, without what its editors and typists added.

Most steps first test for a literal, or use a pattern that starts with one: every text passes through here.
"""

import re
import unicodedata

from titolario.ingest.accents import mend_accents

__all__ = ["clean_text", "mend_accents", "note_spans", "split_notes", "tidy"]

# U+0091 to U+0097 are Windows punctuation in files that declare Latin-1.
_CHARACTERS = {
    **dict.fromkeys("’‘´`\x91\x92", "'"),
    **dict.fromkeys("\xad\u200b\ufeff\x00", ""),
    "\x93": "“",
    "\x94": "”",
    "\x96": "–",
    "\x97": "—",
    "\x80": "€",
    "\x85": "…",
}
_CONTROL = re.compile(r"\x1b\[[\d;]{0,20}m|[\x01-\x1f\x7f]")  # a terminal's colours, the end mark of DOS
_SPACE_BEFORE_STOP = re.compile(r" (?=[,;]|\.(?![.\w]))")
_DETACHED_APOSTROPHE = re.compile(r" '(?:(?<=[aeu]ll ')|(?<=\b[lL] '))(?=[^\W\d_])")

_POINTER = r"\d{1,3}[a-z]?"
_UPDATE = re.compile(rf"AGGIORNAMENTO\s{{0,3}}\(\(?{_POINTER}\)")
# Some sources drop the word AGGIORNAMENTO, and only the note's own formula is left.
_FORMULA = re.compile(r"ha d(?:isposto ?\(con l|ichiarato.{1,3}l.illegittimit(?=a'))")
_FORMULA_SUBJECT = re.compile(
    rf"(?:\(\(?{_POINTER}\)\)? )?(?:Il D(?:\.|ecreto)|La L\.|Il R\.|La Corte [Cc]ost(?=.{{0,120}}in G\.U\.))"
)
_LONGEST_SUBJECT = 400
_NEXT_ARTICLE = re.compile(
    r"\n(?:#{1,6} |(?:Art|ART)(?:\.|icolo|ICOLO) ?\d)"
    r"| (?<=[.)\"”»] )Art\. ?\d[\w-]{0,15}\.? (?=[(A-ZÈ]|1\. )"  # in a text that has lost its line breaks
)
# The Gazzetta's notes quote whole articles of other acts, so no heading ends them.
_GAZZETTA_NOTES = (
    re.compile(r"Not[ae] (?:all' ?art(?:\.|icolo) ?\d[\w-]{0,15}|alle premesse|al titolo) ?:"),
    re.compile(r"Avvertenza:\s{1,40}(?:- )?Il testo dell[ae] not[ae]"),
)
_ACT_IN_CAPITALS = r"(?:[^a-z()]{0,160}?\b[Nn]\.\s?\d+)"
_UNITS = (
    "ARTICOLO|COMMA|PERIODO|LETTERA|NUMERO|CAPOVERSO|CAPO|TITOLO|SEZIONE|ALLEGATO|VOCE|PROVVEDIMENTO|MODELLO"
    "|TABELLA"
)
_GONE = r"(?:DA RITENERSI\s)?(?:ABROGAT[OA]|SOPPRESS[OA]|NON\sPI(?:U'|Ù)\sPREVIST[OA])"
_NOTICE = re.compile(
    rf"(?:{_UNITS})\s{_GONE}(?:{_ACT_IN_CAPITALS}+|(?!\s[A-Z]{{2}}))\.?"
    rf"|ARTICOLO\sSOSTITUITO{_ACT_IN_CAPITALS}+\.?"
    r"|DECRETO DECADUTO[^a-z()\n]{0,300}"
    r"|(?:IL|LA)\s[DLR]\.[^a-z()]{0,200}?HA\s(?:CONFERMATO|DISPOSTO)\sL'ABROGAZIONE[^a-z().\n]{0,100}\.?"
)
_CAPITALS = re.compile(r"[A-Z][A-Z](?:[^a-z]|n(?=\.)){12,}+")
_NOTICE_CUES = ("ABROGA", "SOPPRESS", "NON PI", "DECADUTO", "SOSTITUITO")
_NOTICE_NUMBER = re.compile(r"(?<![^\n])(?:\(\( ?)?(?:\d{1,4}|[a-z]{1,2})(?:-[a-z]+)?[.)°] (?:\(\( ?)?$")
_ORPHAN_STOP = re.compile(r"\n[.;](?![^\n])")
_MARKED_NOTHING = re.compile(rf"\(\( ?(?:{_POINTER}|(?:[.…] ?){{1,4}}(?<!\(\.)) ?\)\)")
_BRACKETS = re.compile(r"\(\(*|\)\)*")
_LIST_LETTER = re.compile(r"(?: (?!i[ln]|l[aeo]|d[ai]|al)[a-z]{1,2}|(?:numero|punto) \d{1,2})(?:-[a-z]+)?$")
_BARE_POINTERS = re.compile(
    rf"\((?:(?<=[.;]\()|(?<=[.;] \()){_POINTER}\)(?: ?\({_POINTER}\))*"
    rf"|\((?<![^\n]\(){_POINTER}\)(?: ?\({_POINTER}\))*+(?![^\n])"
)
_RULE = re.compile(r"-----*")


def clean_text(text: str) -> str:
    """The wording alone: no editorial marks or notes, real accents, one line per comma."""
    return split_notes(text)[0]


def split_notes(text: str) -> tuple[str, str]:
    """The cleaned wording, and the editors' notes and notices ("COMMA ABROGATO DAL…") taken out of it."""
    text = tidy(text)
    wording, notes = [], []
    done = 0
    for start, end in note_spans(text):
        wording.append(text[done:start])
        notes.append(text[start:end])
        done = end
    if not notes:
        return _polish(text), ""
    return _polish(tidy("".join(wording) + text[done:])), _polish("\n".join(notes))


def tidy(text: str) -> str:
    """NFC, one kind of apostrophe, single spaces and no empty lines."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    for odd, plain in _CHARACTERS.items():
        if odd in text:
            text = text.replace(odd, plain)
    lines = (
        line.strip() if line.isprintable() and "  " not in line else " ".join(_CONTROL.sub(" ", line).split())
        for line in text.splitlines()
    )
    return "\n".join(filter(None, lines))


def note_spans(text: str) -> list[tuple[int, int]]:
    """Where the editors speak, in order. A note runs to the next article or to the end."""
    starts = [match.start() for match in _UPDATE.finditer(text)]
    for formula in _FORMULA.finditer(text):
        window = max(0, formula.start() - _LONGEST_SUBJECT), formula.start()
        starts += [subject.start() for subject in _FORMULA_SUBJECT.finditer(text, *window)][-1:]
    found: list[tuple[int, int]] = []
    for start in sorted(starts):
        if not found or start >= found[-1][1]:
            following = _NEXT_ARTICLE.search(text, start)
            found.append((start, following.start() if following else len(text)))
    found += ((match.start(), len(text)) for notes in _GAZZETTA_NOTES if (match := notes.search(text)))
    if any(map(text.__contains__, _NOTICE_CUES)):
        runs = _CAPITALS.finditer(text)
        for notice in (notice for run in runs for notice in _NOTICE.finditer(text, *run.span())):
            number = _NOTICE_NUMBER.search(text, max(0, notice.start() - 30), notice.start())
            found.append(((number or notice).start(), notice.end()))
    spans: list[tuple[int, int]] = []
    for start, end in sorted(found):
        if spans and start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def _polish(text: str) -> str:
    size = len(text)
    if "((" in text or "))" in text:
        text = tidy(_without_marks(_MARKED_NOTHING.sub(" ", text).replace("))((", ")) ((")))
    if "----" in text:
        text = tidy(_RULE.sub(" ", text))
    if " ," in text or " ." in text or " ;" in text:
        text = _SPACE_BEFORE_STOP.sub("", text)
    text = _BARE_POINTERS.sub("", text)
    if len(text) != size:
        text = _ORPHAN_STOP.sub("", _SPACE_BEFORE_STOP.sub("", tidy(text)))
    if "<" in text or ">" in text:
        text = text.replace("<< ", "«").replace("<<", "«").replace(" >>", "»").replace(">>", "»")
    if " '" in text:
        text = _DETACHED_APOSTROPHE.sub("'", text)
    return mend_accents(text)


def _without_marks(text: str) -> str:
    """Drop the `((` and `))` around amended wording, but not the brackets of "(comma 1, lettera b))"."""
    depth = 0
    marked = False

    def kept(run: re.Match[str]) -> str:
        nonlocal depth, marked
        count = len(run[0])
        if run[0][0] == "(":
            marked = marked or count > 1
            depth += count % 2
            return "(" * (count % 2)
        if count > 1:
            lettered = bool(_LIST_LETTER.search(text, max(0, run.start() - 20), run.start()))
            own = depth + lettered if marked or not lettered else max(depth, 1) + 1
            if count > own:
                count, marked = count - 2, False
        depth = max(0, depth - count)
        return ")" * count

    return _BRACKETS.sub(kept, text)
