"""Writing a whole graph to one file, and putting it into a store of either engine."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgpack

from titolario.batching import batches
from titolario.drafts import whole_file
from titolario.errors import InputError, StoreError
from titolario.graph import copying, schema
from titolario.graph.backup_file import NODES, RELATIONSHIPS, SUMMARY, BackupReader, BackupWriter
from titolario.graph.connection import Connection
from titolario.graph.store import Store
from titolario.progress import Progress

_STARTS_AT_ONCE = 1_000
_ROWS_AT_ONCE = 20_000
_FILE_BYTES_PER_ROW = 500  # a few very long texts are a large transaction too


@dataclass(frozen=True)
class BackupReport:
    file: str
    nodes: int
    relationships: int
    checksum: str


@dataclass(frozen=True)
class Summary:
    nodes: int
    relationships: int
    labels: list[str]
    types: list[str]
    groups: list[str]  # of constraints and indexes
    state: dict[str, Any]


@dataclass(frozen=True)
class Backup:
    """A file that is open and has been checked."""

    path: Path
    reader: BackupReader
    summary: Summary


def back_up(store: Store, path: Path, progress: Progress) -> BackupReport:
    """Holds the writer's lock, because neither engine gives a reader a snapshot."""
    with whole_file(path) as draft, draft.open("wb") as stream, store.writing(None, progress) as connection:
        writer = BackupWriter(stream)
        labels: set[str] = set()
        types: set[str] = set()
        nodes = relationships = 0

        def written_nodes() -> Iterator[str]:
            for node in copying.nodes(connection):
                writer.add(NODES, node)
                labels.update(node[1])
                yield node[0]

        for ids in batches(written_nodes(), _STARTS_AT_ONCE):
            progress("Backing up nodes", nodes, None)
            nodes += len(ids)
            for relationship in copying.relationships_from(connection, ids):
                writer.add(RELATIONSHIPS, relationship)
                types.add(relationship[2])
                relationships += 1
        groups = schema.ensured(connection)
        summary = Summary(
            nodes, relationships, sorted(labels), sorted(types), groups, copying.state(connection)
        )
        writer.add(SUMMARY, vars(summary))
        return BackupReport(str(path), nodes, relationships, writer.finish())


@contextmanager
def opened(path: Path) -> Iterator[Backup]:
    try:
        with path.open("rb") as stream:
            reader = BackupReader(stream)
            [[fields]] = reader.frames(SUMMARY)
            summary = Summary(**fields)
            if summary.state["format"] > schema.FORMAT:
                raise InputError(f"holds a store of format {summary.state['format']}: upgrade Titolario")
            yield Backup(path, reader, summary)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or str(error)).lower()}") from error
    except (msgpack.UnpackException, LookupError, TypeError, ValueError) as error:
        raise InputError(f"{path}: is not a backup as Titolario writes them") from error


def restore(connection: Connection, backup: Backup, overwrite: bool, progress: Progress) -> BackupReport:
    summary, where = backup.summary, connection.engine.location
    connection.engine.check_names(summary.labels, summary.types)
    with connection.exclusive():
        if not (overwrite or copying.state(connection).get("restoring") or copying.is_empty(connection)):
            raise StoreError(
                f"the store at {where} is not empty: name another, or use --replace to delete all of it"
            )
        size = max(summary.nodes + summary.relationships, backup.reader.size // _FILE_BYTES_PER_ROW)
        with copying.loading(connection, size, summary.groups, summary.state, progress) as loader:
            for rows in _batches(backup, NODES):
                progress("Restoring nodes", loader.nodes, summary.nodes)
                loader.add_nodes(rows)
            for rows in _batches(backup, RELATIONSHIPS):
                progress("Restoring relationships", loader.relationships, summary.relationships)
                loader.add_relationships(rows)
    return BackupReport(str(backup.path), loader.nodes, loader.relationships, backup.reader.checksum)


def _batches(backup: Backup, kind: str) -> Iterator[list[Any]]:
    for frame in backup.reader.frames(kind):
        yield from batches(frame, _ROWS_AT_ONCE)
