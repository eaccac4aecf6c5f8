"""Every regular expression in the package, and the texts that would make each one backtrack."""

import ast
import gc
import importlib
import re
import string
import sys
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import titolario
from benchmarks.growth.timing import Work

_PACKAGE = Path(titolario.__file__).parent
_ANCHORED = {"match", "fullmatch"}
_CALLS = _ANCHORED | {"search", "sub", "subn", "split", "findall", "finditer"}
_CHARACTERS = " a1A.\n-,'_(/" + string.printable + "àÀ«»’°–"
_CLASSES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}
_CLASSES |= {f"NOT_{name}": escape.upper() for name, escape in _CLASSES.items()}
_UNBOUNDED = 1000
_parser: Any = importlib.import_module("re._parser")


@dataclass(frozen=True)
class Use:
    place: str
    pattern: re.Pattern[Any]
    call: str  # "match" and "fullmatch" try one position, "finditer" tries all

    @property
    def work(self) -> Work:
        call = getattr(self.pattern, self.call)

        def run(text: str) -> None:
            found = call(text.encode() if isinstance(self.pattern.pattern, bytes) else text)
            if self.call == "finditer":
                deque(found, 0)

        return run


def record_patterns() -> dict[re.Pattern[Any], str]:
    """Imports the whole package. The result grows with each pattern that its code compiles from now on."""
    places: dict[re.Pattern[Any], str] = {}
    compile_pattern = vars(re)["_compile"]

    def recording(source: Any, flags: int) -> Any:
        pattern, caller = compile_pattern(source, flags), sys._getframe(2)
        if pattern not in places and caller.f_code.co_filename.startswith(str(_PACKAGE)):
            call = sys._getframe(1).f_code.co_name
            places[pattern] = (
                f"{Path(caller.f_code.co_filename).relative_to(_PACKAGE)}:{caller.f_lineno} {call}"
            )
        return pattern

    vars(re)["_compile"] = recording
    for path in _PACKAGE.rglob("*.py"):
        if path.stem != "__main__":
            with suppress(ImportError):  # of an extra
                parts = path.relative_to(_PACKAGE.parent).with_suffix("").parts
                importlib.import_module(".".join(parts).removesuffix(".__init__"))
    for value in gc.get_objects():  # those that wait for their first use
        if type(value).__name__ == "Shapes":
            _ = value.patterns
        elif isinstance(value, FunctionType) and value.__qualname__ == "lazy.<locals>.<lambda>":
            value()
    return places


def uses(recorded: dict[re.Pattern[Any], str]) -> Iterator[Use]:
    """The recorded patterns, and those that stand as literals in calls that never ran."""
    places, calls = dict(recorded), defaultdict(set)
    for path in _PACKAGE.rglob("*.py"):
        file = path.relative_to(_PACKAGE)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Attribute(ast.Name("re"), call), [ast.Constant(str(source)), *_]):
                    if call in {*_CALLS, "compile"} and all(known.pattern != source for known in places):
                        places[re.compile(source)] = f"{file}:{node.lineno} {call}"
                case ast.Attribute(ast.Name(name) | ast.Attribute(_, name), call) if call in _CALLS:
                    calls[str(file) if name.startswith("_") else "", name].add(call)
    names = {
        id(value): name
        for module in list(sys.modules.values())
        if getattr(module, "__name__", "").startswith("titolario.")
        for name, value in vars(module).items()
    }
    for pattern, entry in places.items():
        place, call = entry.split()
        name = names.get(id(pattern), "")
        called = calls[place.split(":")[0] if name.startswith("_") else "", name] or {call}
        yield Use(f"{place} {name}".strip(), pattern, min(called) if called <= _ANCHORED else "finditer")


def pumps(pattern: re.Pattern[Any]) -> set[tuple[str, str]]:
    """For each unbounded repetition: a text that leads to it, and one to repeat, alone and with that lead."""
    found = set(_repetitions(_parser.parse(pattern.pattern, pattern.flags), ""))
    return found | {("", lead + body) for lead, body in found} | {("", f"{a}{b} ") for a, b in found}


def _repetitions(nodes: Any, lead: str) -> Iterator[tuple[str, str]]:
    for operator, argument in nodes:
        if operator.name.endswith("REPEAT") and argument[1] >= _UNBOUNDED:
            yield from ((lead, body) for body in _samples(argument[2]) if body)
        for inner in _parts(operator.name, argument):
            yield from _repetitions(inner, lead)
        lead += _samples([(operator, argument)])[0]


def _parts(operator: str, argument: Any) -> list[Any]:
    if operator.endswith("REPEAT") or operator in ("SUBPATTERN", "ASSERT", "ASSERT_NOT"):
        return [argument[-1]]
    return argument[1] if operator == "BRANCH" else [argument] if operator == "ATOMIC_GROUP" else []


def _samples(nodes: Any) -> list[str]:
    """A few texts that the nodes match, the plainest first."""
    texts = [""]
    for operator, argument in nodes:
        name = operator.name
        if name == "LITERAL":
            choices = [chr(argument)]
        elif name in ("IN", "ANY", "NOT_LITERAL"):
            choices = _members(tuple(argument) if name == "IN" else ())
        elif name.startswith("ASSERT"):
            continue
        else:
            choices = [text for inner in _parts(name, argument) for text in _samples(inner)] or [""]
        if name.endswith("REPEAT"):
            choices = [choices[0] * argument[0], *(text * max(argument[0], 1) for text in choices)]
        texts = [text + choices[0] for text in texts] + [texts[0] + choice for choice in choices[1:]]
        texts = list(dict.fromkeys(texts))[:6]
    return texts


@cache
def _members(items: tuple[Any, ...]) -> list[str]:
    spellings = {
        "NEGATE": lambda _: "^",
        "LITERAL": lambda code: re.escape(chr(code)),
        "RANGE": lambda ends: "-".join(re.escape(chr(code)) for code in ends),
        "CATEGORY": lambda category: _CLASSES[category.name.removeprefix("CATEGORY_")],
    }
    members = "".join(spellings[operator.name](argument) for operator, argument in items)
    return list(dict.fromkeys(re.findall(f"[{members}]" if members else ".", _CHARACTERS)))[:5] or ["\0"]
