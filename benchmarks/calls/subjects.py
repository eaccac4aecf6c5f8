"""What the calls ask about."""

import random
from pathlib import Path
from typing import NamedTuple

from benchmarks.judgments.generator import generate
from benchmarks.judgments.printing import print_judgment, random_style
from titolario import Graph

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
NEW_TEXT = "I comuni organizzano la raccolta differenziata dei rifiuti urbani, ai sensi dell'art. 117 Cost."

_SIZES = {
    "topic": "MATCH (t:Topic {level: 0, corpus: 'laws'}) RETURN t.id AS id, t.size AS size",
    "label": "MATCH (:Topic)-[:RANKED_AS]->(l:Label) WITH DISTINCT l "
    "RETURN l.name AS id, COUNT { (l)<-[:RANKED_AS]-() } AS size",
    "law": "MATCH (l:Law {stub: false}) WITH l ORDER BY l.id LIMIT 2000 "
    "MATCH (l)-[:HAS_ARTICLE*0..1]->()<-[r:CITES]-() RETURN l.id AS id, count(r) AS size",
}


class Subjects(NamedTuple):
    topic: str
    label: str
    law: str


def typical_and_largest(graph: Graph) -> tuple[Subjects, Subjects]:
    """The median topic, label and cited law; then the largest, the commonest and the most cited."""
    ranked = {
        name: [row["id"] for row in sorted(graph.cypher(text), key=lambda row: (row["size"], row["id"]))]
        for name, text in _SIZES.items()
    }
    return (
        Subjects(**{name: ids[len(ids) // 2] for name, ids in ranked.items()}),
        Subjects(**{name: ids[-1] for name, ids in ranked.items()}),
    )


def judgment_pdf() -> bytes:
    """An invented judgment, born digital."""
    return print_judgment(generate(0, headnotes=4).blocks, random_style(random.Random(0)))[0]
