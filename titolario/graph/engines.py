"""All that differs between the embedded engine and Neo4j."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol
from urllib.parse import urlsplit

from filelock import FileLock

from titolario.errors import StoreError, UsageError
from titolario.graph.embedded import COMMITS, DATABASE, DROP, FUNCTIONS, USER, Lease, StoreFolder
from titolario.model.documents import STORE_FOLDER

if TYPE_CHECKING:
    from neo4j import Driver, Session, Transaction

_SCHEMES = {f"{scheme}{security}" for scheme in ("bolt", "neo4j") for security in ("", "+s", "+ssc")}


class Engine(Protocol):
    name: str
    location: str
    database: str | None

    def endpoint(self) -> tuple[str, tuple[str, str] | None]:
        """The Bolt address and the credentials, once the server is up."""

    @contextmanager
    def exclusive(self, driver: "Driver") -> Iterator[Callable[[], None] | None]:
        """Wait for the one writer's lock, which a dead process gives up by itself.

        Where the lock can be lost, as in a server's restart, gives a check that raises if it was.
        """
        yield None

    def begin(self, session: "Session", seconds: float | None) -> "Transaction":
        """A transaction in which the server itself stops a statement that outlasts `seconds`."""

    def revision(self, driver: "Driver") -> str:
        """Differs after every commit that wrote, whoever made it."""

    def count(self, types: list[str]) -> str:
        """A statement whose `count` is how many relationships have these types, without reading them."""

    def quoted(self, name: str) -> str:
        """A label or a type as Cypher, whatever characters it has."""

    def check_names(self, labels: list[str], types: list[str]) -> None:
        """Raise StoreError if the engine cannot hold these together."""

    def drop_data(self) -> None:
        """Drop all but the `Titolario` nodes, where the engine has a quicker way than to delete each node."""

    def trouble(self) -> str | None:
        """Why statements fail, where that is known better than the engine says it."""

    def close(self) -> None: ...


class Embedded:
    name = "embedded"
    database: str | None = DATABASE

    def __init__(self, path: Path, create: bool) -> None:
        self.location = str(path.expanduser().resolve())
        self._folder = StoreFolder(Path(self.location, STORE_FOLDER))
        self._has_limited = False
        if not create and not self._folder.path.is_dir():
            raise StoreError(f"there is no store in {path}: `titolario run PATH` makes one")
        try:
            self._folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lease = Lease(self._folder, os.environ.get("TITOLARIO_STORE_MEMORY") or "2g")
        except OSError as error:
            raise StoreError(f"cannot open the store in {path}: {error.strerror}") from error

    def endpoint(self) -> tuple[str, tuple[str, str] | None]:
        return self._lease.bolt_address(), (USER, self._lease.password)

    @contextmanager
    def exclusive(self, driver: "Driver") -> Iterator[None]:
        with FileLock(self._folder.writer_lock):
            yield

    def begin(self, session: "Session", seconds: float | None) -> "Transaction":
        transaction = session.begin_transaction()
        if seconds:
            self._has_limited = True
        if self._has_limited:  # a limit stays with the pooled connection until it is set again
            transaction.run(f"RETURN {FUNCTIONS}.set($limit)", limit=math.ceil(1000 * (seconds or 0)))
        return transaction

    def revision(self, driver: "Driver") -> str:
        return self._lease.ask(COMMITS)

    def count(self, types: list[str]) -> str:
        total = " + ".join(f"coalesce(value.relTypes.{name}, 0)" for name in types)
        return f"CALL meta.stats() YIELD value RETURN {total} AS count"

    def quoted(self, name: str) -> str:
        return "`" + name.replace("`", "``") + "`"

    def check_names(self, labels: list[str], types: list[str]) -> None:
        if refused := [label for label in labels if "~" in label or label in types]:
            raise StoreError(
                f"the embedded store cannot hold the label {refused[0]!r}, which has a ~ or is also a "
                "relationship's type: rename it, or use Neo4j"
            )

    def drop_data(self) -> None:
        self._lease.ask(DROP)

    def trouble(self) -> str | None:
        return self._folder.trouble()

    def close(self) -> None:
        self._lease.release()


class Neo4j:
    name = "neo4j"

    def __init__(self, address: str) -> None:
        parts = urlsplit(address)
        if parts.scheme not in _SCHEMES:
            raise UsageError(f"a store is a folder, or a bolt:// or neo4j:// address, not {parts.scheme}://")
        if "@" in parts.netloc:
            raise UsageError("give the credentials in NEO4J_USERNAME and NEO4J_PASSWORD, not in the address")
        self.location = address
        self.database = os.environ.get("NEO4J_DATABASE") or None
        self._applied = ""

    def endpoint(self) -> tuple[str, tuple[str, str] | None]:
        password = os.environ.get("NEO4J_PASSWORD")
        return self.location, (os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None

    @contextmanager
    def exclusive(self, driver: "Driver") -> Iterator[Callable[[], None]]:
        from neo4j.exceptions import DriverError, Neo4jError

        def check() -> None:
            try:
                holder.run("RETURN 1").consume()
            except (DriverError, Neo4jError) as error:
                raise StoreError(f"{self.location} has dropped this job's lock: run it again") from error

        # Never committed: the transaction holds the constraint's lock on this key, and leaves no node.
        with driver.session(database=self.database) as session:
            session.run(
                "CREATE CONSTRAINT titolario_lock IF NOT EXISTS FOR (n:TitolarioLock) REQUIRE n.id IS UNIQUE"
            ).consume()
            with session.begin_transaction(timeout=0) as holder:
                holder.run("CREATE (:TitolarioLock {id: 'writer'})").consume()
                yield check
                holder.rollback()

    def begin(self, session: "Session", seconds: float | None) -> "Transaction":
        return session.begin_transaction(timeout=seconds)

    def revision(self, driver: "Driver") -> str:
        with driver.session(database=self.database) as session:
            session.run("RETURN 1").consume()
            bookmark = " ".join(sorted(session.last_bookmarks().raw_values))
            if bookmark != self._applied:
                session.run("RETURN 1").consume()  # waits until what the bookmark counts can be read
                self._applied = bookmark
        return bookmark

    def count(self, types: list[str]) -> str:
        each = " UNION ALL ".join(f"MATCH ()-[r:{name}]->() RETURN count(r) AS n" for name in types)
        return f"CALL () {{ {each} }} RETURN sum(n) AS count"

    def quoted(self, name: str) -> str:
        # Neo4j reads \u0060 as a backtick before it looks for the end of a name.
        return "`" + name.replace("\\", "\\u005C").replace("`", "``") + "`"

    def check_names(self, labels: list[str], types: list[str]) -> None:
        pass

    def drop_data(self) -> None:
        pass

    def trouble(self) -> str | None:
        return None

    def close(self) -> None:
        pass


def engine_for(location: str, create: bool) -> Engine:
    return Neo4j(location) if "://" in location else Embedded(Path(location), create)
