"""The amendments and repeals that an Akoma Ntoso act declares in its metadata."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace

from lxml.etree import _Element

from titolario.ingest.laws.assembly import Change, Draft, dated_changes, reference
from titolario.ingest.laws.xml import attribute, find_all
from titolario.model.documents import LinkKind, Target
from titolario.model.identifiers import article_key

_ACTION = re.compile(
    r"\b(?:l'|la )(abrogazione|soppressione|modifica|introduzione|sostituzione|conversione)\b"
)
_WHOLE_ACT = re.compile(r" dell'intero provvedimento")
_WHOLE_UNIT = re.compile(r" (?:dell'|degli |del |dei |della |delle )(?:art|[Aa]llegat|comm|letter)")
_COMMI = re.compile(r"comm[ai] (\d[\w-]*(?:(?:, | e )\d[\w-]*)*)")
_LETTERS = re.compile(r"letter[ae] ([a-z][a-z-]*\)(?:(?:, | e )[a-z][a-z-]*\))*)")
_NEXT_CLAUSE = re.compile(r";|\(con l|\bl(?:'|a )(?:abrog|soppr|modif|introd|sostit)")
_LONGEST_OBJECT = 200
_MOST_ACTIONS = 500  # of one modification, where each is paired with every destination


def read_changes(act: _Element, articles: dict[_Element, Draft]) -> list[Change]:
    """Put each change on the article that makes it, and return those that belong to none.

    Passive modifications are other acts' doing, and are left out.
    """
    modifications = list(find_all(act, "meta/analysis/activeModifications/textualMod"))
    if not modifications:
        return []
    makers = {article_key(draft.number): draft for draft in articles.values()}
    for element, draft in articles.items():
        makers |= {
            part.get("eId"): draft for part in element.iter() if part.get("eId", "").strip("0123456789")
        }
    unplaced: list[Change] = []
    for modification in modifications:
        source = attribute(modification, "source", "href").replace("~", "#").rpartition("#")[2]
        maker = makers.get(source) or makers.get(article_key(source))
        prose = " ".join("".join(modification.itertext()).split())
        actions = _actions(prose)
        for destination in find_all(modification, "destination"):
            if target := reference(destination.get("href", "")):
                changes = _changes(modification.get("type", ""), actions, target)
                (maker.changes if maker else unplaced).extend(changes)
    return unplaced


def read_history(act: _Element) -> tuple[tuple[datetime.date, str], ...]:
    acts = {other.get("eId"): other.get("href", "") for other in find_all(act, "meta/references/passiveRef")}
    events = (
        (event.get("date"), event.get("source", "").lstrip("#"))
        for event in find_all(act, "meta/lifecycle/eventRef")
    )
    return dated_changes((date, acts[source]) for date, source in events if source in acts)


def _actions(prose: str) -> list[tuple[str, str]]:
    """Normattiva declares nearly every change an insertion, and tells the real ones in prose."""
    found = _ACTION.finditer(prose) if "ha disposto" in prose else ()
    told = ((it[1], _NEXT_CLAUSE.split(prose[it.end() : it.end() + _LONGEST_OBJECT])[0]) for it in found)
    return list(dict.fromkeys(told))[:_MOST_ACTIONS]


def _changes(declared: str, actions: list[tuple[str, str]], target: Target) -> Iterator[Change]:
    if not actions:
        yield LinkKind.REPEALS if declared == "repeal" else LinkKind.AMENDS, target
    for action, what in actions:
        removes = action in ("abrogazione", "soppressione")
        if action == "conversione":
            yield LinkKind.AMENDS if "con modificazioni" in what else LinkKind.CITES, Target(target.document)
        elif removes and _WHOLE_ACT.match(what):
            yield LinkKind.REPEALS, Target(target.document)
        elif removes and _WHOLE_UNIT.match(what) and (target.article or target.annex):
            for fragment in _fragments(what):
                yield LinkKind.REPEALS, replace(target, fragment=fragment)
        else:
            yield LinkKind.AMENDS, target


def _fragments(what: str) -> list[str]:
    """The parts of an article that "dei commi 2 e 3" names, or one empty fragment for the whole of it."""
    commi, letters = (
        [prefix + article_key(part) for part in re.split(", | e ", found[1])] if found else [""]
        for prefix, found in (("comma", _COMMI.search(what)), ("let", _LETTERS.search(what)))
    )
    return [f"{comma}-{letter}".strip("-") for comma in commi for letter in letters]
