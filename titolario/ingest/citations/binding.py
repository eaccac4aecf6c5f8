"""Which act, if any, the words after a list of provisions name."""

import re

from titolario.ingest.citations.acts import Found, issuer_named, read_acts, read_type
from titolario.ingest.citations.mentions import THIS_ACT, UNKNOWN_ACT, UNSPECIFIED, Act, Mention
from titolario.ingest.citations.names import newest, read_name
from titolario.ingest.citations.short_names import ShortNames
from titolario.ingest.citations.text import AFORESAID, OF, Text, lazy
from titolario.model.places import REGION
from titolario.model.urn import Urn

_NUMBERED = r"(?=[dlr]\.|dpr|dlgs|decreto|legge|tuir)"
# What may stand between an article and its act.
_INTERJECTION = (
    r"\([^()]{1,90}\)|(?:rubricat[oa] )?[\"«][^\"«»]{1,120}[\"»]"
    r"|e successive (?:modific|integr)[a-z]{2,7}(?: ed? (?:modific|integr)[a-z]{2,7})?"
    r"|(?:nel testo|nella (?:formulazione|versione)|(?:allora )?vigente|applicabile"
    r"|ratione|(?:cosi'? )?come|all'epoca|in vigore|oggi|nella parte)[a-z ']{1,60}(?=,)"
)
_TO_ACT = lazy(
    rf"\)?(?: ?[,-]|[;.](?= del(?:la)? {_NUMBERED}))? ?(?:(?:{_INTERJECTION}),? (?={OF}|c\.|cod))?"
    rf"(?:(?P<of>(?:del )?{OF}|d'|di (?={AFORESAID})|(?<!, )(?:ex|di cui al(?:la)?) {_NUMBERED})"
    rf"|(?P<to>(?:annesso |allegato )?(?:al |all[ao] |all'))|\["
    r"|\((?=c))?"
    rf"(?:(?P<this>presente|quest[oa]) |(?P<aforesaid>{AFORESAID}) "
    rf"|(?:precedente|attuale|(?:successiv|abrogat|vecchi|sopravvenut|not)[oa]) {_NUMBERED}"
    r"|(?:(?:pre)?vigente|nuov[oa]|nostr[oa]|novellat[oa]|allegat[oa]|cd\.|c\.d\.|(?:vi"
    r"|sesta)(?= dir\w+ \S*\d)) )?"
)
_DOCUMENT = lazy(
    r"(?:testo unico|codice|regolament|statut|direttiv|decision|trattat|convenzion|accord|contratt|carta"
    r"|protocoll|prot\.|norme|disposizioni|ordinament|capitolat|band|disciplinar|deliber|ordinanz|circolar"
    r"|provvediment|tariff|tabell|allegat|patto|concordat|intesa|atto\b|disegno di legge|testo|sentenz|ccnl"
    r"|c\.c\.n\.l|reg\.|st\.)[a-z]*"
)
_REGIONAL_STATUTE = lazy(
    r"(?:statuto|stat\.|st\.)(?: ?(?:speciale|spec\.|regionale|reg\.|di autonomia|della regione|autonoma))*"
    rf"(?: (?:{OF}|per (?:il |la )?)?{REGION})?"
)
# "testo unico delle leggi sanitarie, approvato con", "codice della strada, di cui al"
_ENACTED_BY = lazy(
    r"(?:(?!\bart|\bcomm[ai]\b)[a-z ,'()\"«»-]|(?<=\b[a-z])\.){0,260}?"
    r"(?:(?:approvat|emanat|adottat|res[oa] esecutiv|promulgat)[oaei] (?:con|dal|dalla)"
    rf"|(?:di cui|allegat[oa]) al(?:la)?) (?:il |la )?(?:(?:{AFORESAID}) )?"
)
_UNIT = re.compile("articolo|comma|paragrafo")
_ENACTED = ("testo", "t.u", "tu", "cod", "regolament", "statut", "norme", "disposizioni", "ordinament")
_AFORESAID_AFTER = lazy(rf" (?:{AFORESAID})(?![a-z])")
_QUALIFIED = lazy(r" (?:d[ie]\w*|sul\w*|recante|\w+(?:al|ar|iv|ic|an|ern|izi|ari|at)[oaei])\b| ?[n\d]")


def bind(text: Text, mention: Mention, short_names: ShortNames, *, in_law: bool) -> list[Mention]:
    """Give the mention the act that follows it. Returns the further acts that were read on the way."""
    folded = text.folded
    link = _TO_ACT().match(folded, mention.end)
    assert link
    start = link.end()
    if link["to"] and mention.provisions[-1].path[0][0] != "all":
        return []
    if link["of"] and (unit := _UNIT.match(folded, start)):
        mention.aforesaid = bool(link["aforesaid"])
        mention.act = THIS_ACT if link["this"] else None
        mention.end = start + len(unit[0])
        return []
    if found := read_acts(folded, start):
        mention.act, _, mention.end = found[0]
        return [Mention(begins, end, act) for act, begins, end in found[1:]]
    named = None if link["this"] else read_name(text, start, after_provision=True)
    short = None if link["this"] else short_names.read(folded, start)
    if short and (not named or short[1] >= named[1]):
        mention.act, mention.end = short
        return []
    if described := named or _described(folded, link):
        mention.act, mention.end = described
        if named and link[0].endswith("nuovo "):
            mention.act = newest(named[0])
    elif _names_something_else(text.cased, link, in_law=in_law):
        mention.act = UNKNOWN_ACT
    if mention.act is None or mention.act is THIS_ACT or not folded.startswith(_ENACTED, start):
        return []
    if not (enacting := enacting_act(folded, mention.end, mention.act)):
        return []
    mention.act = enacting[0]
    return [Mention(enacting[1], enacting[2], enacting[0], restates=True)]


def enacting_act(text: str, start: int, called: Act | Urn) -> Found | None:
    """The act that approves the code just named. It wins over the name: codes get replaced."""
    link = _ENACTED_BY().match(text, start)
    found = read_acts(text, link.end()) if link else None
    if not found:
        return None
    act, begins, end = found[0]
    if isinstance(act, Act):
        if isinstance(called, Urn):
            act = act._replace(title=called.type)
        elif called.id.startswith(act.id):
            act = called._replace(document=act.document, urn=act.urn, named=False)
        else:
            act = act._replace(title=called.title)
    return act, begins, end


def _described(text: str, link: re.Match[str]) -> tuple[Urn, int] | None:
    """An act with no number: "del presente decreto", "della stessa legge", "del regolamento comunale"."""
    start, introduced = link.end(), link["of"] or link["to"] or link["aforesaid"]
    if statute := _REGIONAL_STATUTE().match(text, start):
        kind, end = Urn(issuer_named("regione", statute[0]), "statuto"), statute.end()
    elif introduced and (typed := read_type(text, start)):
        kind, end = typed
    elif (document := _DOCUMENT().match(text, start)) and (
        introduced or document[0].startswith(("c", "prot", "tar"))
    ):
        kind, end = Urn("", document[0].replace(" ", ".")), document.end()
    else:
        return None
    if link["this"]:
        return THIS_ACT, end
    if after := _AFORESAID_AFTER().match(text, end):
        return kind, after.end()
    if link["aforesaid"]:
        return kind, end
    # A qualified act that has no entry among the known ones cannot be any act named before.
    return Urn("?" if _QUALIFIED().match(text, end) else kind.authority or UNSPECIFIED, kind.type), end


def _names_something_else(cased: str, link: re.Match[str], *, in_law: bool) -> bool:
    """In a law, "l'elenco di cui all'articolo 5 delle imprese" is common; "articolo 5 del BGB" is not."""
    acronym = (
        cased[link.end() : link.end() + 3].isupper() and not cased[link.start() - 6 : link.start()].isupper()
    )
    if link["of"]:
        return acronym or not in_law
    return acronym and not in_law and len(link[0]) == 1
