"""Cypher in, plain values out, on either engine."""

import logging
import math
import re
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from titolario.errors import ConflictError, StoreError, TimeLimitError
from titolario.graph.engines import Engine

if TYPE_CHECKING:
    import neo4j

Row = dict[str, Any]

# How each engine says that a node or relationship was deleted while a statement was reading it.
_VANISHED = re.compile(r"Statement\.EntityNotFound|Record #\d+:\d+ not found")
_CANNOT_WRITE = re.compile(r"Could not append transaction|database has encountered a critical error")
_CUT_OFF = re.compile(r"defunct connection|Failed to write data to connection")
_STREAMED_ROWS = 200
_TIMED_OUT = "TransactionTimedOut"
_UNLOGGED = logging.NullHandler()

_seconds: ContextVar[float | None] = ContextVar("seconds", default=None)


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Each transaction begun inside raises TimeLimitError once it has lasted that long. None lifts it."""
    token = _seconds.set(seconds)
    try:
        yield
    finally:
        _seconds.reset(token)


def _out_of_time() -> TimeLimitError:
    limit = f" of {seconds:g} s" if (seconds := _seconds.get()) else ""
    return TimeLimitError(f"the query ran past the time limit{limit}: ask for less")


class Transaction:
    def __init__(self, transaction: "neo4j.Transaction") -> None:
        self._transaction = transaction
        self._deadline = time.monotonic() + (_seconds.get() or math.inf)

    def run(self, cypher: str, /, **parameters: Any) -> None:
        self._run(cypher, parameters).consume()

    def each(self, cypher: str, rows: list[Any]) -> None:
        """Run `cypher` once for every `row`."""
        if rows:
            self.run(f"UNWIND $rows AS row {cypher}", rows=rows)

    def discard(self) -> None:
        """End the transaction and undo whatever it wrote."""
        self._transaction.rollback()

    def rows(self, cypher: str, /, **parameters: Any) -> list[Row]:
        result = self._run(cypher, parameters)
        keys = result.keys()
        return [dict(zip(keys, map(_plain, record), strict=True)) for record in result]

    def tuples(self, match: str, columns: str, /, **parameters: Any) -> list[list[Any]]:
        """Many rows as one record, which the driver decodes several times faster than a record each."""
        result = self._run(f"{match} RETURN collect([{columns}]) AS tuples", parameters)
        return [values for record in result for values in record[0]]

    def table(self, match: str, names: Sequence[str], /, **parameters: Any) -> list[Row]:
        """The variables `names` as `rows` gives them, at the speed of `tuples`."""
        found = self.tuples(match, ", ".join(names), **parameters)
        return [dict(zip(names, map(_plain, values), strict=True)) for values in found]

    def pairs(self, match: str, columns: str, /, **parameters: Any) -> dict[Any, Any]:
        return {pair[0]: pair[1] for pair in self.tuples(match, columns, **parameters)}

    def _run(self, cypher: str, parameters: Row) -> "neo4j.Result":
        if time.monotonic() > self._deadline:
            raise _out_of_time()
        return self._transaction.run(cypher, parameters)


class Connection:
    """Connects on first use, so that the embedded server starts while the caller does other work."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._driver: neo4j.Driver | None = None
        self._address = ""
        self._connecting = threading.Lock()
        self._writer = threading.local()

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        # Always explicit: outside a transaction the embedded engine commits row by row.
        with self._session() as session, self.engine.begin(session, _seconds.get()) as transaction:
            yield Transaction(transaction)
            if check_lock := getattr(self._writer, "check_lock", None):
                check_lock()

    def run_alone(self, cypher: str, /, **parameters: Any) -> list[Any]:
        """For changes of schema, which cannot share a transaction, and for a read in one round trip.

        Returns the first column.
        """
        with self._session() as session:
            return [_plain(record[0]) for record in session.run(cypher, parameters)]

    def stream(self, cypher: str) -> Iterator[list[Any]]:
        """Rows with the driver's own values, of which only a few are in memory at once."""
        with self._session(fetch_size=_STREAMED_ROWS) as session:
            yield from map(list, session.run(cypher))

    def revision(self) -> str:
        with self._own_errors():
            return self.engine.revision(self._connected())

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        with self._own_errors(), self.engine.exclusive(self._connected()) as self._writer.check_lock:
            try:
                yield
            finally:
                del self._writer.check_lock

    def close(self) -> None:
        try:
            if self._driver is not None:
                self._driver.close()
        finally:
            self.engine.close()

    @contextmanager
    def _session(self, **options: Any) -> Iterator["neo4j.Session"]:
        with (
            self._own_errors(),
            self._connected().session(database=self.engine.database, **options) as session,
        ):
            yield session

    def _connected(self) -> "neo4j.Driver":
        import neo4j

        with self._connecting:
            address, credentials = self.engine.endpoint()
            if self._driver is None or address != self._address:  # a dead embedded server was replaced
                if self._driver is not None:
                    self._driver.close()
                self._address = address
                logging.getLogger("neo4j").addHandler(_UNLOGGED)  # or it prints what it then raises
                self._driver = neo4j.GraphDatabase.driver(
                    address,
                    auth=credentials,
                    connection_timeout=15,
                    telemetry_disabled=True,
                    notifications_min_severity="OFF",
                    fetch_size=-1,
                )
            return self._driver

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        from neo4j import exceptions

        where = self.engine.location
        try:
            yield
        except exceptions.AuthError as error:
            raise StoreError(f"{where} refused the login: check NEO4J_USERNAME and NEO4J_PASSWORD") from error
        except exceptions.Neo4jError as error:
            if _TIMED_OUT in (error.code or ""):
                raise _out_of_time() from error
            if _CANNOT_WRITE.search(error.message or ""):
                raise StoreError(
                    f"{where} cannot write: if its disk is full, make room and restart it"
                ) from error
            kind = ConflictError if error.is_retryable() or _VANISHED.search(str(error)) else StoreError
            raise kind(self.engine.trouble() or f"the store refused a statement: {error.message}") from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            cause = str(error).splitlines()[0].rstrip(":")
            cause = "it stopped or restarted; try again" if _CUT_OFF.search(cause) else cause
            raise StoreError(
                self.engine.trouble() or f"cannot reach the store at {where}: {cause}"
            ) from error
        except exceptions.DriverError as error:
            raise StoreError(f"cannot use the store at {where}: {error}") from error


def _plain(value: Any) -> Any:
    """Nodes and relationships become their properties, paths a list of them, times the standard library's."""
    if value is None or isinstance(value, str | int | float | bytes):
        return value
    if hasattr(value, "to_native"):
        return value.to_native()
    if hasattr(value, "iso_format"):
        return value.iso_format()
    if hasattr(value, "items"):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "relationships"):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return [_plain(value.start_node), *(_plain(entity) for step in steps for entity in step)]
    return [_plain(item) for item in value]
