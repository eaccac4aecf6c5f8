"""Each document's most prominent phrases, counted without looking at any other document."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from titolario.enrich.corpus import Corpus, Segment
from titolario.enrich.labels.controlled import ControlledTerms
from titolario.enrich.labels.phrases import CUED, Phrases, find_phrases
from titolario.enrich.labels.rules import Rules
from titolario.enrich.labels.set_phrases import SetPhrases
from titolario.enrich.labels.spans import best_of_runs, run_starts, span_sums, top_rows
from titolario.enrich.labels.units import MARGIN, Stream
from titolario.enrich.labels.vocabulary import KEY_BITS, Vocabulary, blocks
from titolario.enrich.labels.words import Role

_KEPT = 100  # phrases a document
_TITLE_LENGTH = 120  # tokens: an untitled text up to this long is read as a title
_LONGEST_HEADING = 24
_LAST_RESORT = 0.15  # a form this poor gains nothing from standing in headings
SPELLING_BITS = 8
_CAPITAL = np.uint32(0x80)  # a bit of a spelling, whose others are a hash
_STEP = 1 / 256  # weights are multiples of this, so that their sums do not depend on the order


class Candidates(NamedTuple):
    """One row for each phrase of each document, in order of document."""

    document: NDArray[np.int32]
    key: NDArray[np.uint64]
    start: NDArray[np.int64]  # in the corpus's tokens: an occurrence of its commonest spelling there
    length: NDArray[np.uint8]
    spelling: NDArray[np.uint32]  # tells the spellings of one key apart; its last byte nearly always does
    occurrences: NDArray[np.int32]
    in_title: NDArray[np.float32]
    in_text: NDArray[np.float32]
    form: NDArray[np.float32]
    doubt: NDArray[np.float32]
    framed: NDArray[np.bool_]

    @classmethod
    def none(cls) -> "Candidates":
        return cls._make(np.zeros(0, kind) for kind in ("i4", "u8", "i8", "u1", "u4", "i4", *["f4"] * 4, "?"))

    def take(self, rows: NDArray[np.intp] | slice) -> "Candidates":
        return Candidates._make(column[rows] for column in self)


def find_candidates(corpus: Corpus, vocabulary: Vocabulary, rules: Rules) -> list[Candidates]:
    """In blocks of whole documents."""
    set_phrases = SetPhrases(vocabulary)
    banned = np.array(list(rules.banned), dtype=np.uint64)
    controlled = ControlledTerms(rules.concepts) if rules.concepts else None
    return [
        _Block(corpus, vocabulary, first, end).candidates(set_phrases, controlled, banned)
        for first, end in blocks(corpus)
    ]


def commonest_spellings(variants: NDArray[np.uint64], counts: NDArray[np.intp]) -> NDArray[np.intp]:
    """The winner among each key's `variants`, which are sorted and end in their spelling's byte.

    Drafters capitalise freely, so a spelling with no capital counts three times.
    """
    votes = counts * np.where(variants & _CAPITAL, 1, 3)
    return best_of_runs(votes, run_starts(variants >> np.uint64(SPELLING_BITS)))


class _Block:
    def __init__(self, corpus: Corpus, vocabulary: Vocabulary, first: int, end: int) -> None:
        self.vocabulary, self.first = vocabulary, first
        titles = corpus.document_starts[first : end + 1]
        bounds = corpus.segment_starts[titles[0] : titles[-1] + 1]
        self.offset = bounds[0]
        edges = np.concatenate([[0] * (MARGIN - 1), bounds - bounds[0], [bounds[-1] - bounds[0]] * MARGIN])
        self.tokens = np.insert(corpus.tokens[bounds[0] : bounds[-1]], edges, vocabulary.boundary)

        # By segment:
        self.kind = corpus.segment_kinds[titles[0] : titles[-1]]
        self.document = np.repeat(np.arange(end - first), np.diff(titles))
        self.document_start = corpus.segment_starts[titles[:-1]][self.document]
        sizes = np.diff(bounds)
        self.untitled = (sizes[titles[:-1] - titles[0]] == 0)[self.document]
        self.document_length = np.diff(corpus.segment_starts[titles])[self.document]
        short = self.document_length <= _TITLE_LENGTH
        spans = sizes + 1
        spans[0] += MARGIN
        spans[-1] += MARGIN
        self.segment = np.repeat(np.arange(len(sizes), dtype=np.int32), spans)
        worded = np.append(np.flatnonzero(sizes), len(sizes))
        first_worded = worded[np.searchsorted(worded, titles[:-1] - titles[0])]
        self.openings = bounds[first_worded] - self.offset + first_worded + MARGIN  # by document, in `tokens`
        self.in_prose = np.repeat((self.kind == Segment.BODY) & ~(self.untitled & short), spans)

    def candidates(
        self, set_phrases: SetPhrases, controlled: ControlledTerms | None, banned: NDArray[np.uint64]
    ) -> Candidates:
        stream = Stream(self.vocabulary, self.tokens, self.in_prose)
        phrases = find_phrases(stream, set_phrases)
        if controlled:
            phrases, keys = controlled.restrict(stream, phrases)
        else:
            keys = self.vocabulary.key_codes(self.tokens, phrases.starts, phrases.lengths)
        segments = self.segment[phrases.starts]
        positions = phrases.starts - MARGIN - segments + self.offset
        packed = self.document[segments].astype(np.uint64) << np.uint64(KEY_BITS) | keys
        spellings = self._spellings(phrases)
        packed = packed << np.uint64(SPELLING_BITS) | spellings.astype(np.uint8)
        order = np.argsort(packed)
        packed = packed[order]
        variants = run_starts(packed)
        groups = run_starts(packed[variants] >> np.uint64(SPELLING_BITS))
        commonest = commonest_spellings(packed[variants], np.diff(variants, append=len(order)))
        example = np.minimum.reduceat(order, variants)[commonest]

        in_title, in_text = self._prominence(phrases, segments, positions, order, variants[groups])
        documents = (self.document[segments[example]] + self.first).astype(np.int32)
        form = phrases.form[example]
        merit = (in_title + in_text) * form * ~np.isin(keys[example], banned)
        kept = top_rows(documents, merit, _KEPT)
        kept = kept[merit[kept] > 0]
        example = example[kept]
        return Candidates(
            document=documents[kept],
            key=keys[example],
            start=positions[example],
            length=phrases.lengths[example].astype(np.uint8),
            spelling=spellings[example],
            occurrences=np.diff(variants[groups], append=len(order))[kept].astype(np.int32),
            in_title=in_title[kept].astype(np.float32),
            in_text=in_text[kept].astype(np.float32),
            form=form[kept].astype(np.float32),
            doubt=phrases.doubt[example].astype(np.float32),
            framed=phrases.framed[example],
        )

    def _heading_lengths(self) -> NDArray[np.intp]:
        """By document, the tokens of a heading that runs into its text ("Comodato Il comodato è"), or 0."""
        vocabulary = self.vocabulary
        window = self.tokens.take(self.openings[:, None] + np.arange(1, _LONGEST_HEADING), mode="clip")
        role, following = vocabulary.role[window], vocabulary.role[np.roll(window, -1, axis=1)]
        new_sentence = (role >= Role.STOP) & (role != Role.WORD) & vocabulary.sentence_case[window]
        numbered = (role == Role.NUMBER) & (following == Role.SIGN)
        ends = new_sentence | numbered
        first = np.argmax(ends | (role == Role.SIGN) | (role == Role.NUMBER), axis=1)
        return (first + 1) * ends[np.arange(len(first)), first]

    def _spellings(self, phrases: Phrases) -> NDArray[np.uint32]:
        shown = self.vocabulary.shown(self.tokens, np.roll(self.tokens, 1))
        hashes, capitals = (
            span_sums(table.take(shown), phrases.starts, phrases.starts + phrases.lengths)
            for table in (self.vocabulary.spelling_codes, self.vocabulary.has_capital)
        )
        return np.where(capitals, hashes | _CAPITAL, hashes & ~_CAPITAL)

    def _prominence(
        self,
        phrases: Phrases,
        segments: NDArray[np.int32],
        positions: NDArray[np.int64],
        order: NDArray[np.intp],
        groups: NDArray[np.intp],
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """What the title and what the rest of the document give to each phrase."""

        def gathered(weights: NDArray[np.floating], combine: np.ufunc) -> NDArray[np.float64]:
            return combine.reduceat(np.ceil(weights / _STEP)[order], groups) * _STEP

        kind, depth = self.kind[segments], positions - self.document_start[segments]
        # The longer the text, the more its title must weigh to keep up.
        scale = np.log2(np.maximum(self.document_length / 500, 1))
        # With no title the opening words stand in for one, the more surely the longer the text.
        opening = self.untitled * np.minimum(0.35 + 0.3 * scale, 0.8)
        title = np.where(
            kind == Segment.TITLE, 1 / (1 + depth / 150), opening[segments] * np.maximum(1 - depth / 70, 0)
        )
        title[self.untitled[segments] & (depth < self._heading_lengths()[self.document[segments]])] = 1
        in_title = gathered(title * (3.5 + 0.6 * scale)[segments] * np.minimum(phrases.fit, CUED), np.maximum)
        in_headings = gathered(
            phrases.fit * ((kind == Segment.HEADING) & (phrases.form > _LAST_RESORT)), np.add
        )
        in_body = gathered(phrases.fit * (kind == Segment.BODY), np.add)
        return in_title, 1.3 * np.log1p(in_headings) + np.log1p(in_body)
