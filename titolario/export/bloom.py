"""A perspective for Neo4j Bloom, in the shape in which Bloom 2.7 exports one."""

import colorsys
import datetime
import json
import re
import uuid
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from itertools import count, product
from pathlib import Path
from typing import Any

from titolario.export import ExportOptions
from titolario.export.looks import NODES, RELATIONSHIPS
from titolario.graph.connection import Row
from titolario.graph.selection import Selection
from titolario.model.exports import ExportedTopic

# Bloom styles a node by its own properties. The cookbook's statement copies a document's topic into this one.
MAIN_TOPIC = "main_topic"
_GREY = "#C8CDD4"
_GOLDEN_TURN = 0.381966  # successive hues stay far apart, however many there are
_LIGHTNESS = (0.62, 0.72, 0.52, 0.8, 0.44)
# Each parameter of a search phrase: its type, and the label and property that suggest values.
_PARAMETERS = {
    "$topic": ("String", "Topic", "name"),
    "$label": ("String", "Label", "name"),
    "$document": ("String", "Document", "id"),
    "$number": ("String", None, None),
    "$year": ("Integer", None, None),
    "$rank": ("Integer", None, None),
}
_INDEXED = {label: "name" if label == "Label" else "id" for label in NODES}
_NEUTRAL_RULE: Row = {
    "type": "single",
    "size": 1,
    "minSize": 0.25,
    "maxSize": 4,
    **dict.fromkeys(("color", "minColor", "midColor", "maxColor"), _GREY),
    **dict.fromkeys(("minPoint", "maxPoint"), "unprocessed"),
    **dict.fromkeys(("applyColor", "applySize", "applyCaption", "isTimeZoneConvertEnabled"), False),
    "selectedTimeZone": "Z",
    "captionKeys": [],
    "valuesMapper": [],
    "existingValues": [],
    "condition": "equals",
    "conditionValue": "",
    "rangeValue": None,
}


def write(selection: Selection, target: Path, options: ExportOptions) -> None:
    # Dated by the run, so that the same run gives the same file.
    made = datetime.datetime.fromisoformat(selection.run["created"]).timestamp() if selection.run else 0
    perspective = _Perspective(int(made * 1000)).of(selection.topics_in_use())
    target.write_text(json.dumps(perspective, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def topic_colours(topics: list[ExportedTopic]) -> dict[str, str]:
    """A subject has a hue, and its topics are shades of it."""
    families = list(dict.fromkeys(topic.parent or topic.id for topic in topics))
    members: Counter[str] = Counter()
    colours = {}
    for topic in sorted(topics, key=lambda topic: -topic.level):
        family = topic.parent or topic.id
        turn, shade = divmod(members[family], len(_LIGHTNESS))
        members[family] += 1
        hue = (families.index(family) * _GOLDEN_TURN + turn * 0.015) % 1
        channels = colorsys.hls_to_rgb(hue, _LIGHTNESS[shade], 0.65)
        colours[topic.id] = "#" + "".join(f"{round(channel * 255):02X}" for channel in channels)
    return colours


def _typed(properties: str) -> list[tuple[str, str]]:
    return [
        (name, kind or "string") for name, _, kind in (word.partition(":") for word in properties.split())
    ]


def _declared(owner: str, properties: str) -> list[Row]:
    return [{"propertyKey": name, "type": owner, "dataType": kind} for name, kind in _typed(properties)]


def _node_properties(label: str) -> str:
    return NODES[label].properties + (f" {MAIN_TOPIC}" if label in ("Law", "Judgment") else "")


class _Perspective:
    def __init__(self, made: int) -> None:
        self._made = made
        self._dates = {"createdAt": made, "lastEditedAt": made}
        self._stamps = count(made)  # Bloom's ids are milliseconds

    def of(self, topics: list[ExportedTopic]) -> Row:
        labels = {label: _declared(label, _node_properties(label)) for label in NODES}
        labels["Document"] = _declared("Document", "id title")
        segments = [
            {"source": source, "relationshipType": name, "target": target}
            for name, look in RELATIONSHIPS.items()
            for source, target in product(look.sources.split(), look.targets.split())
        ]
        indexes = [
            {"label": label, "type": "native", "propertyKeys": [{"key": key, "metadataProp": False}]}
            for label, key in _INDEXED.items()
        ]
        return {
            "name": "Titolario",
            "id": str(uuid.uuid5(uuid.NAMESPACE_URL, f"urn:titolario:perspective:{self._made}")),
            "version": "2.7.0",
            **self._dates,
            "categories": [self._category(number, label, topics) for number, label in enumerate(NODES, 1)],
            "labels": labels,
            "relationshipTypes": [self._relationship(name) for name in RELATIONSHIPS],
            "palette": {"colors": [look.colour for look in NODES.values()], "currentIndex": 0},
            "templates": list(self._phrases()),
            "sceneActions": [],
            "hiddenCategories": [],
            "hiddenRelationshipTypes": [],
            "hideUncategorisedData": True,  # Titolario's bookkeeping
            "isAuto": False,
            "parentPerspectiveId": False,
            "metadata": {
                "pathSegments": segments,
                "indexes": indexes,
                "stats": {"labels": {}, "relationshipTypes": {}},
            },
        }

    def _rule(self, based_on: str, **settings: Any) -> Row:
        return {"id": f"rule:{next(self._stamps)}", **_NEUTRAL_RULE, "basedOn": based_on, **settings}

    def _category(self, number: int, label: str, topics: list[ExportedTopic]) -> Row:
        look, colours = NODES[label], topic_colours(topics)
        key = "id" if label == "Topic" else MAIN_TOPIC
        rules = [
            self._rule(f"{key}_string", conditionValue=topic.id, applyColor=True, color=colours[topic.id])
            for topic in topics
            if label == "Topic" or (topic.level == 0 and topic.corpus == f"{label.lower()}s")
        ]
        return {
            "id": number,
            "name": label,
            "labels": [label],
            "properties": [
                {"name": name, "exclude": False, "dataType": kind}
                for name, kind in _typed(_node_properties(label))
            ],
            **self._dates,
            "color": look.colour,
            "size": look.size,
            "icon": "no-icon",
            "captionKeys": look.captions,
            "styleRules": rules,
        }

    def _relationship(self, name: str) -> Row:
        look = RELATIONSHIPS[name]
        entry = {
            "id": name,
            "name": name,
            "properties": _declared(name, look.properties),
            "color": look.colour,
            "size": 1,
            "captionKeys": ["0_REL_TYPE_CAPTION_KEY"],
        }
        if ("weight", "number") in _typed(look.properties):
            ends = {"minPoint": 0, "maxPoint": 1, "minSizeValue": 0, "maxSizeValue": 1}
            entry["captionKeys"] = ["rank"]
            entry["styleRules"] = [self._rule("weight_number", type="range", applySize=True, **ends)]
        return entry

    def _phrases(self) -> Iterator[Row]:
        """Each block of the file opens with `// phrase: description`."""
        source = (files(__package__) / "phrases.cypher").read_text(encoding="utf-8")
        for text, description, cypher in re.findall(r"^// ([^:\n]+): (.+)\n((?:.+\n)+)", source, re.M):
            yield {
                "name": description.capitalize(),
                "id": f"tmpl:{next(self._stamps)}",
                "createdAt": self._made,
                "text": text,
                "cypher": cypher.strip(),
                "isUpdateQuery": None,
                "params": [_parameter(name) for name in re.findall(r"\$\w+", text)],
                "hasCypherErrors": False,
            }


def _parameter(name: str) -> Row:
    kind, label, key = _PARAMETERS[name]
    return {
        "name": name,
        "dataType": kind,
        "collapsed": False,
        "suggestionLabel": label,
        "suggestionProp": key,
        "suggestionBoolean": False,
        "cypher": None,
    }
