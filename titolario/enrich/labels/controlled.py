"""Candidates that are all terms of a controlled vocabulary, found wherever they stand in the text."""

import numpy as np
from numpy.typing import NDArray

from titolario.enrich.labels.concepts import Concepts
from titolario.enrich.labels.keys import label_key
from titolario.enrich.labels.phrases import Phrases
from titolario.enrich.labels.spans import span_sums
from titolario.enrich.labels.units import Stream
from titolario.enrich.labels.vocabulary import KeyFinder, label_code
from titolario.enrich.labels.words import BROAD, FULL, Role, as_label
from titolario.enrich.words import look_up


class ControlledTerms:
    def __init__(self, concepts: Concepts) -> None:
        self._concepts = concepts
        self._finder = KeyFinder(list(concepts.by_key))
        preferred = [as_label(terms[0][1].term) for terms in concepts.by_key.values()]
        self._keys = np.array(list(map(label_code, preferred)), dtype=np.uint64)
        # Where most terms are in lower case a capital marks a name: "Riunione" is an island.
        self._capitals_count = 2 * sum(term[0].islower() for term in preferred) > len(preferred)

    def restrict(self, stream: Stream, phrases: Phrases) -> tuple[Phrases, NDArray[np.uint64]]:
        """The terms in `stream`, weighed as the grammar's `phrases` are, and their preferred terms' keys."""
        starts, lengths, terms = self._finder.find(stream.vocabulary, stream.tokens)
        spans = (phrases.starts << 8 | phrases.lengths).astype(np.uint64)
        order = np.argsort(spans)
        found = look_up(spans[order], (starts << 8 | lengths).astype(np.uint64))
        parsed = found >= 0
        form, fit = (np.append(column[order], 0)[found] for column in (phrases.form, phrases.fit))

        # A term that the grammar did not offer must not be a formula, nor a lone word that is no noun there.
        ends = starts + lengths
        is_word = stream.role == Role.WORD
        substance = span_sums(stream.vocabulary.substance.take(stream.tokens) * is_word, starts, ends)
        introduced = stream.role[starts - 1] >= Role.ARTICLE
        kept = parsed | np.where(lengths > 1, substance > BROAD, is_word[starts] & introduced)
        lone = np.flatnonzero(kept & (lengths == 1))
        forms, positions = np.unique(stream.tokens[starts[lone]], return_inverse=True)
        kept[lone] = np.array([self._is_term(stream.vocabulary.forms[form]) for form in forms], bool)[
            positions
        ]
        # The vocabulary vouches for its terms, however long.
        form = np.where(lengths > 1, np.minimum(substance / FULL, 1), np.maximum(form, 0.05))
        fit = np.where(parsed, fit, np.where(lengths > 1, 0.8, 0.3))
        nothing = np.zeros(len(starts))
        columns = (starts, lengths, form, fit, nothing, nothing > 0)
        return Phrases._make(column[kept] for column in columns), self._keys[terms[kept]]

    def _is_term(self, form: str) -> bool:
        concept = self._concepts.of(form)
        if not concept:
            return False
        is_name = (
            self._capitals_count and concept.term.istitle() and label_key(concept.term) == label_key(form)
        )
        return not is_name or (not form.islower() and form.lower() == concept.term.lower())
