"""What `topics` and `status` tell."""

from collections import defaultdict

from titolario.graph.connection import Row, Transaction
from titolario.graph.current_run import current_run
from titolario.graph.engines import Engine
from titolario.graph.schema import FORMAT
from titolario.jobs.showing import run_record
from titolario.model.documents import LinkKind


def topics(transaction: Transaction, level: int) -> list[Row]:
    """Largest first."""
    own = "MATCH (t:Topic) WHERE t.level = $level AND t.corpus IS NOT NULL"
    labels = defaultdict(list)
    for topic, _, label in sorted(
        transaction.tuples(
            f"{own} MATCH (t)-[r:RANKED_AS]->(l:Label) WHERE r.derived", "t.id, r.rank, l.name", level=level
        )
    ):
        labels[topic].append(label)
    parents = transaction.pairs(f"{own} MATCH (t)-[:SUBTOPIC_OF]->(p:Topic)", "t.id, p.id", level=level)
    rows = transaction.table(
        f"{own} WITH t.id AS id, t.name AS name, t.size AS size, t.corpus AS corpus, t.level AS level, "
        "t.keywords AS keywords ORDER BY corpus DESC, size DESC, size(id), id",
        ("id", "name", "size", "corpus", "level", "keywords"),
        level=level,
    )
    return [row | {"labels": labels[row["id"]], "parent": parents.get(row["id"])} for row in rows]


def status(transaction: Transaction, engine: Engine) -> Row:
    """Both engines keep a total for each label and type, so only the rarer kind of document is read."""

    def count(pattern: str) -> int:
        return transaction.rows(f"MATCH {pattern} RETURN count(n) AS count")[0]["count"]

    stubs = count("(n:Document {stub: true})")
    totals = {label: count(f"(n:{label})") for label in ("Law", "Judgment")}
    if sum(totals.values()) == count("(n:Document)"):
        fewer, more = sorted(totals, key=totals.__getitem__)
        of_fewer = count(f"(n:{fewer} {{stub: true}})")
        loaded = {fewer: totals[fewer] - of_fewer, more: totals[more] - (stubs - of_fewer)}
    else:  # somebody else's graph has labels of the same names
        loaded = {label: count(f"(n:{label} {{stub: false}})") for label in totals}
    run = current_run(transaction)
    return {
        "format": FORMAT,
        "laws": loaded["Law"],
        "articles": count("(n:Article)"),
        "judgments": loaded["Judgment"],
        "paragraphs": count("(n:Paragraph)"),
        "stubs": stubs,
        "links": transaction.rows(engine.count(list(LinkKind)))[0]["count"],
        "topics": count("(n:Topic {level: 0})"),
        "labels": count("(n:Label)"),
        "run": run and run_record(run),
    }
