"""Street addresses, with the postcode and town that follow."""

import re
from collections.abc import Iterator

from titolario.ingest.anonymise.lexicon import lexicon
from titolario.ingest.anonymise.reading import key_of
from titolario.ingest.anonymise.shapes import (
    CAPITALISED,
    DATE,
    LINK,
    MONTH,
    NOT_NAME,
    NUMBER_SIGN,
    PROVINCE,
    TOWN,
    Shapes,
)
from titolario.ingest.anonymise.tags import EntityKind, Finding

_WAY = (
    r"(?:via(?:le|letto)?|v\.?le|v\.lo|piazza(?:le)?|piazzetta|p\.\s?z?za|pzza|p\.\s?z?z?le|p\.tta|corso"
    r"|c\.\s?so|largo|l\.\s?go|vico(?:lo|letto)?|calata|lungo\s(?:po|dora|adige)|contrada|contrà|c\.\s?da"
    r"|c/da|strad(?:a|one|ella|ello)|str\.|lungo(?:tevere|mare|lago|po|adige|dora)|lungarno|circonvallazione"
    r"|circ\.ne|salita|calle|trav(?:ersa|\.)|localit[àa]'?|loc\.|frazione|fraz\.|rione|borgata|galleria"
    r"|sestiere|discesa|rampa|vocabolo|voc\.|v\.co|cso|fondamenta)"
)
# These are ways only before a name and a number.
_RARE_WAY = (
    r"(?:riviera|borgo|campo|campiello|cascina|podere|masseria|maso|cortile|cupa|chiasso|passaggio|bastioni"
    r"|ripa|alzaia|rua|ronco|villaggio|residence|quartiere|rotonda|spalto|ruga|fondaco|rue|avenue|avenida"
    r"|boulevard|chemin|route|plaza|paseo|carrer|ulica|ul\.|res\.|quai|rruga|bd\.|b\.go|androna|scalinata"
    r"|gradini|spianata|regione(?=\s\w{3,20},?\s\d{1,3},)|(?:foro|parco|passo|porta|ponte|molo)(?!\sd)"
    r"|v\.(?<=\bin\sv\.))"
)
_HONOURED = (
    r"(?:(?:cardinale?|don|padre|monsignor|papa|sant?[ao]?|beat[ao]|fratelli|conte|principe|re|regina|duca"
    r"|martiri|privata|vicinale|provinciale|comunale|statale|nazionale|vecchia|nuova)\s"
    r"|(?:prof|dott|on|avv|gen|mons|card|sen|s|priv|prov)\.\s?|f\.lli\s)"
)
# "In via preliminare", "corso di causa": the same words, and no street.
_NO_STREET = (
    r"(?!(?i:pec|p\.e\.c|e-?mail|fax|internet|web|vas|via|e(?!\.)|ed|o(?!\.)|che|il|la(?!(?-i:\s[A-Z][a-z]))"
    r"|per|con|non|è|in|(?:da|a|de)l\s\d+|(?:prelimin|cautel|pregiudizi|princip|incident|riconvenzion"
    r"|eccezion|gener|giurisdizion|stragiudizi|giudizi|solid|residu|interin)a(?:le|re)|(?:subordin|grad"
    r"|anticip|medi)ata|(?:istrutt|provvis|transit|monit)oria|whatsapp|sms|skype|telegram"
    r"|\w{3,20}(?:tiva|mente)|(?:in)?diretta|esclusiva|telematica|ordinaria|ulteriore|presuntiva|d'urgenza"
    r"|d(?:i|el|ell[ao]|ell'|ei)\s?(?:causa|giudizio|processo|laurea|studi\w?|formazione|udienza|anno|\d+"
    r"|procedimento|fatto|diritto|urgenza|indagini|lavori|rapporto|principio))\b)"
)
_STREET_WORD = rf"(?:{NOT_NAME}{CAPITALISED}|(?!Km)[A-Z][a-z]?\.|\d{{1,2}}°?(?=\s(?i:{MONTH})\b)(?:\s\w+))"
_JOINT = rf"(?:(?:{LINK}|de\sla|du|des|di\svia)\s?)?"
_STREET = (
    rf"{_HONOURED}?{_JOINT}(?:[A-Z]\.\s?){{0,3}}{_STREET_WORD}(?:(?:[ \n-]|"
    rf"(?<=\.)){_JOINT}{_STREET_WORD}){{0,5}}"
)
_HOUSE = (
    r"(?:,?\s(?:[IVX]{1,3}|\d[aª°])\strav(?:ersa|\.))?(?:\s?,)?\s?(?:(?:al\s)?"
    r"(?i:km)\.?\s?\d{1,3}[,.+]\d{1,3}"
    rf"|(?:al\s)?(?:{NUMBER_SIGN}|(?i:civico|civ\.|km\.?)\s?){{0,2}}(?!{DATE})\d{{1,4}}(?!\d|[.,]\d)"
    r"(?:\s?/\s?\w{1,3}\b|-\d{1,3}\b|[Il]?[A-Za-z]\b|\s(?:bis|rosso|[A-DF-H]\b(?![.'])))?"
    r"(?:(?:(?:,\s|\se\s)\d{1,3}\b(?![./,]\d)){1,4}(?=[,;)]|\.\s|\se\s))?|(?i:s\.?n\.?c\b\.?|s\.n\.))"
)
_FLAT = (
    r"(?:(?:,|\s-)?\s(?i:scala|sc\.|int\.|interno|piano|isolato|is\.|palazzina|pal\.|edificio|lotto|app\.to)"
    r"\s?(?:\d\w{0,2}\b°?|[A-Z]{1,3}\d?\b|terra\b)){0,4}"
)
_POSTCODE = rf"(?:[\s,(-]{{1,3}}(?i:c\.?a\.?p\.?\s?)?\d{{5}}\b(?:[ \n-]{{1,3}}{TOWN}{PROVINCE})?)?"
# "PIAZZA MARIO" is a person, unless a preposition comes before or a house number after.
_WAY_OR_SURNAME = (
    r"(?<!\b[iI][nN]\s)(?<![lL][lL][aA]\s)(?=[A-Z])(?i:piazza|corso|strada|contrada|vico|largo|calle|galleria"
    r"|traversa)\s(?![\w\s'.]{2,40},?\s?(?:[nN]\W?\s?)?\d)"
)
_IN_LOWER_CASE = (
    r"(?<=[aeoAE]\s)(?<!zione\s)(?!(?<=corso\s)(?:d|a[dl]?\s|nel))[a-zà-ù']{2,20}(?:\s(?:di\s)?"
    r"(?:[a-zà-ù']{3,20}|[ivx]{1,2}\b)){0,2}(?=,?\s(?:n\.\s?)?\d{1,3}(?:/\w)?(?:[,;)]|\.?\s?$|\.\s|\s(?:a|in"
    r"|presso|con|dove|ed?)\s[^\d]))(?<!\sart)(?<!'art)(?<!comma)(?<!articol[oi])"
)
_ROUTE = (
    r"(?:(?i:statale|provinciale|regionale)\s)?(?:n\.\s?)?\d{1,3}(?:\s[\w\"]{2,20}){0,2}?(?=,?\s(?:"
    r"(?:al\s)?[kK]m|n\.\s?\d))"
)
_ENGLISH = (
    rf"(?:{CAPITALISED}\s){{1,3}}(?:Street|Road|Avenue|Lane|Square|Drive|Boulevard|Place|Gardens|St\.|Rd\.)"
)
_HOME = (
    r"resid|res\.|risied|domicil|abit[aio]|viv(?:e|ono|o|eva)\b|dimor|alloggi|indirizzo|studio|sede|recapito"
)

SHAPES = (
    Shapes(
        rf"{_WAY}(?:\s|(?<=\.))",
        rf"(?!{_WAY_OR_SURNAME})(?P<PLACE>{{cue}}{_NO_STREET}"
        rf"(?:{_ROUTE}{_HOUSE}|{_STREET}(?:{_HOUSE})?|{_IN_LOWER_CASE}{_HOUSE}){_FLAT}{_POSTCODE})",
    ),
    Shapes(
        rf"{_RARE_WAY}\s",
        rf"(?P<PLACE>{{cue}}{_STREET}{_HOUSE}(?<!\D[12][09]\d\d){_FLAT}{_POSTCODE})",
        rf"(?<=\d\s|,\s)(?P<PLACE>(?i:rue|avenue|boulevard|chemin)\s{_STREET})",
    ),
    Shapes(r"s\.?[sp]\.?\s(?=\d)", rf"(?P<PLACE>{{cue}}{_ROUTE}{_HOUSE})"),
    Shapes(r"casella\spostale\s|civico\s", rf"{{cue}}{NUMBER_SIGN}?(?P<PLACE>\d{{1,5}})"),
    Shapes(
        _HOME,
        # After a home's town, a name and a number are an address with no "via": "in Venezia, Cannaregio 466".
        rf"[^;\f]{{1,60}}?\s(?:in|ad?|di)\s{TOWN}{PROVINCE}(?:,\s|,?\s(?:al|alla|in)\s)"
        rf"(?P<PLACE>{_STREET}{_HOUSE}(?<!\D[12][09]\d\d){_FLAT})(?=[,;)]|\.\s|\.?$|\s[a-z(])",
        # Abroad, any words may stand by the number.
        rf"[^;\f\d]{{1,20}}?\s(?:in|ad?|al|alla)\s(?!{DATE}|\d{{1,4}}\s[a-z]{{4}})"
        rf"(?P<PLACE>(?:{_STREET}{_HOUSE}(?<!\D[12][09]\d\d)|\d{{1,3}}"
        rf"(?:\sbis)?,\s[a-z]{{3,9}}\s{_STREET}){_FLAT}{_POSTCODE})(?=[,;)]|\.\s|\.?$)",
        # A form's field.
        r"[^\s:]{3,12}(?:\s\w{2,12}){0,2}:\s(?P<PLACE>(?=[^\n\f;@]{3,60}\d)[A-Z][^\n\f;:(@]{3,70})(?=[\n\f;]"
        r"|$)",
    ),
)
# Addresses that are told by a number in them, and the pattern of what comes before that number.
_NUMBERED = re.compile(
    rf"\d(?<![\w./-].)(?:\d{{0,3}}[A-Za-z]?,?\s(?:{_ENGLISH}|(?=(?i:rue|avenue|boulevard|chemin)\s)\w+)"
    rf"|(?P<postcode>\d{{4}}\s(?P<town>{TOWN}){PROVINCE}))"
)
_GERMAN_WAY = re.compile(rf"(?:tra(?:ss|ß)e|str\.|weg|gasse|latz|llee|traat){_HOUSE}{_POSTCODE}")
_GERMAN_NAME = re.compile(r"\b[A-ZÄÖÜ][\w-]{1,40}(?:\s[SGP]|er\s)?$")
_BEFORE_POSTCODE = re.compile(r"(?:[\n\f(]|[,:-]\s|\b(?i:c\.?a\.?p\.?|in)\s)$")
_BEFORE_WAY = re.compile(
    rf"\b(?:(?:[IVX]{{1,3}}|\d[aª°])\s(?=(?i:trav))|(?:{NUMBER_SIGN}|civico\s)\d{{1,4}}(?:/\w)?\s(?:di|della"
    r"|del)\s)"
)


def find_by_number(text: str) -> Iterator[Finding]:
    """Foreign addresses, and a postcode with its town."""
    for found in _NUMBERED.finditer(text):
        start = found.start()
        if not found["postcode"] or (
            _BEFORE_POSTCODE.search(text, max(0, start - 8), start) and _opens_with_town(found["town"])
        ):
            yield Finding(*found.span(), EntityKind.PLACE)
    for way in _GERMAN_WAY.finditer(text):
        if name := _GERMAN_NAME.search(text, max(0, way.start() - 44), way.start()):
            yield Finding(name.start(), way.end(), EntityKind.PLACE)


def with_number_before(text: str, address: Finding) -> Finding:
    """ "II Traversa Nucci" and "n. 15 di via Roma"."""
    for lead in _BEFORE_WAY.finditer(text, max(0, address.start - 24), address.start + 4):
        if lead.end() == address.start:
            return address._replace(start=lead.start())
    return address


def _opens_with_town(name: str) -> bool:
    words = name.split()
    return any(key_of("".join(words[:size])) in lexicon().places for size in range(1, len(words) + 1))
