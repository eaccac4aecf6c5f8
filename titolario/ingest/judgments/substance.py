"""Which paragraphs say what a case is about."""

import re
from itertools import islice

from titolario.ingest.anonymise.tags import TAG
from titolario.model.folding import fold
from titolario.model.judgments import ElementKind, JudgmentPart

_FEWEST_WORDS = 9
_LONGEST_FORMULA = 650
_WORD = re.compile(r"[a-z]{2,}")
# Each under a word that it must hold, which is far quicker to look for.
_FORMULAE = {
    # Costs.
    "spese": r"spese[^.;]{0,120}?(?:seguono|segue (?:il criterio|la soccombenza)|in dispositivo"
    r"|vanno (?:\w+ )?(?:compensate|poste)|(?:possono|devono) essere (?:\w+ )?compensate)"
    r"|nulla (?:\w+ ){0,3}(?:per le|sulle|in ordine alle|quanto alle) spese"
    r"|non (?:vi )?e'? luogo a provvedere sulle spese|con compensazione delle spese"
    r"|(?:segue|consegue)[^.;]{0,60}?la condanna[^.;]{0,80}?spese",
    "i per ": r"(?:motivi|ragioni) per (?:la )?(?:compensa|disporre)",
    "contributo": r"(?:da|dare|darsi) atto[^;]{0,200}?contributo unificato"
    r"|ulteriore importo a titolo di contributo",
    "ammende": r"somma[^.;]{0,60}?cassa delle ammende",
    # Procedure.
    "deposit": r"(?:ha|hanno) (?:\w+ )?depositato (?:\w+ )?memori|ha riservato il deposito",
    "controricorso": r"resist(?:e|ono|ito)[^.;]{0,60}?con controricorso",
    "intimat": r"(?:e|sono)'? rimast[oaie] intimat",
    "in decisione": r"(?:e'? stat[ao]|veniva) (?:trattenut|post|assunt|introitat)[ao] in decisione",
    "per cassazione": r"(?:propo(?:ne|neva|sto)|ricorre) (?:ricorso )?per cassazione[^.;]{0,100}?motiv[oi]\b",
    "diffusione": r"in caso di diffusione del presente",
    "eseguita": r"sia eseguita dall'autorita'? amministrativa",
    "deciso": r"^cosi'? deciso",
}
_PATTERNS = {word: re.compile(formula) for word, formula in _FORMULAE.items()}


def is_substantive(text: str, kind: ElementKind, part: JudgmentPart) -> bool:
    """False for headings, parties, footers, the ruling, short lines and formulae of costs and procedure."""
    if kind != ElementKind.TEXT or part not in (JudgmentPart.FACTS, JudgmentPart.REASONS):
        return False
    if len(text) > _LONGEST_FORMULA:
        return True
    words = fold(TAG.sub("", text))
    if len(list(islice(_WORD.finditer(words), _FEWEST_WORDS))) < _FEWEST_WORDS:
        return False
    return not any(word in words and pattern.search(words) for word, pattern in _PATTERNS.items())
