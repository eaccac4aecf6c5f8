"""ECLI, the name of a court's decision."""

import re
from dataclasses import dataclass

from titolario.model.places import place_name

# The codes from TRIBSORV on are followed by a place.
_COURT_NAMES = {
    "CASS": "Corte di cassazione",
    "COST": "Corte costituzionale",
    "CDS": "Consiglio di Stato",
    "CGARS": "Consiglio di giustizia amministrativa per la Regione siciliana",
    "CONT": "Corte dei conti",
    "CTCIT": "Commissione tributaria centrale",
    "TSAP": "Tribunale superiore delle acque pubbliche",
    "TRIBSORV": "Tribunale di sorveglianza di",
    "TRIBMIN": "Tribunale per i minorenni di",
    "TRIB": "Tribunale di",
    "TRGA": "TRGA",
    "TAR": "TAR",
    "CAPP": "Corte d'appello di",
    "ASSAPP": "Corte d'assise d'appello di",
    "ASS": "Corte d'assise di",
    "GDP": "Giudice di pace di",
    "CTP": "Commissione tributaria provinciale di",
    "CTR": "Commissione tributaria regionale",
    "CGT1": "Corte di giustizia tributaria di primo grado di",
    "CGT2": "Corte di giustizia tributaria di secondo grado",
}
_ECLI = re.compile(r"ECLI:IT:([A-Z][A-Z0-9]*):(\d{4}):(\d{1,9})([A-Z0-9.-]*)")


@dataclass(frozen=True, slots=True)
class Ecli:
    """An Italian decision: `Ecli("CASS", 2020, 123, "CIV")` is `ECLI:IT:CASS:2020:123CIV`."""

    court: str
    year: int
    number: int
    suffix: str = ""  # the branch (CIV, PEN), the form (SENT) or the section (APP2), as each court has it

    @classmethod
    def parse(cls, text: str) -> "Ecli":
        found = _ECLI.fullmatch(text.strip().upper())
        if not found:
            raise ValueError(f"not an Italian ECLI: {text!r}")
        return cls(found[1], int(found[2]), int(found[3]), found[4])

    @property
    def court_name(self) -> str:
        for code, name in _COURT_NAMES.items():
            if self.court.startswith(code):
                return f"{name} {place_name(self.court.removeprefix(code))}".strip()
        return self.court

    def __str__(self) -> str:
        return f"ECLI:IT:{self.court}:{self.year:04}:{self.number}{self.suffix}"
