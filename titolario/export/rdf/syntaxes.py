"""Descriptions as Turtle, N-Triples and JSON-LD, a piece at a time.

JSON's way to quote a string is valid in all three.
"""

import datetime
import json
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import cache, lru_cache
from itertools import count
from json.encoder import encode_basestring as quoted
from typing import Any

from titolario.export.rdf.terms import PREFIXES, Description, Facts, Iri, Italian, Term, expanded

# How a syntax spells each type of value.
Spelling = dict[type, Callable[[Any], str]]


@lru_cache(maxsize=1 << 14)
def _decimal(value: float) -> str:
    digits = format(Decimal(repr(value)), "f")
    return digits if "." in digits else f"{digits}.0"


def _boolean(value: bool) -> str:
    return "true" if value else "false"


def _typed(pattern: str) -> Spelling:
    """`pattern` takes a lexical form and the name of an XML Schema type."""

    def spell(lexical: Callable[[Any], str], name: str) -> Callable[[Any], str]:
        return lru_cache(maxsize=1 << 14)(lambda value: pattern % (lexical(value), name))

    return {
        int: spell(str, "integer"),
        bool: spell(_boolean, "boolean"),
        float: spell(_decimal, "decimal"),
        datetime.date: spell(datetime.date.isoformat, "date"),
        datetime.datetime: spell(datetime.datetime.isoformat, "dateTime"),
    }


_TEXTS: Spelling = {Iri: "<%s>".__mod__, str: quoted, Italian: lambda text: f"{quoted(text)}@it"}


def turtle(descriptions: Iterable[Description]) -> Iterator[str]:
    def statements(facts: Facts, between: str, among: str) -> str:
        return between.join(
            [
                ("a " if predicate == "rdf:type" else f"{predicate} ")
                + (
                    among.join([spell[type(one)](one) for one in value])
                    if type(value) is list
                    else spell[type(value)](value)
                )
                for predicate, value in facts.items()
                if value is not None and value != []
            ]
        )

    spell: Spelling = _typed('"%s"^^xsd:%s') | _TEXTS | {Term: str, int: str, bool: _boolean, float: _decimal}
    spell[dict] = lambda facts: f"[ {statements(facts, ' ; ', ', ')} ]"
    yield from (f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in PREFIXES.items())
    for subject, facts in descriptions:
        yield f"\n<{subject}> " + statements(facts, " ;\n  ", ",\n    ") + " .\n"


def ntriples(descriptions: Iterable[Description]) -> Iterator[str]:
    def state(subject: str, facts: Facts) -> str:
        for name, value in facts.items():
            if (kind := type(value)) is list:
                start = f"{subject} {term(name)}"
                for one in value:
                    lines.append(f"{start} {spell[type(one)](one)} .\n")
            elif value is not None:
                lines.append(f"{subject} {term(name)} {spell[kind](value)} .\n")
        return subject

    lines: list[str] = []
    numbers = count(1)
    term = cache(lambda name: f"<{expanded(name)}>")
    spell: Spelling = _typed(f'"%s"^^<{PREFIXES["xsd"]}%s>') | _TEXTS | {Term: term}
    spell[dict] = lambda facts: state(f"_:b{next(numbers)}", facts)
    for subject, facts in descriptions:
        state(f"<{subject}>", facts)
        yield "".join(lines)
        lines.clear()


def jsonld(descriptions: Iterable[Description]) -> Iterator[str]:
    def members(facts: Facts) -> str:
        return ",".join(
            [
                f'"@type":{types(value)}'
                if predicate == "rdf:type"
                else f'"{predicate}":{spell[type(value)](value)}'
                for predicate, value in facts.items()
                if value is not None and value != []
            ]
        )

    def types(value: Term | list[Term]) -> str:
        return quoted(value) if isinstance(value, str) else json.dumps(value)

    spell: Spelling = _typed('{"@value":"%s","@type":"xsd:%s"}') | {
        Iri: '{{"@id":"{}"}}'.format,
        Term: '{{"@id":"{}"}}'.format,
        str: quoted,
        Italian: lambda text: f'{{"@value":{quoted(text)},"@language":"it"}}',
        int: str,
        bool: _boolean,
        dict: lambda facts: f"{{{members(facts)}}}",
        list: lambda values: f"[{','.join([spell[type(one)](one) for one in values])}]",
    }
    yield f'{{"@context":{json.dumps(PREFIXES)},\n"@graph":['
    for position, (subject, facts) in enumerate(descriptions):
        yield f'{"," if position else ""}\n{{"@id":"{subject}",{members(facts)}}}'
    yield "\n]}\n"
