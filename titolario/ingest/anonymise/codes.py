"""Codes that identify someone: tax codes, accounts, papers, plates, phones and parcels of land.

A code is hidden by its shape or by the words before it. Its check digit is not asked for, since typists and
OCR break it and what is left still identifies.
"""

import re
import string
from collections.abc import Iterator

from titolario.ingest.anonymise.reading import key_of
from titolario.ingest.anonymise.shapes import DATE, NUMBER_SIGN, Shapes, named_groups
from titolario.ingest.anonymise.tags import EntityKind, Finding

_DIGIT = r"[\dLMNPQRSTUVOIZB]"  # with the letters of omocodia, and those that OCR mistakes for digits
_FISCAL_CODE = re.compile(
    rf"\b(?:[A-Z0158][\s.-]?){{6}}(?:{_DIGIT}\s?){{2}}-?[A-Z058]\s?(?:{_DIGIT}\s?){{2}}[.-]?[A-Z0-9]\s?"
    rf"(?:{_DIGIT}\s?){{3}}[.-]?[A-Z0-9]\b",
    re.IGNORECASE,
)
_CODE_ALPHABETS = [
    {"L": string.ascii_uppercase, "D": string.digits + "LMNPQRSTUV", "M": "ABCDEHLMPRST"}[place]
    for place in "LLLLLLDDMDDLDDDL"
]
_ALL_LETTERS = re.compile(r"[A-Z](?<!\w.)[A-Z\d]{15}\b")  # omocodia can replace every digit
# Codes are sought by shape only around three digits or more. The margin is less than the gap.
_NUMERALS, _MARGIN = re.compile(r"\d(?:\D{0,21}+\d){2,}+"), 20
_BY_SHAPE = tuple(
    map(
        re.compile,
        (
            # Any long mix of letters and digits that starts as a codice fiscale does.
            r"\b(?=\w{8})(?P<ID>[A-Z]{6}\d\d[A-Z\d]{0,6}\s(?=[A-Z]{0,6}\d)[A-Z\d]{2,9}\b"
            r"|(?=\w{14})(?=[^\W\d]{2}|.[^\W\d]{3})(?=(?:\w{0,9}?\d){4})[^\W_]{14,18}\b(?<!\d{5}))",
            r"(?P<ID>[A-Z1l](?<!\w.)(?:(?<=[I1l])T\s?[\dOIl]{2}\s?[A-Z\d](?:[\s-]?[A-Za-z\d]){22}"
            r"|(?<=[A-Z])[A-Z]\d\d(?:\s?[A-Z\d]{4}){3,7}(?:\s?\d{1,3})?))\b(?<!\D{8})",
            r"(?=[\d+A-Z])(?<![\w/])(?<!\d[.,])(?<!ADS\s)(?P<ID>(?:IT\s?)?\d{11}|3\d\d[\s./-]?\d{3}\s?\d{3,4}"
            r"|3\d\d[\s-](?:[\s.-]?\d){7}|3\d\d\.\d{2,3}\.\d\d\.\d{2,3}"
            r"|0\d{1,3}[\s./-](?:\d{6,8}|\d{3,4}[\s.]\d{3,4}(?<!\.000)|\d\d[\s.]\d\d[\s.]\d{2,3}"
            r"(?:[\s.]\d\d)?)|0\d{8,9}|(?:\+\s?\d\d|0039|00[1-9]\d(?=\s))(?:[\s./-]?\d){8,11}"
            r"|(?:\d{4}[\s-]){3}\d{4}|(?!RV|RG)[A-Z]{2}(?:\d{7}|\d{5}[A-Z]{2})"
            r"|[A-HJ-NPR-TV-Z]{2}[\s-]?\d{3}[\s-]?[A-HJ-NPR-TV-Z]{2})(?![\w/]|[.,]\d)",
        ),
    )
)

# So long a number is someone's, unless the words before it say otherwise. Longer ones are tax notices.
_LONG_NUMBER = re.compile(
    r"(?=[\dA-Z])(?<![\w/.:,-])(?!\d{17})(?:(?:\d{1,4}[/-])?[A-Z]{0,3}\d{8}(?:\d|(?<=[A-Z]\d{8}))\w{0,20}"
    r"|(?=\w{0,9}\d)[^\W_]{26,64}|\d{4}[\d\s]{0,4}-?(?:[*xX]{2,6}[\s-]?){1,3}\d{4}|(?<=n\.\s)\d{7,8})(?![\w/]"
    r"|[.,:]\d)"
)
_LEAD = rf"[\s.:,(-]{{0,4}}{NUMBER_SIGN}?[\s:]{{0,2}}"
_CODE = (
    r"(?:[A-Z]{1,6}[\s/-]?){0,2}[A-Za-z]{0,8}\d[^\W_]{0,30}(?:[\s/.-]"
    r"(?=[A-Z]{0,6}\d)[A-Z\d]{1,16}\b){0,6}(?:[ /-](?!E\b|[AI]L?\s|D[AI]\s|IN\s)[A-Z]{1,3}\b(?![.']\w"
    r"|\.\s?[a-z\d]))?"
)
_PHONE = r"(?:\(?\+\s?\d\d\)?\s?)?\(?\d{2,4}\)?(?:[\s./-]{0,3}\d){5,10}"
# These are followed by nothing but their code.
_LABELS = (
    r"c\.?\s?f|cod(?:ice|\.)?\s?fisc(?:ale)?|p(?:artita|art)?\.?\s?i\.?v\.?a|p\.\s?i|iban|c\.?u\.?i"
    r"|targ(?:a|at[oaie]|he)|tg|telaio|passaporto|patente(?:\sdi\sguida)?|matricola|polizza|c/c|imei"
    r"|carta\sd(?:i\s|'\s?)identit\w'?|documento\sd(?:i\s|'\s?)identit\w'?|tessera(?:\ssanitaria)?"
    r"|permesso\sdi\ssoggiorno|vestanet|pod|pdr|cartella\sclinica|pos(?:\.|izione)\s(?:inps|inail"
    r"|assicurativa)|conto(?:\scorrente)?(?:\sbancario|\spostale)?(?=\sn)|libretto(?:\sbancario"
    r"|\spostale)?(?=\sn)"
)
# These can be someone's, and a few words may part them from their code.
_BELONGINGS = (
    r"cont[oi]|c/c|c\.c\.[bp]|c\.c(?<=[ls]\sc\.c)(?=\.\s(?:n\.\s)?\d{3})|libretto|deposito|dossier|rapporto"
    r"|mutuo|finanziamento|prestito|carta|bancomat|postepay|assegn[oi]|cambiale|buono|polizz[ae]|sinistro"
    r"|pension\w{1,7}|posizione|iscrizione|previdenziale|tesser\w{1,3}|badge|matr(?:icola)?|patente"
    r"|passaporto|document[oi]|c\.\s?i|ci(?=\sn)|cie|permesso|visto(?=\s[dn])|porto\sd'armi|licenza|utenz[ae]"
    r"|sim|iccid|imei|contatore|targ\w{1,3}|tg|telaio|immatricolat[oa]|contrassegno|cod(?:ice)?(?!\s\d{5}\b)"
    r"|identificativo|id|rea|ndg|seriale?|cliente|abbonamento|referto|ricovero|prestazione|attestato|trattore"
    r"|rimorchio|ciclomotore|motociclo|imbarcazione|nosologico|cartella\s(?:clinica|sanitaria)|certificato"
    r"|tel(?:efon\w{1,4})?|cell(?:ular[ei])?|whatsapp|ssn|nie|cartellino|scooter|moto(?:veicolo)?"
)
# What follows these is no one's code.
_IMPERSONAL = (
    r"(?i:euro?|lire|importo|somma|saldo|valore|totale|complessiv\w|pari|artt?|articol[oi]|legge|l|d|dlgs|dpr"
    r"|decreto|cass|sentenz\w|sent|ordinanza|ord|ricorso|causa|procedimento|ruolo|r|rg|reg|rv|prot|protocollo"
    r"|rep|racc|avvis\w|cartell\w|fattur\w|nota|delibera|circolare|cig|cup|cer|cpv|nc|ateco|tributo|doganale"
    r"|ads|uni|iso|civile|penale|procedura|mq|ann[oi]|postale(?<=avviamento\spostale))\b"
)
_OFFICIAL = re.compile(
    rf"\b(?:{_IMPERSONAL}|(?i:att[oi]|accertament|intimazion|ingiunzion|iscrizione\sipotecaria|provvediment"
    r"|verbal|raccomandat|sollecit|pagament|rimborso|diniego|registro|celex|£|€))"
)
_BETWEEN = rf"(?:[\s.:,(#°'\"«“-]{{1,4}}(?!{_IMPERSONAL})[^\W\d]{{1,15}}\b){{0,6}}?[\s.:,(#°º\"«“-]{{1,4}}"
_NO_CODE = (
    rf"{DATE}(?![./-]\d)|ADS|{_IMPERSONAL}|(?:[A-Z]{{1,6}}\s){{0,2}}(?:\d{{1,3}}(?:\.\d{{3}})+(?![.-]?\d)"
    r"|\d+,\d\d\b|\d{1,6}\s?[/-]\s?(?:(?:19|20)\d\d|\d\d(?<!\d{6}/..))\b(?![./-]\d)|\d+\s(?i:del\s\d|euro"
    r"|lire|€))"
)
_IS_LONG = (
    r"(?=(?:[A-Za-z /.-]{0,4}\d){5}|(?=\S{0,5}[A-Z])(?=(?:[A-Z]{0,3}\d){2})[A-Z\d]{6}|[A-Z]{1,3}\s\d{3})"
)

_NUMBERS = (
    rf"\.?\s?:?\s?{NUMBER_SIGN}?\d{{1,5}}(?:\s\d{{1,3}}\b|/\w{{1,3}}|[a-z]\b)?(?:(?:,\s?|\se\s"
    r"|\s?-\s?)\d{1,5}\b){0,20}"
)
_PARCEL = r"(?:particell[ae]|p\.\s?ll[ae]|part|mappal[ei]|mapp|map|p\.\s?(?:ed|f)|subaltern[oi])"
_SHEET = r"(?:foglio|fogl?|fgl?|f°?)"
_PARCELS = (
    rf"(?P<ID>(?i:(?:partita{_NUMBERS},?\s)?(?:{_SHEET}(?:\sdi\smappa)?{_NUMBERS}[\s.,;-]{{1,3}}"
    rf"(?:(?:con\s(?:l[ae]|i|il)|all[ae]|a[il]|e)\s)?(?:{_PARCEL}|numer[oi]|nn?)|(?!part\b"
    rf"|map\b){_PARCEL}){_NUMBERS}(?:[\s.,-]{{1,3}}(?:(?:e|del|al|in)\s)?(?:subb?|foglio|fgl?|p\.\s?t"
    rf"|{_PARCEL}){_NUMBERS}){{0,8}}))"
)

SHAPES = (
    Shapes(
        rf"(?:{_LABELS})(?![a-z])",
        rf"{{cue}}{_LEAD}(?!ADS|{DATE})(?=[\w\s/.-]{{5}})(?!\d{{1,4}}(?![\w\s/-])"
        rf"|\d{{1,4}}\s[a-z])(?P<ID>{_CODE})",
    ),
    Shapes(
        rf"(?:{_BELONGINGS})\b",
        rf"{{cue}}{_BETWEEN}(?!{_NO_CODE}){_IS_LONG}(?P<ID>{_CODE})"
        rf"(?:(?:,|\se)\s{NUMBER_SIGN}?(?!{_NO_CODE}){_IS_LONG}(?P<ID_2>{_CODE}))?",
    ),
    Shapes(
        r"(?:tel(?:efon[oi]|efonic[oa]|efax)?|fax|cell(?:ulare)?|utenz[ae](?:\smobile)?|recapito)",
        rf"{{cue}}{_LEAD}(?!{DATE}(?![./-]\d))(?P<ID>{_PHONE})",
    ),
    Shapes(
        r"ip\b",
        r"IP(?:v\d)?:?\s(?:n\.\s)?(?P<ID>\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{1,4}(?::[\da-f]{0,4}){2,7})\b",
    ),
    Shapes(rf"(?:partita|{_SHEET}|{_PARCEL})[\s.:\d]", _PARCELS),
)


def find_codes_by_shape(text: str) -> Iterator[Finding]:
    yield from (
        Finding(*code.span(), EntityKind.ID) for code in _ALL_LETTERS.finditer(text) if _is_fiscal(code[0])
    )
    for numerals in _NUMERALS.finditer(text):
        start, end = max(0, numerals.start() - _MARGIN), numerals.end() + _MARGIN
        for shape in _BY_SHAPE:
            for match in shape.finditer(text, start, end):
                yield from named_groups(match)
        for number in _LONG_NUMBER.finditer(text, start, end):
            if not _OFFICIAL.search(
                text, max(0, min(number.start(), numerals.start() + 3) - 60), number.start()
            ):
                yield Finding(*number.span(), EntityKind.ID)
        while code := _FISCAL_CODE.search(text, start, end):
            if _is_fiscal(code[0]):
                yield Finding(*code.span(), EntityKind.ID)
            start = code.start() + 1


def _is_fiscal(spelling: str) -> bool:
    """ "Legge 11 marzo 1953" comes near one by chance, so few faults are let pass."""
    code = key_of(spelling).upper()
    faults = sum(character not in allowed for character, allowed in zip(code, _CODE_ALPHABETS, strict=False))
    if sum(map(str.isdigit, code)) < 4:
        return faults == 0 and spelling.isalnum()
    return faults <= (2 if spelling.isalnum() or sum(map(str.islower, spelling)) < 3 else 0)
