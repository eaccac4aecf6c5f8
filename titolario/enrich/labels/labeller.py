"""Fitting a labeller on a corpus, and labelling documents with what it learnt."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from sys import intern
from typing import Self

import numpy as np
from numpy.typing import NDArray

from titolario.enrich.corpus import Corpus
from titolario.enrich.labels.broader import FIELDS, broader_labels
from titolario.enrich.labels.candidates import Candidates, find_candidates
from titolario.enrich.labels.displays import commonest_displays, given_displays, spell
from titolario.enrich.labels.learning import Learner
from titolario.enrich.labels.rules import Rules
from titolario.enrich.labels.selection import Terms, choose, count_terms, deserved, score
from titolario.enrich.labels.spans import highest_of_runs, run_starts
from titolario.enrich.labels.usage import observe_usage
from titolario.enrich.labels.vocabulary import Vocabulary, label_code
from titolario.enrich.labels.words import as_label
from titolario.model.thesaurus import Thesaurus
from titolario.model.topics import Label

_LEARNER = "learner."
_TURN_TOKENS = 1 << 23


@dataclass(frozen=True)
class _Found:
    """What the texts gave, before it has names."""

    chosen: Candidates
    saliences: NDArray[np.float64]
    fields: list[tuple[int, int, float]]  # see `broader_labels`
    given_saliences: dict[tuple[int, int], float]  # by document and key, for input labels found in the text


@dataclass(frozen=True)
class Labeller:
    """A corpus's statistics, frozen: a document's labels depend on these and on nothing but its own text."""

    usage: dict[str, int]
    terms: Terms
    displays: dict[int, str]  # by key code, for every recurring phrase and every label of the fitted corpus
    rules: Rules
    learner: Learner | None

    def label(self, corpus: Corpus) -> list[list[Label]]:
        """Each document's labels, most salient first.

        A phrase that the fitted corpus did not have is named as its own document spells it.
        """
        return [own for labels in self.label_in_turns(corpus) for own in labels]

    def label_in_turns(self, corpus: Corpus) -> Iterator[list[list[Label]]]:
        """As `label`, for a stretch of the documents at a time."""
        vocabulary = Vocabulary(corpus.forms)
        vocabulary.apply(self.usage)
        for turn in corpus.blocks(_TURN_TOKENS):
            given = list(map(self.rules.admit, turn.given_labels))
            blocks = find_candidates(turn, vocabulary, self.rules)
            yield self._name(turn, vocabulary, _select(turn, vocabulary, blocks, self.terms, given), given)

    def excluding(self, banned: Iterable[str]) -> Self:
        """With these labels banned, in place of those that were."""
        return replace(self, rules=Rules.of(banned, self.rules.only))

    def _name(
        self, corpus: Corpus, vocabulary: Vocabulary, found: _Found, given: list[dict[int, str]]
    ) -> list[list[Label]]:
        labels: list[dict[int, Label]] = [{} for _ in corpus.ids]

        def add(document: int, key: int, spelling: str, salience: float, source: str) -> None:
            display = self.displays.get(key, spelling)
            labels[document][key] = Label(intern(display.lower()), display, salience, source)

        chosen, keys = found.chosen, found.chosen.key.tolist()
        new = [row for row, key in enumerate(keys) if key not in self.displays]
        spelt = dict(zip(new, spell(corpus, vocabulary, chosen.start[new], chosen.length[new]), strict=True))
        rows = zip(chosen.document.tolist(), keys, found.saliences.round(4).tolist(), strict=True)
        for row, (document, key, salience) in enumerate(rows):
            add(document, key, spelt.get(row, ""), salience, "text")

        fields, room = [self.rules.admit([name]) for name in FIELDS], deserved(corpus.lengths()).tolist()
        for document, own in groupby(found.fields, itemgetter(0)):
            for rank, (_, field, salience) in enumerate(own):
                for key in fields[field].keys() - labels[document].keys():
                    # The best field is worth more than the last phrase.
                    if rank == 0 and len(labels[document]) == room[document]:
                        labels[document].popitem()
                    if len(labels[document]) < room[document]:
                        add(document, key, fields[field][key], salience, "text")

        # Whoever brought a label vouches for it, so it starts half way up.
        if self.learner:
            unlabelled = np.flatnonzero([not own for own in corpus.given_labels])
            for document, key, sureness in self.learner.suggest(corpus, vocabulary, unlabelled):
                if key not in self.rules.banned:
                    add(document, key, "", round(0.5 + 0.5 * sureness, 4), "learnt")
        for document, brought in enumerate(given):
            for key, spelling in brought.items():
                in_text = found.given_saliences.get((document, key), 0.0)
                add(document, key, spelling, round(0.5 + 0.5 * in_text, 4), "input")
        return [sorted(own.values(), key=lambda label: (-label.salience, label.name)) for own in labels]

    def to_arrays(self) -> dict[str, np.ndarray]:
        named = sorted(self.displays)
        learnt = self.learner.to_arrays() if self.learner else {}
        return {
            "words": _pack(list(self.usage)),
            "usage": np.array(list(self.usage.values()), dtype=np.uint8),
            "keys": np.diff(np.array([0, *named], dtype=np.uint64)),
            "displays": _pack([self.displays[key] for key in named]),
            "is_term": np.isin(np.array(named, dtype=np.uint64), self.terms.keys),
            "documents": self.terms.documents,
            "stress": self.terms.stress,
            "corpus_size": np.array([self.terms.corpus_size]),
            **self.rules.to_arrays(),
            **{_LEARNER + name: array for name, array in learnt.items()},
        }

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        keys = np.cumsum(arrays["keys"])
        learnt = {name.removeprefix(_LEARNER): arrays[name] for name in arrays if name.startswith(_LEARNER)}
        return cls(
            dict(zip(_unpack(arrays["words"]), arrays["usage"].tolist(), strict=True)),
            Terms(
                keys[arrays["is_term"]], arrays["documents"], arrays["stress"], int(arrays["corpus_size"][0])
            ),
            dict(zip(keys.tolist(), _unpack(arrays["displays"]), strict=True)),
            Rules.from_arrays(arrays),
            Learner.from_arrays(learnt) if learnt else None,
        )


def fit_labels(
    corpus: Corpus, *, banned: Iterable[str] = (), only: Thesaurus | None = None, learn: bool = True
) -> tuple[Labeller, list[list[Label]]]:
    """Learn the corpus's words and terms, and give each of its documents its labels, most salient first.

    No label is among the `banned`, and all are preferred terms of `only`. With `learn`, documents that
    brought no labels get those of similar ones that did, if that proves reliable.
    """
    rules = Rules.of(banned, only)
    given = list(map(rules.admit, corpus.given_labels))
    vocabulary = Vocabulary(corpus.forms)
    usage = observe_usage(corpus, vocabulary)
    vocabulary.apply(usage)
    blocks = find_candidates(corpus, vocabulary, rules)
    terms = count_terms(blocks, len(corpus))
    found = _select(corpus, vocabulary, blocks, terms, given)
    if only:
        displays = {label_code(term): term for term in (as_label(own.term) for own in only.concepts[::-1])}
    else:
        named = np.union1d(terms.keys, found.chosen.key)
        displays = given_displays(given) | commonest_displays(corpus, vocabulary, blocks, named)
        displays |= rules.admit({FIELDS[field] for _, field, _ in found.fields})
    learner = Learner.fit(corpus, vocabulary, given, displays) if learn else None
    labeller = Labeller(usage, terms, displays, rules, learner)
    return labeller, labeller._name(corpus, vocabulary, found, given)


def _pack(lines: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer("".join(f"{line}\n" for line in lines).encode(errors="replace"), dtype=np.uint8)


def _unpack(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


def _select(
    corpus: Corpus,
    vocabulary: Vocabulary,
    blocks: list[Candidates],
    terms: Terms,
    given: list[dict[int, str]],
) -> _Found:
    chosen, chosen_saliences = [Candidates.none()], [np.zeros(0)]
    given_saliences: dict[tuple[int, int], float] = {}
    for block in blocks:
        scores, support = score(block, terms)
        starts = run_starts(block.document)
        saliences = scores / highest_of_runs(scores, starts)
        rows, own_saliences = choose(block, scores, support, corpus, vocabulary)
        chosen.append(block.take(rows))
        chosen_saliences.append(own_saliences)
        for start, end in zip(starts.tolist(), [*starts[1:].tolist(), len(scores)], strict=False):
            document = int(block.document[start])
            if given[document]:
                own = dict(zip(block.key[start:end].tolist(), saliences[start:end].tolist(), strict=True))
                given_saliences |= {(document, key): own[key] for key in given[document].keys() & own.keys()}
    labels = Candidates._make(map(np.concatenate, zip(*chosen, strict=True)))
    saliences = np.concatenate(chosen_saliences)
    return _Found(labels, saliences, list(broader_labels(corpus, labels, saliences)), given_saliences)
