"""Decisions of Italian and European courts, and the court that is meant when none is named."""

import re

from titolario.ingest.citations.acts import Found
from titolario.ingest.citations.case_phrases import Group, Number, read_groups
from titolario.ingest.citations.mentions import UNKNOWN_ACT, Act
from titolario.ingest.citations.text import NUMBER_SIGN, lazy, word_list
from titolario.model.celex import case_celex, full_year
from titolario.model.courts import court_of
from titolario.model.ecli import Ecli
from titolario.model.places import REGION
from titolario.model.urn import Urn

_REACH = 140  # how far the name of a court still governs "con sentenza n. …"
_MOST_CONSTITUTIONAL = 1200  # no year of the Corte costituzionale has had more decisions
_UNLETTERED_CASES = range(1953, 1990)

_AUDIT_SECTION = re.compile(r"centr|\bapp|giur|contr|riun|ss\.? ?rr|\baut|\bsrc")
_AUDIT_CODE = re.compile(r"\b(?:src|scc|sezaut|aut/|ssrr|qm|par\b|prs)")
_REVIEWING_SECTIONS = ("SRC", "SCC", "SEZAUT", "SSRRCO")
_UNITED = re.compile(r"unite|\bun?\b|uu\b")
_APPEALED = re.compile(r"avverso|impugna|cassazione della|riforma della")
_SENTENCE_END = re.compile(r"[a-z]{5}\. ")
_NEW_REFERENCE = re.compile(r"^\. |\bv\.|cfr|vedi")
_DIGIT = re.compile(r"\d")
_EU_CASE = lazy(
    r"(?:(?P<court>[ct]) ?- ?|caus[ae] (?:riunite )?(?:da )?(?:nn?\. ?)?(?:(?P<spaced>[ct])[. -]{0,3})?"
    r"|(?P<loose>c)\.? ?)"
    r"(?P<number>\d{1,4})(?:(?:, | e )\d{1,3}){0,9}?(?:/|-(?=\d\d\b))(?P<year>\d\d|(?:19|20)\d\d)(?![\d/])"
)
_JOINED_CASES = lazy(r"(?: p)?(?:(?:,| e| a|, e|, da) (?:[ct] ?- ?)?\d{1,4}/\d\d\b(?: p\b)?){1,30}")
_APPLICATION_NUMBER = r"(?P<number>\d{1,6})/(?P<year>(?:19|20)?\d\d)\b"
_APPLICATION = lazy(rf"ric(?:ors[oi]|\.) ?(?:{NUMBER_SIGN})?{_APPLICATION_NUMBER}")
_APPLICATION_AHEAD = lazy(
    rf"(?:(?!\bart)[^;]){{0,160}}?(?:, |\()(?:ric(?:ors[oi]|\.) )?"
    rf"{NUMBER_SIGN}(?=\d{{3}}){_APPLICATION_NUMBER}"
)
_NEXT_APPLICATION = lazy(rf"(?:,| e) (?:{NUMBER_SIGN})?(?=\d{{3}}){_APPLICATION_NUMBER}")
_ORDINAL_BEHIND = re.compile(r"\b(?:prima|seconda|terza|i{1,3}) $")
_EU_ECLI = re.compile(r"eu:c:\d{4}:\d{1,4}")
_UNLETTERED_CASE = re.compile(r"(?<![\d/-])(\d{1,3})/(\d\d), (?:ecli:)?$")
_COURT_AHEAD = lazy(
    r"(?:(?P<beside>,? (?:- |\()?)|[^;]{0,90}?\b(?:(?:resa|emessa|pronunciata) )?(?:dalla|dal|la|il) )"
    r"(?=commissione trib|corte|tribunale|c\.?t|c\.?g|t\.?a\.?r)"
)
_NUMBER_BEHIND = re.compile(r"\bn\. ?(\d{1,6})(?:/| del )(\d{4}) (?:del|della) $")
_WRITTEN_ECLI = lazy(r"ecli:it:[a-z][a-z0-9]{0,30}:\d{4}:\d{1,9}[a-z0-9]{0,20}")

# Words that begin a citation in a judgment, and in a law nearly always mean something else.
_NOT_IN_LAWS = frozenset(
    word_list(
        "deliberazione deliberazioni delibera parere questa consulta o ad cfr ved vedi conforme conformi"
    )
)
ANCHORS = _NOT_IN_LAWS | frozenset(
    word_list(
        "cass cassaz cassazione corte suprema consiglio cons cds cga cgars tar trga tribunale trib "
        "commissione comm "
        "ctr ctp ctc cgt cgue cgce cedu giudice gdp app adunanza c t s ss ssuu sez sezz sezione sezioni "
        "sentenza "
        "sentenze sent sentt ordinanza ordinanze ord ordd decisione decisioni dec pronuncia pronunce causa "
        "cause "
        "ricorso ricorsi ric ecli eu decreto g giudici supremo ermellini cost cda src tsap"
    )
)


class DecisionReader:
    """Reads one text from left to right, remembering the court that was named last."""

    def __init__(self, text: str, citing: Ecli | None, *, in_law: bool) -> None:
        self.text = text
        self.citing = citing or Ecli("", 0, 0)
        self.in_law = in_law
        self.last = Group(0)
        self.last_end = -_REACH
        self.read_to = 0
        self.floor = 0

    def read(self, start: int, anchor: str, floor: int) -> list[Found]:
        """The decisions cited at an anchor. The text before `floor` belongs to other citations."""
        self.floor = floor
        if anchor in ("c", "t", "causa", "cause") and (case := self._european_case(start)):
            return case
        if anchor == "decreto" and not self.text.startswith("decreto cautelare", start):
            return []
        if anchor == "eu":
            return self._case_before_ecli(start)
        if anchor.startswith("ric"):
            near = self.last.kind == "EDU" and start - self.last_end <= 2 * _REACH
            return self._applications(_APPLICATION().match(self.text, start)) if near else []
        if anchor == "c" and self.text.startswith("c. italia", start):
            return self._applications(_APPLICATION_AHEAD().match(self.text, start))
        if anchor == "ecli" and (written := _WRITTEN_ECLI().match(self.text, start)):
            return [(_decision(str(Ecli.parse(written[0]))), start, written.end())]
        if start < self.read_to or (self.in_law and anchor in _NOT_IN_LAWS):
            return []
        if anchor in ("c", "g", "t", "s", "o", "ad") and not self.text.startswith(".", start + len(anchor)):
            return []
        if not _DIGIT.search(
            self.text, max(floor, start - 12), start + (_REACH if self.in_law else 2 * _REACH)
        ):
            return []
        groups, self.read_to = read_groups(self.text, start)
        if anchor.startswith("sez") and (
            ordinal := _ORDINAL_BEHIND.search(self.text, max(floor, start - 8), start)
        ):
            groups[0].words["section"] = ordinal[0] + groups[0].words.get("section", "")
        found = [found for group in groups for found in self._identify(group)]
        if groups[-1].kind == "EDU" and not groups[-1].numbers:  # the parties stand before the number
            found += self._applications(_APPLICATION_AHEAD().match(self.text, self.read_to - 1))
        return found

    def _identify(self, group: Group) -> list[Found]:
        if group.numbers and not group.kind and not group.other_author:
            group.kind = self._inferred_kind(group) or self._kind_ahead(group)
        if group.kind and not group.numbers:
            behind = _NUMBER_BEHIND.search(self.text, max(self.floor, group.start - 30), group.start)
            if behind:
                group.numbers.append(Number(int(behind[1]), int(behind[2]), behind.start(), self.read_to, ""))
                group.start = behind.start()
        if group.kind or "ours" in group.words:
            self.last = group
            self.last_end = (
                group.numbers[-1].end if group.numbers else min(self.read_to, group.start + _REACH)
            )
        if not group.kind and not group.words.get("form", "").lstrip().startswith(("sent", "pronun")):
            return []
        return [
            (self._act(group, number), number.start if count else group.start, number.end)
            for count, number in enumerate(group.numbers)
        ]

    def _inferred_kind(self, group: Group) -> str:
        citing, first = self.citing.court, group.numbers[0]
        section, form = group.words.get("section"), group.words.get("form", "")
        near = group.start - self.last_end < _REACH
        if _AUDIT_CODE.search(first.written) or (section and _AUDIT_SECTION.search(section)):
            return "CONT"
        if "delib" in form or "parer" in form or "decret" in form:
            return "CONT" if citing == "CONT" and "delib" in form else ""
        if section and _UNITED.search(section):
            return "CASS"
        if near and self.last.kind and "ours" not in group.words and self._continues(group):
            group.words = self.last.words | group.words
            return self.last.kind
        if self.in_law or _APPEALED.search(self.text, max(0, group.start - 30), group.start):
            return ""
        if section and re.search(rf"\b{REGION}", section):
            return "CONT"
        if section:
            return citing if citing in ("CDS", "CONT") else "CASS"
        ours = "ours" in group.words or (near and "ours" in self.last.words)
        if first.value > _MOST_CONSTITUTIONAL and (citing == "COST" or (ours and not citing)):
            return "CASS"
        return citing if citing in ("COST", "CASS", "CDS") else ""

    def _kind_ahead(self, group: Group) -> str:
        """As in "con sentenza n. 260/2021, depositata a maggio, la Commissione tributaria …"."""
        link = _COURT_AHEAD().match(self.text, group.numbers[-1].end)
        introduced = self.text.endswith(("con ", "con la ", "con l'"), 0, group.start) or not group.start
        if (
            not link
            or _SENTENCE_END.search(link[0])
            or not (introduced or link["beside"] or link[0].endswith(("dalla ", "dal ")))
        ):
            return ""
        court = read_groups(self.text, link.end())[0][0]
        if court.numbers:
            return ""
        group.words = court.words | group.words
        return court.kind

    def _continues(self, group: Group) -> bool:
        """Whether the words since the last court leave it as the one that is meant."""
        between = self.text[self.last_end : group.start]
        if len(between) < 12 and not (self.citing.court == "COST" and _NEW_REFERENCE.search(between)):
            return True
        if self.citing.court == "COST" and self.last.kind != "COST":
            introduced = between.endswith(("con ", "con la ")) and "sent" in group.words.get("form", "")
            return introduced and not self.last.numbers
        return "section" in group.words or not _SENTENCE_END.search(between)

    def _act(self, group: Group, number: Number) -> Act | Urn:
        if group.kind in ("C", "T"):
            return _decision(case_celex(group.kind, number.value, number.year))
        if group.kind == "EDU":
            return _decision(f"CEDU:{number.year}:{number.value}")
        court = court_of(group.kind, "".join(group.words.values())) if group.kind else None
        if not court or not court.code:
            return UNKNOWN_ACT
        suffix = _audit_suffix(court.suffix, number.written) if court.code == "CONT" else court.suffix
        if court.code == "CASS" and not (suffix := suffix or self._citing_branch()):
            # Most such citations are civil, but the graph must not join a guess to a real judgment.
            branchless = str(Ecli("CASS", number.year, number.value))
            return Act(f"{branchless}CIV", branchless)
        return _decision(str(Ecli(court.code, number.year, number.value, suffix)))

    def _citing_branch(self) -> str:
        if self.citing.court == "CASS":
            return self.citing.suffix
        if self.citing.court.startswith(("ASS", "TRIBSORV")):
            return "PEN"
        return "CIV" if self.citing.court.startswith(("CT", "CGT")) else ""

    def _european_case(self, start: int) -> list[Found]:
        case = _EU_CASE().match(self.text, start)
        if not case:
            return []
        year, letter = full_year(case["year"]) or 0, case["court"] or case["spaced"]
        in_luxembourg = self.last.kind == "C" and start - self.last_end < _REACH
        if not letter and not in_luxembourg and (case["loose"] or year not in _UNLETTERED_CASES):
            return []
        # Joined cases have one judgment, filed under the first number.
        joined = "riunit" in self.text[max(0, start - 12) : case.end()]
        last = (joined and _JOINED_CASES().match(self.text, case.end())) or case
        return [
            (_decision(case_celex((letter or "c").upper(), int(case["number"]), year)), start, last.end())
        ]

    def _case_before_ecli(self, start: int) -> list[Found]:
        """An old case has no letter, and shows what it is only by its ECLI: "30/77, EU:C:1977:172"."""
        ecli = _EU_ECLI.match(self.text, start)
        case = _UNLETTERED_CASE.search(self.text, max(self.floor, start - 16), start) if ecli else None
        if not ecli or not case or (year := full_year(case[2])) not in _UNLETTERED_CASES:
            return []
        return [(_decision(case_celex("C", int(case[1]), year or 0)), case.start(), ecli.end())]

    def _applications(self, cited: re.Match[str] | None) -> list[Found]:
        """The European Court of Human Rights files a case under the number of its application."""
        found: list[Found] = []
        while cited:
            case = _decision(f"CEDU:{full_year(cited['year'])}:{cited['number']}")
            found.append((case, cited.start("number"), cited.end()))
            cited = _NEXT_APPLICATION().match(self.text, cited.end())
        return found


def _decision(identifier: str) -> Act:
    return Act(identifier, identifier)


def _audit_suffix(section: str, written: str) -> str:
    """The section and the kind of review, from a number such as 102/2023/SRCPIE/PAR."""
    codes = re.findall(r"(?<![a-z])[a-z]{2,}(?=/|$)", written)
    codes = ["sezaut" if code == "aut" else code for code in codes]
    if codes and re.fullmatch(REGION, codes[0]):
        section = court_of("CONT", "controllo " + codes.pop(0)).suffix
    elif codes and codes[0].upper().startswith(_REVIEWING_SECTIONS):
        section = codes.pop(0).upper()
    if codes == ["qm"]:
        return "SSR"
    reviews = section.startswith(_REVIEWING_SECTIONS)
    return "-".join([section, *map(str.upper, codes)]) if reviews else section
