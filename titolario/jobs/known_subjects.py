"""The table of subjects that a run's topics are compared with."""

from pathlib import Path
from typing import Any

from titolario.errors import InputError
from titolario.model.identifiers import document_key


def read_subjects(table: Path, column: str) -> dict[str, str]:
    from titolario.ingest.cells import as_list
    from titolario.ingest.tables import read_column

    try:
        cells = {name: _first(as_list(cell)) for name, cell in read_column(table, column).items()}
    except InputError as error:
        raise InputError(f"{table}: {error}") from error
    subjects = {name: cell for name, cell in cells.items() if cell}
    if not subjects:
        raise InputError(f"{table}: its column `{column}` is empty")
    return subjects


def _first(cell: Any) -> str:
    """Letter case and spacing make no new subject."""
    value = next(iter(cell), None) if isinstance(cell, list) else cell
    return "" if value is None or value != value else " ".join(str(value).casefold().split())


def by_graph_id(subjects: dict[str, str], ids: list[str]) -> dict[str, str]:
    """A table may spell an act's URN otherwise than the graph does."""
    found = {name: subjects[name] for name in ids if name in subjects}
    if others := {document_key(name): subject for name, subject in subjects.items() if name not in found}:
        found |= {
            name: others[key] for name in ids if name not in found and (key := document_key(name)) in others
        }
    return found
