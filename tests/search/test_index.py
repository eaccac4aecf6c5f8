"""The index against a plain scan of the texts, however it was cut into segments, merged and erased."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from titolario.errors import StoreError
from titolario.search import segments
from titolario.search.filing import Filed, Filing
from titolario.search.index import Index
from titolario.search.postings import Postings
from titolario.search.query import parse
from titolario.search.ranking import best, by_words
from titolario.search.segments import Catalogue, Entry, Part, Role, Segment, Sort
from titolario.search.words import content_words, key

WORDS = ["pesca", "pesche", "rete", "reti", "di", "attività", "241", "porto", "non"]
texts = st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join)
documents = st.tuples(st.sampled_from("abcdef"), st.lists(texts, max_size=3))


def entry(identifier, bodies, title=""):
    parts = [Part(f"~art{number}", Role.BODY, text) for number, text in enumerate(bodies, 1)]
    return Entry(identifier, Sort("law", None, None, None), 0, 0, 0, [Part("", Role.TITLE, title), *parts])


def stored(segment):
    shards = segment.postings.to_shards()
    return Segment(Catalogue.from_bytes(segment.catalogue.to_bytes()), Postings.from_shards(shards))


def find(pieces, text):
    shards = [piece.postings.to_shards() for piece in pieces]
    index, query = Index([piece.catalogue for piece in pieces], [len(own) for own in shards]), parse(text)
    places = index.read(query.words(), lambda wanted: [shards[segment][at] for segment, at in wanted])
    found = by_words(index, query, places, index.newest, index.alive)
    return [index.catalogue.ids[document] for document in best(found.scores, found.hits, 100, found.ids)]


@given(st.lists(st.lists(documents, min_size=1, max_size=4), min_size=1, max_size=4), texts, st.booleans())
def test_a_phrase_finds_exactly_the_newest_texts_that_have_it(batches, phrase, merged):
    pieces = [stored(segments.build(entry(*document) for document in batch)) for batch in batches]
    if merged:
        _, alive = segments.newest([name for batch in batches for name, _ in batch])
        masks = np.split(alive, np.cumsum([len(batch) for batch in batches])[:-1])
        pieces = [stored(segments.merge(zip(pieces, masks, strict=True)))]

    def spelt(text):
        return b" " + b" ".join(content_words(text)) + b" "

    newest = dict(document for batch in batches for document in batch)
    wanted = [name for name, bodies in newest.items() if any(spelt(phrase) in spelt(own) for own in bodies)]
    assert sorted(find(pieces, f'"{phrase}"')) == (sorted(wanted) if content_words(phrase) else [])


def test_words_are_found_across_many_shards_and_long_gaps():
    filler = " ".join(f"w{number % 5000}" for number in range(70_000))
    segment = segments.build([entry("a", ["tonno rosso"]), entry("b", [filler]), entry("c", ["tonni rossi"])])
    assert len(segment.postings.to_shards()) > 5
    assert find([segment], "tonno rosso") == ["a", "c"]
    assert find([segment], '"w4998 w4999 w0"') == ["b"]


def test_nothing_of_a_dropped_document_is_left_in_a_merged_segment():
    kept = entry("kept", ["reti da posta"])
    secret = entry("secret", ["zafferano e reti"])._replace(sort=Sort("judgment", None, None, "Tribunale"))
    merged = segments.merge([(segments.build([secret, kept]), np.array([False, True]))])
    assert key(b"zafferano") not in merged.postings.keys
    assert merged.postings.to_shards() == segments.build([kept]).postings.to_shards()
    assert merged.catalogue.to_bytes() == segments.build([kept]).catalogue.to_bytes()


def test_words_count_most_in_the_title_and_together_in_one_article():
    filler = "la regione provvede con proprio atto entro sessanta giorni"
    acts = [
        entry("apart", [f"{filler} avviso", f"{filler} accertamento"]),
        entry("together", [f"{filler} accertamento con avviso", filler]),
        entry("title", [filler, filler], "Avviso di accertamento"),
    ]
    assert find([segments.build(acts)], "avviso di accertamento") == ["title", "together", "apart"]


def test_a_filing_forgets_the_labels_of_removed_documents():
    first = {"a": Filed(1, ["t1"], ["pesca", "zafferano"]), "b": Filed(2, ["t2", "t1"], ["reti", "pesca"])}
    data = Filing.from_bytes(b"").updated(first, ()).to_bytes()
    filing = Filing.from_bytes(data).updated({"c": Filed(3, [], ["porti"])}, {"a"})
    assert filing.ids == ["b", "c"]
    assert [filing.labels.names[entry] for entry in filing.labels.entries] == ["reti", "pesca", "porti"]
    assert b"zafferano" in data and b"zafferano" not in filing.to_bytes()


def test_more_words_than_positions_can_count_are_refused():
    catalogue = segments.build([entry("a", ["pesca", "rete"])]).catalogue
    catalogue.parts["size"] = 2_000_000_000
    with pytest.raises(StoreError, match="four billion words"):
        Index([catalogue], [1])
