"""The field that a document's labels point to, as one more label: "scuola" for "mensa scolastica"."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from titolario.enrich.corpus import Corpus, ranges, tokenise
from titolario.enrich.fields import phrase_fields, word_fields
from titolario.enrich.labels import wordlists
from titolario.enrich.labels.candidates import Candidates
from titolario.enrich.labels.keys import label_key
from titolario.enrich.labels.spans import run_starts, top_rows
from titolario.enrich.lexicon import key
from titolario.enrich.words import Role, Words, chain, keys_of, look_up
from titolario.model.topics import Text

_NAMES = " ".join(wordlists.FIELDS.split()).split(", ")
FIELDS = sorted(_NAMES, key=lambda name: key(f"{name}:"))  # in the order of the keys that `fields` gives them
_KEYS = keys_of(f"{name}:" for name in FIELDS)
_AMBIGUOUS = frozenset(map(label_key, wordlists.AMBIGUOUS.split()))
_MOST = 2
_HINT = 0.25  # what an ambiguous word counts for


def broader_labels(
    corpus: Corpus, chosen: Candidates, saliences: NDArray[np.float64]
) -> Iterator[tuple[int, int, float]]:
    """A document, its field's position in `FIELDS`, and a salience. In order of document, best first."""
    rows, fields, weights, cues = _cues(corpus, chosen.start, chosen.length)
    if not len(rows):
        return
    # A word counts once for its document, by the best label that it is in.
    cells = chosen.document[rows].astype(np.int64) * len(FIELDS) + fields
    weights = weights * saliences[rows]
    order = np.lexsort((-weights, cues, cells))
    cells, cues, weights = cells[order], cues[order], weights[order]
    distinct = np.union1d(run_starts(cells), run_starts(cues))
    starts = run_starts(cells[distinct])
    evidence = np.add.reduceat(weights[distinct], starts)
    documents, fields = np.divmod(cells[distinct][starts], len(FIELDS))
    best = top_rows(documents, evidence, _MOST)
    # The more a text says, the more it must say of a field to be about it.
    needed = np.minimum(0.3 + 0.2 * np.log2(np.maximum(corpus.lengths()[documents[best]] / 50, 1)), 0.95)
    best = best[evidence[best] >= needed]
    salience = np.minimum(0.25 * evidence[best], 0.4).round(4)
    yield from zip(documents[best].tolist(), fields[best].tolist(), salience.tolist(), strict=True)


def field_of(phrase: str) -> str | None:
    corpus = tokenise([Text("", phrase, ())])
    _, fields, _, _ = _cues(corpus, np.array([0]), corpus.lengths())
    return FIELDS[fields[0]] if len(fields) else None


def _cues(
    corpus: Corpus, starts: NDArray[np.int64], lengths: NDArray[np.integer]
) -> tuple[NDArray, NDArray, NDArray, NDArray]:
    """Each word or pair of words in these spans that points to a field: its span, field, weight and key."""
    forms, tokens = np.unique(corpus.tokens[ranges(starts, starts + lengths)], return_inverse=True)
    words = Words([corpus.forms[form] for form in forms.tolist()])
    content = np.isin(words.roles[tokens], (Role.WORD, Role.OPENER))
    tokens, rows = tokens[content], np.repeat(np.arange(len(starts)), lengths)[content]

    of_forms = word_fields(words)
    weights = np.ones(len(of_forms))
    weights[[form for form in np.flatnonzero(of_forms) if label_key(words.lower[form]) in _AMBIGUOUS]] = _HINT
    fields, weights, cues = of_forms[tokens], weights[tokens], words.stems[tokens]
    phrases, of_phrases = phrase_fields()
    found = look_up(phrases, chain(cues[:-1], cues[1:]))
    pairs = np.flatnonzero((found >= 0) & (rows[:-1] == rows[1:]))
    # "Proprietà industriale" says nothing of industry.
    fields[pairs + 1] = 0
    fields[pairs], weights[pairs], cues[pairs] = of_phrases[found[pairs]], 1, phrases[found[pairs]]
    positions = look_up(_KEYS, fields)
    listed = positions >= 0
    return rows[listed], positions[listed], weights[listed], cues[listed]
