"""The default topic model: fit it on a corpus, place any text with it, keep it as plain arrays."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass, fields, replace
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import NDArray

from titolario.enrich.centres import Centres, Placer, blend
from titolario.enrich.corpus import Corpus, tokenise
from titolario.enrich.embedding import Embedding
from titolario.enrich.matrices import Floats, largest
from titolario.enrich.terms import TermFinder
from titolario.enrich.vocabulary import Vocabulary
from titolario.errors import UsageError
from titolario.model.topics import Keyword, Membership, Text
from titolario.workers import cluster_address, spread

_TERMS_SHOWN = 5
_BLOCK_TOKENS = 1 << 21
_BLOCKS_WORTH_PROCESSES = 4
_MOST_PROCESSES = 4  # each holds half a gigabyte


@dataclass(frozen=True)
class FitOptions:
    topics: int | None = None  # merge down to this many
    seed: int = 0
    encode: Callable[[Corpus], Floats] | None = None  # a pretrained encoder's vectors, to help clustering


@dataclass
class Placement:
    """One entry for each document."""

    memberships: list[list[Membership]]  # the main topic first; empty: no topic
    terms: list[list[str]]  # the terms that did most to put it in its main topic
    vectors: Floats  # unit rows; zero where no term is known


@dataclass(frozen=True)
class TopicModel:
    keywords: list[list[Keyword]]
    parents: list[int]  # each topic's subject; empty when there is no hierarchy
    subject_keywords: list[list[Keyword]]
    written: list[str]  # each term's commonest form; empty for those never shown
    vocabulary: Vocabulary
    embedding: Embedding
    centres: Centres
    is_noun: NDArray[np.bool_]

    def place(self, corpus: Corpus) -> Placement:
        """A document gets the same result alone, in any batch, and from `fit` (`core` aside)."""
        return self._place(corpus, TermFinder(corpus.forms))

    def embed_phrases(self, phrases: Sequence[str]) -> Floats:
        """Unit rows; zero for a phrase of which nothing is known."""
        corpus = tokenise(Text("", phrase, ()) for phrase in phrases)
        found = TermFinder(corpus.forms).find(corpus, skip_formulae=False)
        return self.embedding.phrases(self.vocabulary.count(corpus, found).counts, self.vocabulary)

    def to_arrays(self) -> dict[str, np.ndarray]:
        wording = {
            "keywords": [[astuple(keyword) for keyword in top] for top in self.keywords],
            "subject_keywords": [[astuple(keyword) for keyword in top] for top in self.subject_keywords],
            "parents": self.parents,
            "written": self.written,
        }
        arrays = {"wording": np.frombuffer(json.dumps(wording).encode(), np.uint8), "is_noun": self.is_noun}
        for name in ("vocabulary", "embedding", "centres"):
            part = getattr(self, name)
            arrays |= {f"{name}_{field.name}": getattr(part, field.name) for field in fields(part)}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        def columns(name: str, part: type) -> list[np.ndarray]:
            return [arrays[f"{name}_{field.name}"] for field in fields(part)]

        wording = json.loads(arrays["wording"].tobytes())
        return cls(
            [[Keyword(*keyword) for keyword in top] for top in wording["keywords"]],
            wording["parents"],
            [[Keyword(*keyword) for keyword in top] for top in wording["subject_keywords"]],
            wording["written"],
            Vocabulary(*columns("vocabulary", Vocabulary)),
            Embedding(*columns("embedding", Embedding)),
            Centres(*columns("centres", Centres)),
            arrays["is_noun"],
        )

    def _place(self, corpus: Corpus, finder: TermFinder) -> Placement:
        width = self.embedding.directions.shape[1] + int(self.vocabulary.is_field.sum())
        placement = Placement([], [], np.zeros((len(corpus), width), dtype=np.float32))
        work = partial(self._place_block, finder)
        blocks = (replace(block, forms=[]) for block in corpus.blocks(_BLOCK_TOKENS))  # the finder has them
        if len(corpus.tokens) > _BLOCK_TOKENS * (1 if cluster_address() else _BLOCKS_WORTH_PROCESSES):
            parts = spread(work, ([block] for block in blocks), most_processes=_MOST_PROCESSES)
        else:
            parts = map(work, blocks)
        for part in parts:
            done = len(placement.memberships)
            placement.vectors[done : done + len(part.vectors)] = part.vectors
            placement.memberships += part.memberships
            placement.terms += part.terms
        return placement

    def _place_block(self, finder: TermFinder, block: Corpus) -> Placement:
        passages = self.vocabulary.count(block, finder.find(block))
        rows = self.vocabulary.documents(passages)
        vectors = self.embedding.documents(rows, self.vocabulary)
        if not self.keywords:
            return Placement([[] for _ in block.ids], [[] for _ in block.ids], vectors)
        placement, placer = Placement([], [], vectors), Placer(self.centres, self.vocabulary)
        rows = blend(rows, self.vocabulary)
        centres, fits = placer.nearest(rows)
        main = np.where(centres >= 0, self.centres.topics[centres], -1)
        further = placer.further_topics(passages, main)
        evidence = placer.evidence(rows, centres)
        evidence.data *= self.is_noun[evidence.indices]
        for document, (topic, weight) in enumerate(zip(main.tolist(), _weights(fits).tolist(), strict=True)):
            topics = [(topic, 1.0), *further.get(document, ())] if topic >= 0 else []
            placement.memberships.append(
                [Membership(n, round(weight * part, 4), False) for n, part in topics]
            )
            row = slice(*evidence.indptr[document : document + 2])
            best = evidence.indices[row][largest(evidence.data[row], 3 * _TERMS_SHOWN)]
            placement.terms.append(_without_repeats([self.written[term] for term in best.tolist()]))
        return placement


def fit(
    corpus: Corpus, options: FitOptions, previous: Sequence[int] | None = None
) -> tuple[TopicModel, Placement]:
    """`previous` gives each document's topic in an earlier run, or -1: the new topics stay close to those."""
    # Placing needs neither the clustering library nor SciPy's linkage.
    from titolario.enrich.fitting import learn

    if options.topics is not None and options.topics < 1:
        raise UsageError(f"the number of topics must be at least 1, not {options.topics}")
    finder = TermFinder(corpus.forms)
    earlier = np.full(len(corpus), -1) if previous is None else np.array(previous, dtype=np.int64)
    model, clustered = learn(corpus, finder, options, earlier)
    placement = model._place(corpus, finder)
    for topics, cluster in zip(placement.memberships, clustered.tolist(), strict=True):
        if topics and topics[0].topic == cluster:
            topics[0] = replace(topics[0], core=True)
    return model, placement


def _weights(cosines: Floats) -> NDArray[np.float64]:
    # A document is seldom nearer than 0.5 to a centre: the root spreads weights over the scale.
    return np.sqrt(np.clip(cosines.astype(np.float64), 0, 1))


def _without_repeats(terms: list[str]) -> list[str]:
    kept: list[str] = []
    for term in terms:
        if not any(term in other or other in term for other in kept):
            kept.append(term)
            if len(kept) == _TERMS_SHOWN:
                break
    return kept
