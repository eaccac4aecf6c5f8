"""Finding: every mention of a provision, an act or a decision, from left to right."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import groupby

from titolario.ingest.citations import acts, decisions, names, practice, provisions, short_names
from titolario.ingest.citations.acts import Found, read_acts
from titolario.ingest.citations.binding import bind, enacting_act
from titolario.ingest.citations.decisions import DecisionReader
from titolario.ingest.citations.mentions import THIS_ACT, UNKNOWN_ACT, Act, Mention, Provision, act_of_id
from titolario.ingest.citations.names import read_name
from titolario.ingest.citations.practice import read_practice
from titolario.ingest.citations.provisions import Listing, listing_start, read_bare_articles, read_listing
from titolario.ingest.citations.short_names import ShortNames
from titolario.ingest.citations.text import Text, lazy
from titolario.model.identifiers import Ecli, Urn, parse_reference

_LETTERS_ONLY = bytes(byte if chr(byte).islower() and byte < 128 else 32 for byte in range(256))
_THEN_PROVISIONS = lazy(
    r"(?: \([^()]{1,40}\)|,? recante:? [\"«][^\"«»]{1,400}[\"»])?(?:[,:-]| -)? ?"
    r"(?:(?:ed?,? )?in particolare,? (?:l' ?|gli )|\( ?|ex |all' ?|(?:il )?citato |ha(?:nno)? "
    r"(?:\w+ ){0,3}?disposto \(con (?:l'|gli ))?"
    r"(?=art|alleg|all\.)"
)
_THEN_POINTS = lazy(r"(?:(?![ct]-\d)[^;()]){0,70}?, (?=punt[oi] \d)")
_THEN_NUMBER = lazy(r"(?: \([^()]{1,200}\))?(?:[,;]|[,;]? (?:ed?|o|nonche'?)) (?=\d)")
_PAST_HEADING = lazy(r" \([^()\d]{1,200}\)(?:,|,? ed?) (?:(?:(?:de|a|da)l)?l'art(?:icolo|\.) ?)?(?=\d)")
# Practitioners drop the "art." before a code: "ex 2051 c.c.", "il 416-bis c.p.".
_SHORT_CODE = re.compile(r"c\. ?[cp]\.|cp[cp]\b|cod\. (?:civ|pen|proc)")
_NUMBER_BEHIND = re.compile(r"\b(?:ex|ora|il|al|d[ae]l|nel|sul) (\d{2,4}(?:[ -]?[a-z]{3,9}(?:\.\d)?)?) $")
_PAST_PAIRING = lazy(
    r",? (?:e non|ma(?: anche)?|sia|quanto|ne'?|anziche'?|(?P<with>(?:in combinato disposto )?con)) "
    r"(?:(?:de|a|da|ne)l)?l'art(?:icolo|\.) ?(?=\d)"
)
_MAX_HEADINGS = 30
_THEN_LIST = lazy(r" ?: ?(?:\w\) |- )(?:l'|gli )?art")
_AFORESAID_ENDINGS = tuple(
    f"{stem}{ending} "
    for stem in ("medesim", "stess", "dett", "citat", "richiamat", "tal")
    for ending in "oaie"
)
_HEADING_END = re.compile(r"\.? ?(?:\(|- |$)|\. ?[A-Z\d]| [A-Z][a-z]| 1\. ")
_WRITTEN_URN = re.compile(r"urn:nir:[\w.:;+~#@*-]{1,300}(?<=\w)")
_THIS_ARTICLE = (Provision(0, 0, (("comma", ""),)),)  # a comma of no number stands for its article
_INSIDE_ACRONYM = re.compile(r"(?<=\.[a-z]\.)")


@cache
def _anchor() -> re.Pattern[bytes]:
    words = acts.ANCHORS | decisions.ANCHORS | practice.ANCHORS | provisions.ANCHORS | names.anchors()
    words |= short_names.ANCHORS | {"urn", "presente", "cpc", "cpp"}
    return re.compile(f" ({_trie(sorted(words))})(?= )".encode())


def _trie(words: Iterable[str]) -> str:
    """One pattern for sorted words that tries each letter once."""
    branches = [
        first + _trie(word[1:] for word in group) if first else ""
        for first, group in groupby(words, lambda word: word[:1])
    ]
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(reversed(branches))})"


def _same(cited: Act | Urn | None, named: Act) -> bool:
    return isinstance(cited, Act) and named.id.startswith(cited.id)


class Scanner:
    def __init__(self, text: Text, citing: Ecli | None, defined: ShortNames, *, in_law: bool) -> None:
        self.defined = defined
        self.text = text
        self.folded = text.folded
        self.in_law = in_law
        self.decisions = DecisionReader(text.folded, citing, in_law=in_law)
        self.mentions: list[Mention] = []
        self.position = 0

    def scan(self) -> list[Mention]:
        if self.folded[:1].isdigit():
            self._bare_articles(0)
        # Anchors are sought in a copy where every word stands between spaces: a pattern that starts with
        # a literal runs several times faster than one that starts with a word boundary.
        words = f" {self.folded} ".encode("latin-1").replace(b"l'", b"  ").replace(b"d'", b"  ")
        for anchor in _anchor().finditer(words.translate(_LETTERS_ONLY)):
            if (start := anchor.start()) >= self.position:
                self._read(start, anchor[1].decode())
        return self.mentions

    def _read(self, start: int, anchor: str) -> None:
        if anchor in provisions.ANCHORS:
            start = listing_start(self.folded, start, self.position)
            if listing := read_listing(self.folded, start):
                self._provisions(start, listing)
        elif anchor == "presente":
            if self.in_law and self.folded.startswith("presente articolo", start):
                self._add([Mention(start, start + len("presente articolo"), THIS_ACT, _THIS_ARTICLE, start)])
        elif anchor in short_names.ANCHORS:
            if self.mentions and (end := self.defined.define_after(self.folded, start, self.mentions[-1])):
                self.position = end
        elif anchor == "urn":
            self._written_urn(start)
        elif (len(anchor) == 1 and _INSIDE_ACRONYM.match(self.folded, start)) or (
            anchor[0] == "c" and self._article_before_code(start)
        ):
            return
        elif found := self._documents(start, anchor):
            self._add([Mention(begins, end, act) for act, begins, end in found])
            self.defined.define_before(self.folded, self.mentions[-1])
            self._provisions_after_act()

    def _article_before_code(self, start: int) -> bool:
        if not _SHORT_CODE.match(self.folded, start):
            return False
        number = _NUMBER_BEHIND.search(self.folded, max(self.position, start - 24), start)
        return number is not None and self._bare_articles(number.start(1))

    def _documents(self, start: int, anchor: str) -> list[Found]:
        found = read_acts(self.folded, start) if anchor in acts.ANCHORS else []
        if anchor in decisions.ANCHORS and not (found and isinstance(found[0][0], Act)):
            found = self.decisions.read(start, anchor, self.position) or found
        if not found and anchor in practice.ANCHORS:
            found = read_practice(self.folded, start)
        if (
            not found
            and anchor in names.anchors()
            and (named := read_name(self.text, start, after_provision=False))
        ):
            act, end = named
            if self.mentions and start - self.position < 3 and _same(self.mentions[-1].act, act):
                return []  # "testo unico delle leggi doganali (TULD)"
            enacting = enacting_act(self.folded, end, act) if act.title else None
            return [(enacting[0], start, enacting[2]) if enacting else (act, start, end)]
        return found

    def _after_conversion(self, start: int) -> bool:
        return len(self.mentions) > 1 and self.folded.find("conv", self.mentions[-2].end, start) > max(
            0, start - 50
        )

    def _written_urn(self, start: int) -> None:
        written = _WRITTEN_URN.match(self.folded, start)
        if written and (target := parse_reference(written[0])):
            act = act_of_id(f"{target.document}:{target.annex}" if target.annex else target.document)
            cited = (Provision(0, len(written[0]), (("art", target.article),)),) if target.article else ()
            self._add([Mention(start, written.end(), act, cited, start)])

    def _add(self, mentions: list[Mention]) -> None:
        self.mentions += mentions
        self.position = mentions[-1].end

    def _provisions(self, start: int, listing: Listing) -> None:
        aforesaid = listing.aforesaid or self.folded.endswith(_AFORESAID_ENDINGS, 0, start)
        mention = Mention(start, start + listing.length, None, listing.provisions, start, aforesaid)
        further = bind(self.text, mention, self.defined, in_law=self.in_law)
        if mention.act is None:
            further = self._past_headings(mention)
        if mention.act is None:
            if listing.provisions[-1].path[0][0] in ("num", "punto", "periodo"):
                self.position = mention.end
                return
            mention.heading = self.text.cased.startswith(("Art", "ART"), start) and self._is_heading(mention)
        self._add([mention, *further])
        if mention.act is None:
            return
        if not further and not self.in_law:
            self._parts_after_act(mention)
        while (comma := _THEN_NUMBER().match(self.folded, self.position)) and self._bare_articles(
            comma.end()
        ):
            pass

    def _past_headings(self, mention: Mention) -> list[Mention]:
        """Extend the mention over "artt. 3 (Motivazione) e 7 (Avvio) della legge …", if an act ends it."""
        whole = replace(mention)
        for _ in range(_MAX_HEADINGS):
            link = _PAST_HEADING().match(self.folded, whole.end) or self._pairing(whole)
            if not link or not (listing := read_bare_articles(self.folded, link.end())):
                break
            shift = link.end() - whole.provisions_start
            whole.provisions += tuple(
                Provision(a + shift, b + shift, path) for a, b, path in listing.provisions
            )
            whole.end = link.end() + listing.length
            further = bind(self.text, whole, self.defined, in_law=self.in_law)
            if whole.act is not None:
                mention.act, mention.provisions, mention.end = whole.act, whole.provisions, whole.end
                return further
        return []

    def _pairing(self, mention: Mention) -> re.Match[str] | None:
        """ "Sia l'art. 2043 sia l'art. 2051 c.c.". In a law the first would be its own article."""
        link = None if self.in_law else _PAST_PAIRING().match(self.folded, mention.end)
        if link and link["with"]:  # but not "il contrasto dell'art. 5 con l'art. 3 Cost."
            return link if "combinato" in self.folded[max(0, mention.start - 30) : link.end()] else None
        return link

    def _bare_articles(self, start: int) -> bool:
        """Numbers are articles if an act follows them."""
        if not (listing := read_bare_articles(self.folded, start)):
            return False
        mention = Mention(start, start + listing.length, None, listing.provisions, start)
        further = bind(self.text, mention, self.defined, in_law=self.in_law)
        numbers_a_paragraph = not start and self.folded[listing.length - 1] in ".)"
        if mention.act is None or mention.act is UNKNOWN_ACT or numbers_a_paragraph:
            return False
        self._add([mention, *further])
        return True

    def _is_heading(self, mention: Mention) -> bool:
        if len(mention.provisions) > 1 or len(mention.provisions[0].path) > 1:
            return False
        quoted = self.folded.endswith(('"', "«", "<<", '" ', "« ", "<< "), 0, mention.start)
        stands_first = quoted or self.text.starts_line(mention.start)
        return stands_first and bool(_HEADING_END.match(self.text.cased, mention.end))

    def _parts_after_act(self, mention: Mention) -> None:
        """As in "art. 81 c.p., comma 2"."""
        last = mention.provisions[-1]
        if not self.folded.startswith(", ", mention.end) or len(last.path) > 1:
            return
        parts = read_listing(self.folded, mention.end + 2)
        if parts and all(part.path[0][0] not in ("art", "all") for part in parts.provisions):
            deeper = tuple(last._replace(path=last.path + part.path) for part in parts.provisions)
            mention.provisions = mention.provisions[:-1] + deeper
            mention.end = self.position = mention.end + 2 + parts.length

    def _provisions_after_act(self) -> None:
        """As in "d.lgs. 546/1992, art. 19" and "causa C-152/02, punto 35"."""
        mention = self.mentions[-1]
        identifier = mention.act.id if isinstance(mention.act, Act) else ""
        if identifier.startswith(("ECLI", "CEDU")):
            return
        mention.converts = ":legge:" in identifier and self._after_conversion(mention.start)
        mention.governs = bool(_THEN_LIST().match(self.folded, mention.end))
        link = (_THEN_POINTS if identifier.startswith("CELEX:6") else _THEN_PROVISIONS)().match(
            self.folded, mention.end
        )
        if not link or not (listing := read_listing(self.folded, link.end())):
            return
        probe = Mention(link.end(), link.end() + listing.length, None, listing.provisions)
        bind(self.text, probe, self.defined, in_law=self.in_law)
        if probe.act is not None and probe.act is not UNKNOWN_ACT:
            return
        # "Il d.l. X, convertito dalla l. Y, ha disposto (con l'art. 2)" is about the decree.
        if mention.converts and not self.mentions[-2].provisions:
            mention = self.mentions[-2]
        mention.provisions, mention.provisions_start = listing.provisions, link.end()
        mention.governs = "disposto" in link[0]
        mention.end = self.position = probe.end
