"""Whether a noun for a person stands beside a word: "il portiere Caserta", "Matera, vicino di casa"."""

import re

from titolario.ingest.anonymise.lexicon import lexicon

_KIN = (
    r"(?:figli|nonn|zi|cugin|cognat|suocer|nipot|ered|marit|mogli|madr|padr|fratell|sorell|coniug|mamm"
    r"|genitor|compagn|convivent|fidanzat|amic|vedov|colleg|difensor|badant)h?[oaie]"
)
_BY_ENDING = re.compile(r".{2,}(?:ist|ier|tor|tric|olog|enn)h?[oaie]")
_THINGS = re.compile(
    r"(?:se?t|mo|trat|reat|fat|vet|conta|s|ele?va|genera|cantie)tor[ei]|(?:cant|quart|front)ier[aei]"
    r"|.{0,3}(?:[lpv]|acqu|conqu|prov)ist[aeio]|.*tor[oa]|.*nn[oa]"
)
_WORD = r"[a-zà-ù]{3,20}"
_MODIFIER = rf"(?:\s(?:{_WORD}|(?:di|del|della|alla|al)\s{_WORD}|dell'{_WORD}))"
_BEFORE = re.compile(
    rf"\b(?P<noun>{_WORD})(?:\s(?:di\s\w{{4,8}}|[a-z]{{3,12}}(?:ale|nte|ico|ivo|ese|ore)))?\s$"
)
_NEAREST = re.compile(rf"\b(?P<noun>{_WORD})\s$")
_SET_OFF = re.compile(
    r"(?:\b(?:il|l[aoe]|i|gli|su[oa]|mi[oa]|(?:a|da|de)(?:l|i|ll[aoe]))\s|l')(?:nuov[oa]\s"
    rf"|ex\s)?(?=(?P<noun>{_WORD}){_MODIFIER}{{0,2}}(?:[,:]\s|\s\()$)"
)
_CLOSES = re.compile(r"[,;)\n\f]|\.(?:\s|$)|$")
_AFTER = re.compile(
    rf"(?:,\s|\s\()(?:(?:il|l[ao]|su[oa]|ex|quale|all'epoca)\s|l')?(?P<noun>{_WORD})\b(?!\sa\b)"
)
_KIN_OF = re.compile(rf"\b{_KIN}\sdi\s$")
_IS_KIN = re.compile(_KIN)


def _is_calling(noun: str) -> bool:
    stem = noun[:-1].removesuffix("h")
    if noun in lexicon().callings or stem in lexicon().callings or _IS_KIN.fullmatch(noun):
        return True
    return _BY_ENDING.fullmatch(noun) is not None and not _THINGS.fullmatch(noun)


def follows_calling(lowered: str, start: int, end: int) -> bool:
    if lowered[start - 1 : start] != " " and lowered.startswith(":", end):  # the next field of a form
        return False
    reach = max(0, start - 60)
    nouns = [pattern.search(lowered, max(0, start - 36), start) for pattern in (_NEAREST, _BEFORE)]
    if lowered[start - 2 : start] in (", ", ": ", " (") and _CLOSES.match(lowered, end):
        nouns += _SET_OFF.finditer(lowered, reach, start)
    return any(_is_calling(noun["noun"]) for noun in nouns if noun)


def precedes_calling(lowered: str, end: int) -> bool:
    noun = _AFTER.match(lowered, end)
    return noun is not None and _is_calling(noun["noun"])


def follows_kin(lowered: str, start: int) -> bool:
    """ "La moglie di Messina", whereas "il sindaco di Messina" names a town."""
    return _KIN_OF.search(lowered, max(0, start - 20), start) is not None
