"""Erasing documents, and refitting so that no model keeps their words."""

from collections.abc import Sequence
from dataclasses import replace

from titolario.enrich.ledger import Ledger
from titolario.errors import NotFoundError, UsageError
from titolario.graph import chunks, erasure
from titolario.graph.connection import Row, Transaction
from titolario.graph.lost_words import LostWords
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
        _clean_ledgers(transaction, ids, erasure.erase(transaction, ids))
    run = enrich_again(store, progress)
    with store.writing(None, progress) as connection, connection.transaction() as transaction:
        erasure.finish(transaction, ids)
    return {"forgotten": ids, "run": run}


def _clean_ledgers(transaction: Transaction, ids: list[str], lost_words: LostWords) -> None:
    """A topic that the refit keeps for a person's sake takes its keywords from there."""
    for name in (f"ledger/{corpus}" for corpus in indexing.CORPORA):
        if not (data := chunks.read(transaction, name)):
            continue
        ledger = Ledger.from_bytes(data)
        filed = (ledger.documents[identifier] for identifier in ids if identifier in ledger.documents)
        topics = {at for own in filed for at, _, _ in own.found if at >= 0}
        for at in topics:
            kept = lost_words.remaining(ledger.topics[at].keywords, ledger.topics[at].keyword_weights)
            ledger.topics[at] = replace(ledger.topics[at], keywords=[*kept], keyword_weights=[*kept.values()])
        if topics:
            transaction.each(chunks.DELETE, [name])
            transaction.each(chunks.CREATE, chunks.split(name, ledger.to_bytes()))


def _whole_document(transaction: Transaction, name: str, begun: list[str]) -> str:
    identifier, _, article = find_document(transaction, name) or (name.strip(), "", "")
    if article:
        raise UsageError(f"{name!r} is an article, and only a whole document can be forgotten: {identifier}")
    loaded = "MATCH (d:Document {id: $id}) WHERE d.stub = false RETURN d.id"
    if identifier not in begun and not transaction.rows(loaded, id=identifier):
        raise NotFoundError(f"the store has no loaded document {name!r}")
    return identifier
