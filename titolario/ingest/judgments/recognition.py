"""Tells a court's decision from a law or a headnote, quickly."""

import re

from titolario.ingest.judgments.excerpts import tells_of_people
from titolario.model.folding import fold

_HEAD = 20_000
_TAIL = 3_000
_DECISION = r"(?:sentenza|ordinanza|decreto|decisione|dispositivo)"
_ROLE = (
    r"(?:(?:contro)?ricorrent|resistent|intimat|appell(?:ant|at)|attor|attric|convenut|opponent|oppost)[oaie]"
)

# Each sign is tried only where its literal occurs. Laws talk about judgments, so a sign is a wording that a
# court uses of itself, in the first person or the past tense. It takes a weight of two.
_SIGNS = tuple(
    (literal, re.compile(pattern), weight)
    for literal, pattern, weight in (
        ("num", r"(?:civile|penale) +(?:ord|sent|decr)\. +sez", 2),
        (
            "ha ",
            r"ha +(?:pronun[cz]iato|emesso|reso)[^.]{0,80}? +l?[ai]l? +(?:seguente"
            rf"|presente):? +{_DECISION}",
            2,
        ),
        ("q.m", r"\bp\.q\.m\b", 2),
        ("q. m", r"\bp\. q\. m\b", 2),
        ("pqm", r"\bpqm\b", 2),
        ("reg.", r"reg\. ?(?:ric|prov\. ?coll)\.(?<=\d{4}.{8})|/\d{4} ?reg\. ?prov\.", 2),
        ("deciso", r"cosi'? +deciso +(?:in|a|il|nella)\b", 2),
        ("-", rf"(?:^|  |[;.,)] )- ?{_ROLE}(?: +\w+)? ?-(?: |$)", 2),
        (
            "difes",
            r"(?:rappr\w{0,12}\.?|assistit[oaie]) +e +difes[oaie],? +(?:da|per|come|giusta|in|anche|ex|ope)",
            1,
        ),
        ("difes", r"difes[oaie] +da(?:ll'|gli +)avv(?:\.|ocat[oi] +(?!d[ei]|generale))", 1),
        ("domiciliat", r"elett\w{0,12}\.?(?:te)? +domiciliat[oaie]", 1),
        ("sul ricorso", r"sul +ricorso[^;]{0,90}?proposto +da(?: |:)", 1),
        ("sul ricorso", r"sul +ricorso +(?:iscritto +al +n|numero +di +registro|n\. ?\d|\d)", 1),
        ("propost", r"proposto +da:", 1),
        ("promoss", r"promoss[oa] +da:", 1),
        ("promossa", r"\b(?:sentenza|ordinanza) +nella +causa +(?:\w+ +){0,4}promossa +da", 1),
        ("nella causa", r"nella +causa[^.;]{0,60}?(?:iscritta +a|vertente|promossa +da|n\. ?r\.? ?g)", 1),
        ("avverso l", r"avverso +l(?:a +sentenza|'ordinanza) +(?:n\. ?\d|del +\d|della +corte|del +trib)", 1),
        ("udit", r"udit[aoi] +(?:la +relazione|il +(?:pubblico|difensore|relatore|p\.)|l'avv|gli +avv)", 1),
        ("popolo", r"in +nome +del +popolo +italiano(?! *[.,;\"»']| +e )", 1),
        ("popolo", r"italiano +(?:il +tribunale|la +corte|il +consiglio|il +giudice|tribunale|corte +d)", 1),
        ("p o p o l o", r"i n +n o m e", 2),
        ("r.g", r"\d{2} +r\.g\.|r\.g\.(?: ?n\.)? *\d+/\d\d", 1),
        ("contro", r"\b(?:avv\.|c\.f\.)[^§]{0,400}? contro\b", 1),
        ("nat", r"\bnat[oa] +(?:ad?:?|in) +[^\d]{2,40}\d{1,2}°?[./ -]\w{1,9}[./ -]\d{2}", 1),
        ("avv.", r"\bavv\.(?:t[oia])? *[a-z]", 1),
        ("sig", r"\b(?:il|la|del|dal|al|dalla|della|i|dei) +sigg?\.(?:r[ai])? ?[a-z]", 1),
        ("test", r"\b(?:il|la|dal|del|al) +teste\b|\bi +testi +escussi", 1),
        (
            "motivo",
            r"\b(?:con +il|col) +(?:primo|secondo|terzo|quarto|unico) +motivo|con +l'unico +motivo",
            2,
        ),
        (
            "fondat",
            r"\b(?:motivo|ricorso|appello|domanda|opposizione|gravame)"
            r" +(?:non +)?e'? +(?:\w+ +)?(?:in)?fondat",
            1,
        ),
        (
            " va",
            r"\b(?:ricorso|appello|domanda|opposizione) +va +(?:\w+ +)?(?:rigettat|respint|accolt)"
            r"|\bva +condannat[oa] +a",
            1,
        ),
        ("soccombenza", r"\bspese[^.]{0,60}? +seguono +la +soccombenza", 1),
        ("corte ", r"\bcorte +(?:territoriale|di +merito|distrettuale)", 1),
        ("cass.", r"\bcass\.,? +(?:civ|pen|sez|ss|n\. ?\d|\d)", 1),
        (
            "ricorrente",
            r"\b(?:il|la) +ricorrente +(?:lamenta|deduce|denuncia|impugna|si +duole|ha +(?:chiesto|dedotto))",
            1,
        ),
        ("va ", r"\b(?:conveniva|citava) +in +giudizio|\b(?:esponeva|deduceva|eccepiva) +(?:che|di|l)", 1),
        ("costitui", r"\bsi +costituiva(?:no)?\b|\bsi +e'? +costituit[oa] +in +giudizio +(?:il|l)", 1),
        (
            "ricorso",
            r"\bcon +(?:ricorso|atto +di +citazione|appello) +(?:\w+ +)?"
            r"(?:depositat|notificat)o +(?:il|in +data)",
            1,
        ),
        ("udienza del", r"\ball'udienza +del +\d[^.]{0,40}? +(?:causa|ricorso|parti)\b", 1),
        (
            "prim",
            r"\b(?:giudic[ei] +di +prime +cure|(?:il|dal|del) +primo +giudice +(?:ha|aveva)|primi +giudici)",
            1,
        ),
        (
            "appellante",
            r"\b(?:odiern[oa] +appellante|l'appellante +(?:lamenta|deduce|censura|sostiene|ha))",
            1,
        ),
        ("odiern", r"\bodiern[oaie] +(?:attor|attric|convenut|imputat|appellat)", 1),
        (
            "collegio",
            r"\b(?:(?:ritiene|osserva|rileva) +il +collegio|il +collegio +(?:ritiene +che|osserva))",
            1,
        ),
        ("in epigrafe", r"\bin +epigrafe", 1),
        ("ricorrente:", r"\bricorrente: ", 1),
    )
)
_HEADERS = re.compile(
    r"FATT[OI] DI CAUSA|(?:RAGIONI|MOTIVI) DELLA DECISIONE|SVOLGIMENTO DEL PROCESSO(?!\w)|FATTO [Ee] DIRITTO"
    r"|RITENUTO IN FATTO|CONSIDERATO IN DIRITTO|\n(?:Fatti di causa|Svolgimento del processo"
    r"|Motivi della decisione"
    r"|Ragioni della decisione|Ritenuto in fatto|Considerato in diritto|SENTENZA|ORDINANZA)(?=\s{0,3}\n)"
    r"|\. (?:Svolgimento del processo|Motivi della decisione|Considerato in diritto|Fatti di causa)\b"
)
# A court's name that opens a line near the top, and the kind of decision as a heading after it.
_COURT = re.compile(
    r"(?im)^\W{0,3}(?:(?:il|la|ufficio del) )?(?:tribunale|pretura|giudice di pace|cass\. (?:civ|pen)"
    r"|corte (?:d['’]|di )?(?:appello|assise)|corte (?:suprema )?di (?:cassazione|giustizia tributaria)"
    r"|corte dei conti|corte costituzionale|commissione tributaria|t\.?a\.?r\b"
    r"|consiglio (?:di stato|di giustizia|nazionale forense))(?! - (?!sez))"
)
_KIND = re.compile(
    r"\b(?:SENTENZA|ORDINANZA|DECRETO|Sentenza|Ordinanza)\b"
    r"|[,;] (?:sentenza|ordinanza|decreto|sent\.|ord\.) (?:\d|n\.|del \d|ex )"
)
_OPENING = 300
_FISCAL_CODE = re.compile(r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]")


def is_judgment(text: str) -> bool:
    """Whether the text is laid out as a decision, or is an excerpt of one that names people."""
    if len(text) > _HEAD + _TAIL:
        text = f"{text[:_HEAD]}\n{text[-_TAIL:]}"
    folded = fold(text)
    weight = sum(weight for literal, sign, weight in _SIGNS if literal in folded and sign.search(folded))
    if court := _COURT.search(text, 0, _OPENING):
        weight += 1 + bool(_KIND.search(text, court.end(), court.end() + _OPENING // 2))
    if weight > 1:
        return True
    headers = set(_HEADERS.findall(text))
    weight += len(headers) + bool((weight or headers) and _FISCAL_CODE.search(text))
    return weight > 1 or tells_of_people(text, folded)
