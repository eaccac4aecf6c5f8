"""Helpers for tests that use a store."""

import json
import subprocess
import sys

import psutil

COMMAND = [sys.executable, "-m", "titolario"]
BOOKKEEPING = {"Run", "PastRun", "Titolario", "TitolarioChunk", "TitolarioReply"}


def cli(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, **options)


def wipe(graph):
    graph.cypher("MATCH (n) DETACH DELETE n")


def dump(graph):
    """Everything that users query, in a form that compares equal between stores."""

    def line(*values):
        return json.dumps(values, sort_keys=True, default=str, ensure_ascii=False)

    nodes = graph.cypher("MATCH (n) RETURN labels(n) AS labels, properties(n) AS properties")
    edges = graph.cypher(
        "MATCH (a)-[r]->(b) "
        "RETURN coalesce(a.id, a.name) AS a, type(r) AS type, coalesce(b.id, b.name) AS b, properties(r) AS r"
    )
    lines = [line(sorted(n["labels"]), n["properties"]) for n in nodes if not BOOKKEEPING & set(n["labels"])]
    return sorted(lines + [line(*edge.values()) for edge in edges])


def column(graph, text, **parameters):
    return [next(iter(row.values())) for row in graph.cypher(text, **parameters)]


def write_rows(path, *rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    return path


def act(identifier, *texts, **columns):
    """A table's row with one article for each text."""
    articles = [{"number": str(number), "text": text} for number, text in enumerate(texts, 1)]
    return {"id": identifier, "text": "\n".join(texts), "articles": articles, **columns}


def servers(folder):
    """The process of the embedded store in this folder, if it runs."""
    found = psutil.process_iter(["cmdline"])
    return [own for own in found if str(folder / "titolario-store") in (own.info["cmdline"] or [])[4:5]]
