"""The shape of an amending provision: its quoted wording, its clauses and what each of them does."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from titolario.ingest.citations.mentions import Mention
from titolario.ingest.citations.text import AFORESAID, Text, lazy
from titolario.model.documents import LinkKind

# The participle is sought first and its auxiliary checked afterwards, which is far quicker.
_PARTICIPLE = lazy(
    r" (?:abrogat|soppress|sostituit|inserit|aggiunt|apportat|modificat|premess|integrat|riformulat)[oaie]\b"
    r"(?! (?:con|mediante) (?:decret|regolament|provvediment|deliber|legge|uno|appos)| dall'art)"
)
_AUXILIARY = lazy(
    r"(?<![a-z])(?:e'?|sono|viene|vengono|va|vanno|resta(?:no)?|rimane|rimangono|si intend(?:e|ono)),?"
    r"(?: (?:altresi'?|inoltre|cosi'?|pertanto|infine|in fine|in particolare|comunque|\w+mente),?){0,2}$"
)
_PARTICIPLE_END = re.compile(r"[aiu]t[oaie] $")
_MARK = lazy(r'["«»;:]|<<|>>|\. (?=[A-Z]|\d{1,4}(?:-[a-z]{3,18})?\. )')
_LIST_ITEM = re.compile(r" ?(?:[a-z]{1,2}|\d{1,3})(?:-[a-z]+)?\)| ?- ")
_NUMBERED_PARAGRAPH = re.compile(r" ?\d{1,4}(?:-[a-z]{3,18})?\. |\.? ?Art(?:icolo|\.) \d")
_THE = r"(?:l[aeo']|il|gli|i)"
_IN_THE = r"(?:a|ne)(?:l|ll[aoe']|gli|i)"
_LEAD = lazy(
    r"(?:^|[,;:.)\"»-] ?|\b(?:ed?|nonche'?|(?:abrogat|soppress|modificat|sostituit)[oaie]) )"
    rf"(?:(?P<beside>dopo {_THE}|prima de\w+'?) ?|(?P<inside>{_IN_THE}) ?|{_THE} ?"
    rf"|(?P<part>(?:dopo )?(?:{_THE}|{_IN_THE}) ?(?:\w+ )?(?:rubrica|testo|titolo|alinea|fine"
    r"|disposizion[ei]|norme"
    r"|parte|capoverso|(?:tabella|capo|titolo|sezione|parte) \S+)(?: allegata| annessa| contenute)?"
    r" (?:di cui )?(?:de|a|ne)\w+'? ?))?"
    rf"(?:(?:{AFORESAID}) )?(?:(?:testo unico|codice|regolamento|norme)[a-z ,']{{0,260}} (?:con|al|dal)"
    r"(?: il)? )?$"
)
_SCHEDULE = lazy(
    r"(?<!cui )(?<!sensi )\b(?:(?:al|nel|del)?la) (?:tabella|tariffa)\b[^;:\"«»]{0,60}?"
    r"(?:allegat|anness)[ao],? "
    r"al(?:la)? (?:testo unico[a-z ,']{0,200} (?:con|al)(?: il)? )?$"
)
_COORDINATED = lazy(rf"[,;]? ?(?:(?:ed?|nonche'?) (?:{_IN_THE} ?|de\w+'? ?)?|- )?")
_CONVERSION = lazy(r"(?:convertit|modificat)[oa],? [a-z ,]{0,200}nella $")
_PARTIAL = lazy(
    r"capoverso|alinea|inciso|frase|\w[ae] parte\b|parol[ae]|(?<!o )period[oi]\b|eccezion|eccett"
    r"|limitatamente"
    r"|\bsalv[oaie] (?:l'|il |gli |i |le )|nella parte"
    r"|esclus|tranne|incompatibil"
    r"|in contrasto"
)
_LEAD_REACH = 60


class Role(NamedTuple):
    """How a mention stands in its provision."""

    kind: LinkKind = LinkKind.CITES
    quoted: bool = False  # it is inside new or old wording
    instruction: int = 0  # mentions with the same number belong to one sentence and its list
    beside: bool = False  # "dopo l'articolo 5": it says where, and is not itself changed
    schedule: bool = False  # "la tariffa allegata al …": what is changed has articles of its own


class _Clause(NamedTuple):
    start: int
    instruction: int
    kind: LinkKind | None  # what its verb does, or the verb of the clause that introduces it
    wording: bool  # new wording that has no quotation marks


_PLAIN = Role()


def roles(text: Text, mentions: list[Mention], *, amending: bool) -> list[tuple[Mention, Role]]:
    folded = text.folded
    verbs = _verbs(text) if mentions and amending else []
    if not verbs and not any(mention.governs for mention in mentions):
        return [(mention, _PLAIN) for mention in mentions]
    quotes, breaks = _structure(text, mentions)
    clauses = _clauses(
        folded, [verb for verb in verbs if bisect_right(quotes, verb.start()) % 2 == 0], breaks
    )
    starts = [clause.start for clause in clauses]
    found: list[tuple[Mention, Role]] = []
    for mention in mentions:
        clause = clauses[bisect_right(starts, mention.start) - 1]
        quoted = clause.wording or bisect_right(quotes, mention.start) % 2 == 1
        role = Role(LinkKind.CITES, quoted, clause.instruction)
        if clause.kind and not quoted and not mention.restates:
            before = found[-1][0] if found and found[-1][0].start >= clause.start else None
            if before and not before.restates and _COORDINATED().fullmatch(folded, before.end, mention.start):
                role = found[-1][1]
            elif _holds_schedule(folded, clause.start, mention):
                role = Role(LinkKind.AMENDS, instruction=clause.instruction, schedule=True)
            elif lead := _lead(folded, clause.start, mention.start):
                whole = not (lead["inside"] or lead["part"] or lead["beside"])
                role = Role(
                    clause.kind if whole else LinkKind.AMENDS, False, clause.instruction, bool(lead["beside"])
                )
        found.append((mention, role))
    return found


def _verbs(text: Text) -> list[re.Match[str]]:
    verbs = []
    for verb in _PARTICIPLE().finditer(text.folded):
        auxiliary = _AUXILIARY().search(text.folded, max(0, verb.start() - 45), verb.start())
        if auxiliary and not _is_conjunction(text, auxiliary):
            verbs.append(verb)
    return verbs


def _is_conjunction(text: Text, auxiliary: re.Match[str]) -> bool:
    """Folding makes "è" look like the "e" of "modificato e integrato"."""
    start = auxiliary.start()
    after_participle = auxiliary[0] == "e" and _PARTICIPLE_END.search(text.folded, max(0, start - 4), start)
    return bool(after_participle) and text.original[text.offset(start)] in "eE"


def _holds_schedule(text: str, clause: int, mention: Mention) -> bool:
    start = max(clause, mention.start - 5 * _LEAD_REACH)
    return not mention.provisions and bool(_SCHEDULE().search(text, start, mention.start))


def _lead(text: str, clause: int, mention: int) -> re.Match[str] | None:
    """The words that make a mention the subject or the place of a change, as opposed to "di cui all'"."""
    enacted = text.endswith(("con ", "con il ", "di cui al "), clause, mention)
    start = max(clause, mention - (5 * _LEAD_REACH if enacted else _LEAD_REACH))
    before = text[start:mention].lstrip() if start == clause else "…" + text[start:mention]
    if before.endswith("(") or (before.endswith("nella ") and _CONVERSION().search(before)):
        return None
    return _LEAD().search(before)


def _structure(text: Text, mentions: list[Mention]) -> tuple[list[int], list[int]]:
    """Where the outermost quotations open and close, and where the clauses outside them end."""
    cased = text.cased
    edges = [edge for mention in mentions for edge in (mention.start, mention.end - 1)]
    quotes: list[int] = []
    breaks: list[int] = []
    depth = 0
    for mark in _MARK().finditer(cased):
        at, sign = mark.start(), mark[0][0]
        if sign not in '"«<»>':
            if not depth and bisect_right(edges, at) % 2 == 0:
                breaks.append(at)
            continue
        opens = sign in "«<" or (sign == '"' and (not depth or _opens(cased, at)))
        if opens and depth and not cased.endswith((":", ": "), 0, at) and text.starts_line(at):
            continue  # older acts repeat the opening quote at each paragraph
        if depth == (0 if opens else 1):
            quotes.append(at)
        depth = depth + 1 if opens else max(0, depth - 1)
        if not depth and _NUMBERED_PARAGRAPH.match(cased, mark.end()):
            breaks.append(at)
    return quotes, breaks


def _opens(text: str, at: int) -> bool:
    """A straight quote opens when it comes after a colon or leans on what follows."""
    return text.endswith((": ", ":"), 0, at) or (text[at - 1] in " ('" and text[at + 1 : at + 2].isalnum())


def _clauses(text: str, verbs: list[re.Match[str]], breaks: list[int]) -> list[_Clause]:
    positions = [verb.start() for verb in verbs]
    clauses = []
    instruction, start = 0, 0
    announced: LinkKind | None = None
    wording = False
    for end in [*breaks, len(text)]:
        own = verbs[bisect_left(positions, start) : bisect_left(positions, end)]
        repeals = bool(own) and all(verb[0].startswith((" abr", " sop")) for verb in own)
        kind = (LinkKind.REPEALS if repeals else LinkKind.AMENDS) if own else announced
        if kind is LinkKind.REPEALS and _PARTIAL().search(text, start, end):
            kind = LinkKind.AMENDS
        clauses.append(_Clause(start, instruction, kind, wording and not own))
        if own and text.startswith(":", end):
            # What follows "è sostituito dal seguente:" is wording; what follows "sono abrogati:" is a list.
            if repeals or own[-1][0].startswith((" app", " mod")):
                announced = (
                    LinkKind.REPEALS if repeals and "parol" not in text[start:end] else LinkKind.AMENDS
                )
            else:
                wording = not text[end + 1 : end + 4].lstrip().startswith(('"', "«", "<<"))
        elif text.startswith(";", end):
            wording = wording and not announced
        elif not text.startswith(":", end) and not _LIST_ITEM.match(text, end + 1):
            instruction, announced, wording = instruction + 1, None, False
        start = end + 1
    return clauses
