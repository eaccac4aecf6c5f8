"""Removing documents with all that hangs on them. Whatever cites one is left with a stub."""

from titolario.graph import links, repeals, replies, schema, versions
from titolario.graph.connection import Transaction
from titolario.graph.directory import Directory
from titolario.graph.lost_words import LostWords
from titolario.graph.records import PARTS, LinkRecord

_STATE = "MATCH (s:Titolario {id: 'store'})"
_EACH = "UNWIND $ids AS id MATCH (d:Document {id: id})"


def unfinished(transaction: Transaction) -> list[str]:
    """Documents that are gone from the graph, but perhaps not yet from its models."""
    found = transaction.rows(f"{_STATE} RETURN s.erasing AS ids")
    return (found[0]["ids"] if found else None) or []


def finish(transaction: Transaction, ids: list[str]) -> None:
    left = sorted(set(unfinished(transaction)) - set(ids))
    transaction.run(f"{_STATE} SET s.erasing = $left", left=left or None)


def erase(transaction: Transaction, ids: list[str]) -> None:
    lost_words = LostWords(transaction, ids)
    nodes = {"Document": ids} | {
        part: [name for [name] in transaction.tuples(f"{_EACH}-[:{kind}]->(p:{part})", "p.id", ids=ids)]
        for kind, part in PARTS.values()
    }
    outgoing: list[LinkRecord] = []
    for label, own in nodes.items():
        outgoing += links.take_outgoing(transaction, label, own)
    incoming = [
        link for label, own in nodes.items() for link in links.take_all_incoming(transaction, label, own)
    ]
    labels = {name for [name] in transaction.tuples(f"{_EACH}-[:RANKED_AS]->(l:Label)", "l.name", ids=ids)}

    versions.erase(transaction, ids)
    replies.forget(transaction, ids)
    for label, own in nodes.items():
        transaction.each(f"MATCH (n:{label} {{id: row}}) DETACH DELETE n", own)
    for label in ("RetiredArticle", "RetiredArticleVersion", "RetiredParagraph"):
        transaction.run(
            f"MATCH (n:{label}) WHERE any(id IN $ids WHERE n.id STARTS WITH id + '~' "
            "OR n.id STARTS WITH id + ':' + n.annex + '~') DETACH DELETE n",
            ids=ids,
        )
    transaction.run("MATCH (d:Curation) WHERE d.derived AND d.target IN $ids DETACH DELETE d", ids=ids)
    transaction.each(schema.delete_untouched("Label", "name"), sorted(labels))
    lost_words.remove()

    directory = Directory()
    links.write(transaction, directory, incoming)
    repeals.settle(transaction, links.repealed(transaction, directory, incoming + outgoing))
    cited = {link.document for link in outgoing}
    directory.load(transaction, cited)
    links.drop_unused_stubs(transaction, directory, cited)
    transaction.run(f"{_STATE} SET s.erasing = $ids", ids=sorted({*ids, *unfinished(transaction)}))
