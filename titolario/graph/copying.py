"""Reading and writing a whole graph, whatever its labels, types and properties.

A node is `[id, labels, properties]` and a relationship `[start, end, type, properties]`, with the ids of the
store that they were read from.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from itertools import count
from typing import Any

from titolario.errors import StoreError
from titolario.graph import journal, schema
from titolario.graph.connection import Connection, Row, Transaction
from titolario.progress import Progress

_STATE = "(s:Titolario {id: 'store'})"
_NOT_STATE = "NOT (n:Titolario AND coalesce(n.id, '') = 'store')"
_FINISH = f"MATCH {_STATE} SET s = $properties"
_DELETED_AT_ONCE = 5_000
ONE_TRANSACTION_ROWS = 50_000

Batch = Callable[[], AbstractContextManager[Transaction]]


def nodes(connection: Connection) -> Iterator[list[Any]]:
    """All but the store's own state."""
    return connection.stream(f"MATCH (n) WHERE {_NOT_STATE} RETURN elementId(n), labels(n), properties(n)")


def relationships_from(connection: Connection, ids: list[str]) -> list[list[Any]]:
    with connection.transaction() as transaction:
        return transaction.tuples(
            "UNWIND $ids AS id MATCH (a) WHERE elementId(a) = id MATCH (a)-[r]->(b)",
            "id, elementId(b), type(r), properties(r)",
            ids=ids,
        )


def state(connection: Connection) -> Row:
    """The properties of the node that describes the store, if there is one."""
    with connection.transaction() as transaction:
        found = transaction.tuples(f"MATCH {_STATE}", "properties(s)")
    return found[0][0] if found else {}


def is_empty(connection: Connection) -> bool:
    return not connection.run_alone(f"MATCH (n) WHERE {_NOT_STATE} RETURN 1 LIMIT 1")


def size(connection: Connection) -> tuple[int, int]:
    """How many nodes, less the store's state, and how many relationships."""
    [nodes] = connection.run_alone("MATCH (n) RETURN count(n)")
    [relationships] = connection.run_alone("MATCH ()-[r]->() RETURN count(r)")
    return nodes - 1, relationships


@contextmanager
def loading(
    connection: Connection, rows: int, groups: list[str], final_state: Row, progress: Progress
) -> Iterator["Loader"]:
    """For putting so many nodes and relationships in place of the store's. The caller holds the lock.

    A small store is replaced in one transaction. Any other is marked as unfinished until the end.
    """
    schema.ensure(connection, "store")
    before = state(connection)
    is_whole = before and not (before.get("restoring") or before.get("publishing"))
    way = _at_once if is_whole and rows <= ONE_TRANSACTION_ROWS and _is_small(connection) else _in_batches
    try:
        with closing(sqlite3.connect("")) as ids:
            yield from way(connection, ids, groups, final_state, progress)
    except sqlite3.OperationalError as error:
        raise StoreError(f"the restore cannot write in the temporary folder: {error}") from error


def _at_once(
    connection: Connection, ids: sqlite3.Connection, groups: list[str], final_state: Row, progress: Progress
) -> Iterator["Loader"]:
    with journal.directly(connection) as transaction:
        _clear(lambda: nullcontext(transaction), progress)
        yield Loader(connection, ids, lambda: nullcontext(transaction))
        transaction.run(_FINISH, properties=final_state | {"publishing": journal.DIRECTLY})
    for group in groups:
        schema.ensure(connection, group)


def _in_batches(
    connection: Connection, ids: sqlite3.Connection, groups: list[str], final_state: Row, progress: Progress
) -> Iterator["Loader"]:
    @contextmanager
    def batch() -> Iterator[Transaction]:
        with connection.transaction() as transaction:
            # The next restore writes this node first, and so waits out a commit that a killed one left.
            transaction.run(f"MERGE {_STATE} SET s.restoring = randomUUID()")
            yield transaction

    with batch() as transaction:
        transaction.run("MATCH (:Titolario)-[r]-() WITH DISTINCT r DELETE r")
    if not is_empty(connection):
        connection.engine.drop_data()
    _clear(batch, progress)
    for group in ("store", *groups):
        schema.ensure(connection, group)
    yield (loader := Loader(connection, ids, batch))
    if size(connection) != (loader.nodes, loader.relationships):
        where = connection.engine.location
        raise StoreError(f"something else changed the store at {where} meanwhile: restore it again")
    with connection.transaction() as transaction:
        transaction.run(_FINISH, properties=final_state)


def _is_small(connection: Connection) -> bool:
    [nodes] = connection.run_alone("MATCH (n) RETURN count(n)")
    return nodes <= ONE_TRANSACTION_ROWS and sum(size(connection)) <= ONE_TRANSACTION_ROWS


def _clear(batch: Batch, progress: Progress) -> None:
    delete = (
        f"MATCH (n) WHERE {_NOT_STATE} WITH n LIMIT {_DELETED_AT_ONCE} DETACH DELETE n RETURN count(*) AS n"
    )
    for gone in count(0, _DELETED_AT_ONCE):
        progress("Emptying the store", gone, None)
        with batch() as transaction:
            if transaction.rows(delete) in ([], [{"n": 0}]):
                return


class Loader:
    def __init__(self, connection: Connection, ids: sqlite3.Connection, batch: Batch) -> None:
        self._connection, self._batch = connection, batch
        self._ids = ids  # from the ids read to the ids written, on disk because there is one for each node
        self.nodes = self.relationships = 0
        ids.execute("CREATE TABLE ids (old TEXT PRIMARY KEY, new TEXT) WITHOUT ROWID")

    def add_nodes(self, rows: Iterable[list[Any]]) -> None:
        groups = defaultdict(list)
        for old, labels, properties in rows:
            groups[tuple(labels), tuple(properties)].append([old, *properties.values()])
        with self._batch() as transaction:
            for (labels, keys), group in groups.items():
                names = "".join(f":{self._connection.engine.quoted(label)}" for label in labels)
                created = transaction.tuples(
                    f"UNWIND $rows AS row CREATE (n{names} {self._map(keys, 1)})",
                    "row[0], elementId(n)",
                    rows=group,
                )
                self._ids.executemany("INSERT INTO ids VALUES (?, ?)", created)
                self.nodes += len(created)

    def add_relationships(self, rows: list[list[Any]]) -> None:
        """One whose end was made while the backup was read is not part of it."""
        ends = list({end for row in rows for end in row[:2]})
        new = dict(
            self._ids.execute(
                "SELECT old, new FROM ids WHERE old IN (SELECT value FROM json_each(?))", [json.dumps(ends)]
            )
        )
        groups = defaultdict(list)
        for start, end, kind, properties in rows:
            if start in new and end in new:
                groups[kind, tuple(properties)].append([new[start], new[end], *properties.values()])
        with self._batch() as transaction:
            for (kind, keys), group in groups.items():
                transaction.each(
                    "MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[1] "
                    f"CREATE (a)-[:{self._connection.engine.quoted(kind)} {self._map(keys, 2)}]->(b)",
                    group,
                )
        self.relationships += sum(map(len, groups.values()))

    def _map(self, keys: tuple[str, ...], first: int) -> str:
        """Properties given at creation are written once, where SET writes the record twice."""
        pairs = (f"{self._connection.engine.quoted(key)}: row[{at}]" for at, key in enumerate(keys, first))
        return "{" + ", ".join(pairs) + "}"
