"""Making many changes visible as one.

A small change is one transaction. A large one is first written whole to a journal, and the store is marked;
from then on anybody who finds the mark can finish the job, one batch to a transaction.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import msgpack

from titolario.batching import batches
from titolario.graph import chunks
from titolario.graph.connection import Connection, Transaction
from titolario.graph.run_statements import STATEMENTS
from titolario.progress import Progress, silent

ONE_TRANSACTION_ROWS = 150_000
DIRECTLY = "directly"
_BATCH_ROWS = 10_000
_BYTES_PER_ROW = 1_000
_JOURNAL = "journal"
_STAGE = "Writing the run"
_MARK = "MATCH (s:Titolario {id: 'store'}) SET s.publishing = $how"


@dataclass(frozen=True)
class Step:
    statement: str  # a name in STATEMENTS, so that no stored text is ever run as Cypher
    rows: list


def publish(connection: Connection, steps: list[Step], progress: Progress) -> None:
    """The caller holds the writer's lock."""
    pieces = list(_pieces(steps))
    if sum(len(step.rows) for step in steps) <= ONE_TRANSACTION_ROWS:
        with directly(connection) as transaction:
            for done, piece in enumerate(pieces):
                progress(_STAGE, done, len(pieces))
                transaction.each(STATEMENTS[piece.statement], piece.rows)
        return
    for position, piece in enumerate(pieces):
        progress("Staging the run", position, len(pieces))
        entry = chunks.chunk_row(_JOURNAL, position, msgpack.packb([piece.statement, piece.rows]))
        with connection.transaction() as transaction:
            transaction.each(chunks.CREATE, [entry])
    _mark(connection, _JOURNAL)
    recover(connection, progress)


@contextmanager
def directly(connection: Connection) -> Iterator[Transaction]:
    """One transaction that Titolario's readers wait for. The caller holds the lock."""
    _mark(connection, DIRECTLY)
    with connection.transaction() as transaction:
        yield transaction
    _mark(connection, None)


def recover(connection: Connection, progress: Progress = silent) -> None:
    """Finish a journal that was written whole, and drop one that was not. The caller holds the lock."""
    with connection.transaction() as transaction:
        marks = transaction.tuples("MATCH (s:Titolario {id: 'store'})", "s.publishing")
        entries = transaction.tuples(
            "MATCH (c:TitolarioChunk {name: $name})", "c.position, c.id", name=_JOURNAL
        )
    for done, (_, entry) in enumerate(sorted(entries)):
        with connection.transaction() as transaction:
            if marks == [[_JOURNAL]]:
                progress(_STAGE, done, len(entries))
                [[data]] = transaction.tuples("MATCH (c:TitolarioChunk {id: $id})", "c.data", id=entry)
                statement, rows = msgpack.unpackb(data)
                transaction.each(STATEMENTS[statement], rows)
            transaction.run("MATCH (c:TitolarioChunk {id: $id}) DELETE c", id=entry)
    if marks != [[None]]:
        _mark(connection, None)


def _mark(connection: Connection, how: str | None) -> None:
    # Its own transaction: neither engine gives a reader a snapshot, so the mark must be seen first and last.
    with connection.transaction() as transaction:
        transaction.run(_MARK, how=how)


def _pieces(steps: list[Step]) -> Iterator[Step]:
    def weight(row: object) -> int:
        return 1 + len(row.get("data", b"")) // _BYTES_PER_ROW if isinstance(row, dict) else 1

    for step in steps:
        for rows in batches(step.rows, _BATCH_ROWS, weight):
            yield Step(step.statement, rows)
