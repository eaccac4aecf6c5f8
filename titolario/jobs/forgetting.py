"""Erasing documents, and refitting so that no model keeps their words."""

from collections.abc import Sequence

from titolario.errors import NotFoundError, UsageError
from titolario.graph import erasure
from titolario.graph.connection import Row, Transaction
from titolario.graph.store import Store
from titolario.jobs import indexing
from titolario.jobs.asking import find_document
from titolario.jobs.enriching import enrich_again
from titolario.progress import Progress


def forget(store: Store, names: Sequence[str], progress: Progress) -> Row:
    """Nothing is erased unless every name is found."""
    if not names:
        raise UsageError("name at least one document")
    with store.writing("documents", progress) as connection, connection.transaction() as transaction:
        begun = erasure.unfinished(transaction)
        ids = sorted({_whole_document(transaction, name, begun) for name in names})
        indexing.erase(transaction, ids)
        erasure.erase(transaction, ids)
    run = enrich_again(store, progress)
    with store.writing(None, progress) as connection, connection.transaction() as transaction:
        erasure.finish(transaction, ids)
    return {"forgotten": ids, "run": run}


def _whole_document(transaction: Transaction, name: str, begun: list[str]) -> str:
    identifier, _, article = find_document(transaction, name) or (name.strip(), "", "")
    if article:
        raise UsageError(f"{name!r} is an article, and only a whole document can be forgotten: {identifier}")
    loaded = "MATCH (d:Document {id: $id}) WHERE d.stub = false RETURN d.id"
    if identifier not in begun and not transaction.rows(loaded, id=identifier):
        raise NotFoundError(f"the store has no loaded document {name!r}")
    return identifier
