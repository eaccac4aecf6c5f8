"""A corpus as the page and the report draw it: topics with their places, and a point for each document."""

import base64
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from titolario.enrich.map_layout import Layout, lay_out
from titolario.enrich.matrices import largest
from titolario.graph import vectors
from titolario.graph.connection import Row, Transaction

_FULL = 0xFFFF  # the far edge of the map, and the topic of a document that has none
_NEIGHBOURS = 3
_KEYWORDS = 6


def read_topics(transaction: Transaction, corpus: str) -> list[Row]:
    """Subjects and topics, largest first."""
    return transaction.table(
        "MATCH (t:Topic) WHERE t.corpus = $corpus "
        "OPTIONAL MATCH (t)-[r:SUBTOPIC_OF]->(p:Topic) WHERE r.derived "
        "WITH t.id AS id, t.name AS name, t.level AS level, t.size AS size, t.keywords AS keywords, "
        "p.id AS parent ORDER BY size DESC, id",
        ("id", "name", "level", "size", "keywords", "parent"),
        corpus=corpus,
    )


@dataclass(frozen=True)
class Atlas:
    ids: list[str]
    topic_ids: list[str]
    points: NDArray[np.uint16]  # x, y, topic and year of each document; year 0: unknown
    layout: Layout

    @classmethod
    def of(cls, transaction: Transaction, corpus: str, topics: list[Row]) -> "Atlas":
        leaves = [topic for topic in topics if topic["level"] == 0]
        numbers = {topic["id"]: number for number, topic in enumerate(leaves)}
        subjects = np.unique([topic["parent"] or "" for topic in leaves], return_inverse=True)[1]
        found = vectors.read(transaction, corpus)
        order = sorted(range(len(found.ids)), key=found.ids.__getitem__)
        ids = [found.ids[at] for at in order]
        homes, years = _homes_and_years(transaction, corpus, ids, numbers)
        positions = {name: at for at, name in enumerate(ids)}
        pairs = transaction.tuples(
            "UNWIND $ids AS id MATCH (:Topic {id: id})<-[r:HAS_TOPIC]-(d:Document) WHERE r.derived",
            "id, d.id",
            ids=[topic for topic, number in numbers.items() if number not in homes],
        )
        visits = sorted((numbers[topic], positions[name]) for topic, name in pairs if name in positions)
        layout = lay_out(found.rows[order] if ids else np.zeros((0, 2)), homes, subjects, visits)
        columns = (layout.points.clip(0, 1) * _FULL, homes & _FULL, years)
        return cls(ids, list(numbers), np.column_stack(columns).astype("<u2"), layout)

    def only(self, ids: Collection[str]) -> "Atlas":
        kept = [at for at, name in enumerate(self.ids) if name in ids]
        return Atlas([self.ids[at] for at in kept], self.topic_ids, self.points[kept], self.layout)

    def drawn(self, topics: list[Row]) -> Row:
        """`topics` are those that it was made from, under today's names."""
        by_id = {topic["id"]: topic | {"keywords": (topic["keywords"] or [])[:_KEYWORDS]} for topic in topics}
        return {
            "subjects": [topic for topic in by_id.values() if topic["level"] == 1],
            "topics": [by_id[name] | self._place(number) for number, name in enumerate(self.topic_ids)],
            "documents": len(self.ids),
            "points": base64.b64encode(self.points.tobytes()).decode(),
        }

    def _place(self, topic: int) -> Row:
        x, y, radius = (
            round(float(value), 5) for value in (*self.layout.centres[topic], self.layout.radii[topic])
        )
        likeness = self.layout.likeness[topic] * (np.arange(len(self.topic_ids)) != topic)
        near = [(int(other), round(float(likeness[other]), 3)) for other in largest(likeness, _NEIGHBOURS)]
        return {"x": x, "y": y, "radius": radius, "near": near}


def _homes_and_years(
    transaction: Transaction, corpus: str, ids: list[str], numbers: dict[str, int]
) -> tuple[NDArray[np.int64], list[int]]:
    """Each document's main topic, or -1, and its year, or 0."""
    homes, years = dict[str, int](), dict[str, int | None]()
    # A row for each topic, and not for each document, is quicker to send.
    for topic, members, their_years in transaction.tuples(
        "MATCH (t:Topic) WHERE t.corpus = $corpus MATCH (t)<-[r:HAS_TOPIC {rank: 1}]-(d) "
        "WHERE r.derived AND NOT d:Paragraph "
        "WITH t, collect(d.id) AS members, collect(coalesce(d.year, 0)) AS years",
        "t.id, members, years",
        corpus=corpus,
    ):
        homes.update(dict.fromkeys(members, numbers.get(topic, -1)))
        years.update(zip(members, their_years, strict=True))
    years |= transaction.pairs(
        "UNWIND $ids AS id MATCH (d:Document {id: id})",
        "id, d.year",
        ids=[name for name in ids if name not in homes],
    )
    return np.array([homes.get(name, -1) for name in ids], np.int64), [years.get(name) or 0 for name in ids]
