"""The named queries: one .cypher file for each question.

A file runs as it stands, pasted into Neo4j Browser. Its opening comment says what it answers, and its first
WITH clause holds one example value a line; the catalogue swaps those, and the final LIMIT, for parameters.
A line `// as_of, in_force: l` adds those parameters, and stands where they narrow the document `l`.
"""

import datetime
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from titolario.errors import UsageError
from titolario.ingest.dates import day

_PARAMETER = re.compile(
    r"^  (?P<value>'[^'\n]*'|\d+) AS (?P<name>\w+)(?P<comma>,?) +// (?P<meaning>.*)$", re.M
)
_LIMIT = re.compile(r"LIMIT (\d+|\$limit)\s*\Z")
_TIME = re.compile(r"^// (?P<names>as_of(?:, in_force)?): (?P<document>\w+)$", re.M)
_SWITCH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}


@dataclass(frozen=True)
class Parameter:
    name: str
    meaning: str
    default: int | str | None  # None: required

    def parse(self, value: Any) -> int | str | datetime.date:
        if self.name == "as_of":
            return day(value) or ""
        if isinstance(self.default, bool):
            if (switch := _SWITCH.get(str(value).strip().lower())) is None:
                raise UsageError(f"{self.name} must be true or false, not {value!r}")
            return switch
        if not isinstance(self.default, int):
            return str(value)
        if not re.fullmatch(r"[0-9]{1,9}", str(value).strip()):
            raise UsageError(f"{self.name} must be a whole number, not {value!r}")
        return int(value)


_TIME_PARAMETERS = {
    "as_of": Parameter("as_of", "only what existed on this day", ""),
    "in_force": Parameter("in_force", "leave out what is repealed, today or on `as_of`", False),
}


@dataclass(frozen=True)
class Query:
    name: str
    summary: str
    parameters: tuple[Parameter, ...]
    cypher: str
    columns: tuple[str, ...]

    def bind(self, arguments: dict[str, Any]) -> dict[str, Any]:
        names = [parameter.name for parameter in self.parameters]
        if unknown := arguments.keys() - set(names):
            raise UsageError(f"{self.name} has no parameter {min(unknown)!r}: it takes {', '.join(names)}")
        values = {}
        for parameter in self.parameters:
            value = parameter.default if arguments.get(parameter.name) is None else arguments[parameter.name]
            if value is None:
                raise UsageError(f"{self.name} needs {parameter.name}=…: {parameter.meaning}")
            values[parameter.name] = parameter.parse(value)
        return values

    def statement(self, limit: int, condition: Callable[[str], str] | None) -> str:
        """The query up to its rows, as variables named `columns`.

        `condition` gives the predicate that a document must meet, from the name of its variable.
        """
        cypher = _LIMIT.sub("", self.cypher).replace("\nRETURN ", "\nWITH ")
        if condition:
            cypher = _TIME.sub(lambda line: f"WITH * WHERE {condition(line['document'])}", cypher)
        return f"{cypher}LIMIT {limit}" if limit else cypher


@cache
def catalogue() -> dict[str, Query]:
    sources = {
        file.name.removesuffix(".cypher"): file
        for file in files(__name__).iterdir()
        if file.name.endswith(".cypher")
    }
    return {name: _parse(name, sources[name].read_text(encoding="utf-8")) for name in sorted(sources)}


def find(name: str) -> Query:
    if query := catalogue().get(name.lower().replace("_", "-")):
        return query
    raise UsageError(f"there is no query {name!r}: choose from {', '.join(catalogue())}")


def _parse(name: str, source: str) -> Query:
    parameters = []
    for found in _PARAMETER.finditer(source):
        value = found["value"]
        # A number is a default, and so is an empty text; any other text is only an example.
        default = int(value) if value.isdigit() else "" if value == "''" else None
        parameters.append(Parameter(found["name"], found["meaning"], default))
    if time := _TIME.search(source):
        parameters += map(_TIME_PARAMETERS.__getitem__, time["names"].split(", "))
    [limit] = _LIMIT.findall(source)
    parameters.append(Parameter("limit", "the most rows to return; 0 for all", int(limit)))
    cypher = _LIMIT.sub("LIMIT $limit", _PARAMETER.sub(r"  $\g<name> AS \g<name>\g<comma>", source))
    returned = source.partition("\nRETURN ")[2].partition("\nORDER BY")[0]
    columns = tuple(re.findall(r"\b(\w+)(?:,\s|$)", re.sub(r"\([^()]*\)", "", returned)))
    return Query(name, source.partition("\n")[0].removeprefix("// "), tuple(parameters), cypher, columns)
