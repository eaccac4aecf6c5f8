"""Writes the files beside it. Run it in a copy of the release that they are to stand for:

PYTHONPATH=. python path/to/make.py
"""

import hashlib
import json
import tarfile
import tempfile
from pathlib import Path

from tests.stores import dump, write_rows
from titolario import Graph

HERE = Path(__file__).parent
JUDGMENT = {
    "id": "ECLI:IT:CASS:2091:12CIV",
    "text": "Il ricorrente lamenta che la discarica riceva rifiuti urbani senza autorizzazione, "
    "in violazione dell'art. 2043 c.c. Il motivo è fondato, "
    "perché lo smaltimento dei rifiuti richiede un titolo.",
}


def contents(graph):
    return {
        "graph": hashlib.sha256("\n".join(dump(graph)).encode()).hexdigest(),
        "found": sorted(hit["id"] for hit in graph.search("discarica", limit=100)["hits"]),
        "topics": sorted(topic["name"] for topic in graph.topics()),
        "decisions": len(graph.curation()),
    }


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with Graph(folder / "store") as graph:
            graph.ingest(write_rows(folder / "judgment.jsonl", JUDGMENT))
            graph.rename_topic(graph.run("examples").topics[0]["id"], "Il mio argomento")
            graph.cypher("MATCH (j:Judgment {stub: false}) CREATE (:Nota {id: 'mia'})-[:SU]->(j)")
            graph.backup(HERE / "format-1.backup")
            (HERE / "format-1.json").write_text(json.dumps(contents(graph), indent=1) + "\n")
        with tarfile.open(HERE / "format-1.tar.xz", "w:xz") as archive:  # less its password and its logs
            archive.add(folder / "store/titolario-store/databases", "titolario-store/databases")


if __name__ == "__main__":
    main()
