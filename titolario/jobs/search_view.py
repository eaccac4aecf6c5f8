"""The index and the current run in memory, read again whenever either changes in the store."""

import datetime
import threading
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from titolario.graph import chunks, search_index, search_texts, vectors
from titolario.graph.connection import Connection, Transaction, time_limit
from titolario.graph.search_index import State, Stored
from titolario.jobs import filtering
from titolario.jobs.asking import find_label
from titolario.jobs.indexing import catalogue_of, filing_name
from titolario.model.filters import Filters
from titolario.model.topics import CORPORA
from titolario.search.filing import Filing
from titolario.search.index import Index, Places, Wording
from titolario.search.segments import Catalogue, Mask
from titolario.search.subjects import Subjects


@dataclass
class View:
    state: State
    catalogues: dict[Stored, Catalogue]
    index: Index
    run: list[tuple[Filing, vectors.Vectors]]
    corpora: list[Subjects]
    _last_period: dict[tuple, tuple[Wording, Mask]] = field(default_factory=dict)

    def places(self, transaction: Transaction, words: Collection[bytes]) -> dict[bytes, Places]:
        def fetch(wanted: list[tuple[int, int]]) -> list[bytes]:
            return search_index.shards(
                transaction, [(self.state.segments[at], shard) for at, shard in wanted]
            )

        return self.index.read(words, fetch)

    def filed(self, document: int) -> tuple[str | None, list[str]]:
        """Its main topic and its labels."""
        for subjects in self.corpora:
            if (row := subjects.rows[document]) >= 0:
                return next(iter(subjects.topics.of(row)), None), subjects.labels.of(row)
        return None, []

    def period(self, transaction: Transaction, filters: Filters) -> tuple[Wording, Mask]:
        """The wording that `as_of` and `in_force` ask for, and the documents that they leave."""
        index, day = self.index, filters.as_of or datetime.date.today()
        if not (filters.as_of or filters.in_force):
            return index.newest, index.alive
        name = filters.as_of, filters.in_force and day
        if known := self._last_period.get(name):
            return known
        laws, articles = search_texts.repealed(transaction, day) if filters.in_force else ([], None)
        existed = index.documents["born"] <= (filters.as_of or datetime.date.max).toordinal()
        period = index.wording(name, filters.as_of, articles), index.alive & existed & ~index.mask(laws)
        self._last_period = {name: period}
        return period

    def passing(self, transaction: Transaction, filters: Filters) -> Mask:
        """What `filtering.passing` finds in the graph, the period aside, in a fraction of the time."""
        index, sort = self.index, filtering.Sort.of(filters)
        admitted = [
            filters.kind in (None, own.kind) and sort.admits(*own[1:]) for own in index.catalogue.sorts
        ]
        passes = np.array(admitted, dtype=bool)[index.documents["sort"]]
        if filters.from_year or filters.to_year:
            years = index.documents["year"]
            passes &= (years >= (filters.from_year or 1)) & (years <= (filters.to_year or datetime.MAXYEAR))
        if filters.topic:
            topics = filtering.topics_under(transaction, filters.topic)
            passes &= np.any(
                [np.zeros_like(passes), *(own.topics.having(topics) for own in self.corpora)], axis=0
            )
        if filters.label:
            labels = [find_label(transaction, filters.label) or filters.label]
            found = (own.labels.having(labels, filters.rank) for own in self.corpora)
            passes &= np.any([np.zeros_like(passes), *found], axis=0)
        return passes


class Views:
    """Threads share one view, and one of them loads the next."""

    def __init__(self) -> None:
        self._view: View | None = None
        self._loading = threading.Lock()

    def current(self, connection: Connection, transaction: Transaction) -> View:
        state = search_index.state(transaction)
        with self._loading:
            if not self._view or self._view.state != state:
                with time_limit(None):
                    self._view = _load(connection, self._view)
            return self._view


def _load(connection: Connection, earlier: View | None) -> View:
    known = earlier.catalogues if earlier else {}
    with connection.transaction() as transaction, ThreadPoolExecutor(1) as reader:
        state = search_index.state(transaction)
        kept = earlier.run if earlier and earlier.state.run == state.run else []
        # The store sends the run while the index is being put together.
        reading = reader.submit(_read_run, connection) if state.run and not kept else None
        catalogues = {
            segment: known.get(segment) or catalogue_of(transaction, segment) for segment in state.segments
        }
        index = Index(list(catalogues.values()), [segment.shards for segment in state.segments])
        run = reading.result() if reading else kept
    return View(state, catalogues, index, run, [Subjects(index, filing, *own) for filing, own in run])


def _read_run(connection: Connection) -> list[tuple[Filing, vectors.Vectors]]:
    with connection.transaction() as transaction:
        return [
            (Filing.from_bytes(data), vectors.read(transaction, corpus))
            for corpus in CORPORA
            if (data := chunks.read(transaction, filing_name(corpus)))
        ]
