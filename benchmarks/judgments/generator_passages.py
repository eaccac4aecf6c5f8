"""Short, hard passages, written apart from the generator's wordings. The truth is model-labelled.

In the templates, `[[…]]` is personal data, `<<…>>` must stay, and `{cf}` is a codice fiscale (`l`: in lower
case; `s`: spaced). `{aNS}` is person `a`, spelled by the letters that follow; `j`, `k` and `l` are the bench,
and `{jx}` is a party who shares a judge's surname. `[[a:…]]` is a name of person `a`, written out.
"""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.judgments.generator import Truth
from benchmarks.judgments.generator_identities import Person, invent_people
from benchmarks.judgments.generator_names import NAMES

_MARK = re.compile(r"(\{\w[\w/]*\}|\[\[.*?\]\]|<<.*?>>)", re.DOTALL)
_TEMPLATES = Path(__file__).with_suffix(".txt")
_PARTIES, _BENCH = "abcdefgh", "jkl"


def _spelled(person: Person, form: str, rng: random.Random) -> str:
    if form == "pec":
        return person.email(rng)
    given, surname = person.given, person.surname
    parts = {"N": given, "M": given.upper(), "n": given.lower(), "I": f"{given[0]}.", "/": "\n"}
    parts |= {"S": surname, "T": surname.upper(), "s": surname.lower(), "x": surname}
    return " ".join(parts[letter] for letter in form).replace(" \n ", "\n")


def _filled(template: str, split: str, rng: random.Random) -> tuple[str, list[Truth], list[str]]:
    cast = _PARTIES + _BENCH
    people = dict(zip(cast, invent_people(rng, NAMES[split], len(cast)), strict=True))
    text, truths, keep = "", [], []
    for position, piece in enumerate(_MARK.split(template)):
        kind = identity = ""
        if piece.startswith("<<"):
            keep.append(piece := piece[2:-2])
        elif re.match(r"\[\[[a-z]:", piece):
            kind, identity, piece = "PERSONA", piece[2], piece[4:-2]
        elif piece.startswith("[["):
            kind, piece = "DATA", piece[2:-2]
        elif piece.startswith("{cf"):
            code = people[rng.choice(_PARTIES)].code
            spaced = " ".join([code[:3], code[3:6], code[6:11], code[11:]])
            kind, piece = "ID", {"{cf}": code, "{cfl}": code.lower(), "{cfs}": spaced}[piece]
        elif position % 2:
            who, form = piece[1], piece[2:-1]
            piece = _spelled(people[who], form, rng)
            if who in _BENCH and form != "x":
                keep.append(piece)
            else:
                kind, identity = ("EMAIL", "") if form == "pec" else ("PERSONA", who)
        if kind:
            truths.append(Truth(len(text), len(text) + len(piece), kind, identity or piece))
        text += piece
    return text, truths, keep


def passages(
    split: str, rounds: int, file: Path = _TEMPLATES
) -> Iterator[tuple[str, list[Truth], list[str]]]:
    """Each passage's text, what must go and what must stay, with other names in each round."""
    templates = file.read_text(encoding="utf-8").strip().split("\n====\n")
    rng = random.Random(0)
    for template in templates * rounds:
        yield _filled(template, split, rng)
