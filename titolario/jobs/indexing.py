"""Keeping the search index true. Documents enter it in the transaction that stores them."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

import numpy as np

from titolario.batching import batches
from titolario.graph import search_index, search_texts
from titolario.graph.connection import Connection, Transaction
from titolario.graph.records import DocumentRecord, Properties
from titolario.graph.search_index import Stored
from titolario.graph.store import Store
from titolario.model.documents import Kind
from titolario.model.identifiers import article_id
from titolario.model.runs import Profile
from titolario.model.topics import CORPORA
from titolario.progress import Progress, silent
from titolario.search import segments
from titolario.search.filing import Filed, Filing
from titolario.search.postings import Postings
from titolario.search.segments import FOR_EVER, Catalogue, Entry, Mask, Part, Role, Segment, Sort
from titolario.search.words import citation_words, named, short_name

_STAGE = "Indexing"
_FULL_WORDS = 4_000_000  # what one merge holds in memory, and what erasing one document rewrites
_GROWTH = 4  # a segment is merged once the newer ones are a quarter of it, so each word moves few times
_MOST_REPLACED = 0.25
_PAGE = 1_000


def enter(transaction: Transaction, added: Sequence[DocumentRecord], changed: Sequence[str] = ()) -> None:
    """Index new documents from their records, and those `changed` as the graph now has them."""
    if records := [*added, *(search_texts.records(transaction, changed) if changed else ())]:
        search_index.relist(transaction, [_store(transaction, segments.build(map(entry_of, records)))])


def settle(connection: Connection, progress: Progress = silent) -> None:
    """Merge small segments, and clear out replaced entries. The caller holds the writer's lock."""
    with connection.transaction() as transaction:
        listed = _listed(transaction)
    groups = list(_to_merge(listed))
    for done, group in enumerate(groups):
        progress(_STAGE, done, len(groups))
        with connection.transaction() as transaction:
            _merge(transaction, {segment: listed[segment] for segment in group})


def erase(transaction: Transaction, ids: Collection[str]) -> None:
    """Rewrite every segment that holds any wording of these documents."""
    gone = set(ids)
    for segment, (catalogue, alive) in _listed(transaction).items():
        if not gone.isdisjoint(catalogue.ids):
            _merge(transaction, {segment: (catalogue, alive & [name not in gone for name in catalogue.ids])})


def reindex(store: Store, progress: Progress) -> int:
    """Index everything again, and return how many documents that is. Searches go on meanwhile."""
    with store.writing("documents", progress) as connection:
        with connection.transaction() as transaction:
            ids, old = search_texts.loaded_ids(transaction), search_index.state(transaction).segments
        for number, page in enumerate(batches(ids, _PAGE)):
            progress(_STAGE, number * _PAGE, len(ids))
            with connection.transaction() as transaction:
                enter(transaction, [], page)
        with connection.transaction() as transaction:
            search_index.relist(transaction, [], old)
        settle(connection, progress)
    return len(ids)


def catalogue_of(transaction: Transaction, segment: Stored) -> Catalogue:
    return Catalogue.from_bytes(search_index.catalogue(transaction, segment))


def filing_name(corpus: str) -> str:
    return f"search/filing/{corpus}"


def refile(
    corpus: str,
    profiles: Mapping[str, Profile],
    digests: Mapping[str, str],
    removed: Collection[str],
    stored: Callable[[str], bytes],
    write: Callable[[str, bytes], None],
) -> None:
    """Note the topics and labels that a run gives to these documents."""
    if corpus in CORPORA and (profiles or removed):
        changed = {
            name: Filed(
                int(digests[name], 16), [t.topic for t in own.topics], [label.name for label in own.labels]
            )
            for name, own in profiles.items()
            if name in digests
        }
        filing = Filing.from_bytes(stored(filing_name(corpus))).updated(changed, set(removed))
        write(filing_name(corpus), filing.to_bytes())


_Listed = dict[Stored, tuple[Catalogue, Mask]]  # with the documents that no later segment replaces


def _listed(transaction: Transaction) -> _Listed:
    stored = search_index.state(transaction).segments
    catalogues = [catalogue_of(transaction, segment) for segment in stored]
    _, alive = segments.newest([name for catalogue in catalogues for name in catalogue.ids])
    masks = np.split(alive, np.cumsum([len(catalogue.ids) for catalogue in catalogues], dtype=int))
    return dict(zip(stored, zip(catalogues, masks, strict=False), strict=True))


def _to_merge(listed: _Listed) -> Iterator[list[Stored]]:
    def needs_clearing(catalogue: Catalogue, alive: Mask) -> bool:
        # A judgment may have been loaded again to hide more: its former words must not linger.
        replaced = {catalogue.sorts[sort].kind for sort in catalogue.documents["sort"][~alive]}
        return Kind.JUDGMENT in replaced or 1 - alive.mean() > _MOST_REPLACED

    words = {segment: catalogue.words() for segment, (catalogue, _) in listed.items()}
    small = sorted((segment for segment in listed if words[segment] < _FULL_WORDS), key=words.__getitem__)
    while small and words[small[-1]] > _GROWTH * sum(words[segment] for segment in small[:-1]):
        small.pop()
    groups = [*batches(small, _FULL_WORDS, words.__getitem__), *([own] for own in listed if own not in small)]
    return (group for group in groups if len(group) > 1 or needs_clearing(*listed[group[0]]))


def _merge(transaction: Transaction, group: _Listed) -> None:
    def read(segment: Stored, catalogue: Catalogue) -> Segment:
        shards = search_index.shards(transaction, [(segment, at) for at in range(segment.shards)])
        return Segment(catalogue, Postings.from_shards(shards))

    kept = [(read(segment, catalogue), alive) for segment, (catalogue, alive) in group.items() if alive.any()]
    search_index.relist(transaction, [_store(transaction, segments.merge(kept))] if kept else [], list(group))


def _store(transaction: Transaction, segment: Segment) -> Stored:
    return search_index.add(transaction, segment.catalogue.to_bytes(), segment.postings.to_shards())


def entry_of(record: DocumentRecord) -> Entry:
    facts, is_law = record.properties, record.label == "Law"
    sort = Sort(record.label.lower(), facts["type"], facts.get("authority"), facts.get("court"))
    year = facts["year"] or 0
    born = facts["date"] or datetime.date(min(max(year, 1), datetime.MAXYEAR), 1, 1)
    cited: defaultdict[str, list[bytes]] = defaultdict(list)
    for link in record.links:
        cited[link.source] += citation_words(link.document, link.article)

    names = [record.key]
    if facts["number"] and year:
        names.append(short_name(facts["number"], year))
    parts = [Part("", Role.TITLE, facts["title"] or "", [named(name) for name in names])]
    if facts.get("preamble") or cited[record.id]:
        parts.append(Part("", Role.PREAMBLE, facts.get("preamble") or "", cited[record.id]))
    parts += (_part(record, part, cited[part["id"]]) for part in record.parts)
    if not is_law:
        from titolario.ingest.anonymise import TAG

        parts = [part._replace(text=TAG.sub("", part.text)) for part in parts]
    return Entry(record.id, sort, year, born.toordinal(), int(facts["digest"], 16), parts)


def _part(record: DocumentRecord, part: Properties, cited: list[bytes]) -> Part:
    text, since, until = part["text"] or "", part.get("valid_from"), part.get("valid_to")
    if part.get("number"):
        text = f"art. {part['number']} {part['heading'] or ''} {text}"
        cited = [*cited, named(article_id("", "", part["number"]))]
    # The oldest wording loaded stands in for the days before it.
    is_later = since and since > min(record.properties.get("versions") or [since])
    return Part(
        part["id"].removeprefix(record.id),
        Role.REPEALED if part.get("repealed") else Role.BODY,
        text,
        cited,
        since.toordinal() if since and is_later else 0,
        until.toordinal() if until else FOR_EVER,
    )
