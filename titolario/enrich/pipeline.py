"""One corpus from tokens to profiles: a full fit, or placing documents with what an earlier fit learnt."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from titolario.enrich import curation, recipes
from titolario.enrich.corpus import Corpus
from titolario.enrich.curation import USER, Rules
from titolario.enrich.filing import Units, members
from titolario.enrich.fitted import Fitted
from titolario.enrich.labels.labeller import fit_labels
from titolario.enrich.language_model.labels import mark, with_model_labels
from titolario.enrich.ledger import Filed, Ledger
from titolario.enrich.matrices import directions
from titolario.enrich.naming import name_topics
from titolario.enrich.neighbours import Exemplars
from titolario.enrich.ranking import rank_documents
from titolario.enrich.settling import (
    keep_protected,
    main_topics,
    parents_of,
    settle_topics,
    topics_before,
    with_words_among,
)
from titolario.enrich.topic_model import Placement
from titolario.model.decisions import Action, Decision
from titolario.model.documents import LONGEST_KEY
from titolario.model.options import EnrichOptions
from titolario.model.runs import Assignment, Profile, RankedLabel
from titolario.model.thesaurus import Thesaurus
from titolario.model.topics import Label, Membership
from titolario.progress import Stopwatch

_POOR_FIT_PERCENTILE = 10


@dataclass(frozen=True)
class Filing:
    """One entry for each document of the corpus that was filed."""

    profiles: list[Profile]
    entries: dict[str, Filed]
    vectors: np.ndarray
    ballots: list[list[RankedLabel]]  # of each unit


@dataclass(frozen=True)
class Pipeline:
    corpus_name: str
    digests: Mapping[str, str]
    decisions: Sequence[Decision]
    stored_names: Callable[[dict[str, str]], Mapping[str, str]]  # see Publication.label_names
    stopwatch: Stopwatch
    model_labels: Mapping[str, list[Label]] = field(default_factory=dict)

    def fit(
        self,
        corpus: Corpus,
        options: EnrichOptions,
        earlier: Ledger | None,
        run: str,
        renamed: Collection[str],
        only: Thesaurus | None,
    ) -> tuple[Fitted, Ledger, Filing]:
        units = self._units(corpus)
        old_topics = earlier.topics if earlier else []
        found = _found_before(units, earlier.documents if earlier else {})
        before = topics_before(found)
        with self.stopwatch.stage("Finding topics"):
            warm = earlier and earlier.options.has_topics_of(options)
            start = [-1 if topic is None else topic for topic in before] if warm else None
            model, placement = recipes.fit(units.corpus, options, start)
        with self.stopwatch.stage("Finding labels"):
            labeller, labels = fit_labels(units.documents, banned=self._values(Action.BAN), only=only)
        with self.stopwatch.stage("Ranking"):
            placed = main_topics(placement.memberships)
            # Asking for so many topics is a later word than any about one of them.
            protected = () if options.topics else {*renamed, *curation.topics_named(self.decisions)}
            kept = keep_protected(placement.memberships, len(model.keywords), old_topics, found, protected)
            kept = with_words_among(kept, corpus.forms)
            now = main_topics(placement.memberships)
            parents = parents_of(model, len(kept), placed, now)
            issued = earlier.issued_ids if earlier else 0
            ledger = Ledger(options, [], {}, issued, len(corpus), 0.0, recipes.describe(model, options))
            settle_topics(ledger, model, kept, parents, old_topics, before, now, self.corpus_name, run)
            fitted = Fitted(model, labeller, Exemplars.sample(units.corpus.ids, now, placement.vectors))
            filing = self._file(units, fitted, placement, labels, ledger)
            ledger.documents = filing.entries
            if weights := [profile.topics[0].weight for profile in filing.profiles if profile.topics]:
                ledger.poor_fit = float(np.percentile(weights, _POOR_FIT_PERCENTILE))
            _name(ledger, parents, filing.ballots)
            return fitted, ledger, filing

    def place(self, corpus: Corpus, fitted: Fitted, ledger: Ledger) -> Filing:
        """A document that the ledger has, unchanged, keeps the topic that was found for it."""
        units = self._units(corpus)
        with self.stopwatch.stage("Placing"):
            placement = fitted.model.place(units.corpus)
            known = {name: ledger.documents[name] for name in corpus.ids if name in ledger.documents}
            same = {name: filed for name, filed in known.items() if filed.digest == self.digests[name]}
            for unit, own in enumerate(_found_before(units, same)):
                if own:
                    placed = placement.memberships[unit]
                    further = placed[1:] if placed and placed[0].topic == own.topic else []
                    placement.memberships[unit] = [own, *further] if own.topic >= 0 else []
            fitted = replace(fitted, labeller=fitted.labeller.excluding(self._values(Action.BAN)))
            return self._file(units, fitted, placement, fitted.labeller.label(units.documents), ledger)

    def _values(self, action: Action) -> list[str]:
        return curation.values(self.decisions, action)

    def _units(self, corpus: Corpus) -> Units:
        corpus = corpus.without(self._values(Action.STOP))
        return Units.parts(corpus) if self.corpus_name == "judgments" else Units.whole(corpus)

    def _file(
        self, units: Units, fitted: Fitted, placement: Placement, labels: list[list[Label]], ledger: Ledger
    ) -> Filing:
        rules, ids = Rules(self.decisions, ledger.topics), units.documents.ids
        shown = units.moved([rules.merged(own) for own in placement.memberships], rules.moves)
        memberships = units.by_document(shown)
        topics, unit_topics = main_topics(memberships), main_topics(shown)
        labels = [
            with_model_labels(own, self.model_labels.get(n)) for n, own in zip(ids, labels, strict=True)
        ]
        rankings = ballots = self._rank(ids, labels, topics, fitted, rules, ledger.options)
        if units.are_paragraphs:
            # A judgment speaks of several things, so each paragraph votes in its own topic.
            ballots = []
            for labels in fitted.labeller.label_in_turns(units.corpus):
                turn = slice(len(ballots), len(ballots) + len(labels))
                names, own_topics = units.corpus.ids[turn], unit_topics[turn]
                ballots += self._rank(names, labels, own_topics, fitted, rules, ledger.options)
        found = [
            (int(own[0].topic), round(float(own[0].weight), 4), bool(own[0].core))
            if own
            else (-1, 0.0, False)
            for own in placement.memberships
        ]
        entries = {
            name: Filed(
                self.digests[name],
                topic,
                unit_topics[span.start : span.stop],
                [[label.name for label in ballots[unit]] for unit in span],
                found[span.start : span.stop],
                mark(self.model_labels.get(name)),
            )
            for name, topic, span in zip(ids, topics, units.spans, strict=True)
        }
        # A judgment's main topic is explained by the paragraph that fits it best.
        best = {
            name: max((unit for unit in span if unit_topics[unit] == topic), key=lambda unit: found[unit][1])
            for name, topic, span in zip(ids, topics, units.spans, strict=True)
            if topic >= 0 and name not in rules.moves
        }
        chosen = list(best.values())
        near = fitted.exemplars.nearest(list(best), [found[u][0] for u in chosen], placement.vectors[chosen])
        neighbours = dict(zip(best, near, strict=True))

        def assignments(own: list[Membership]) -> list[Assignment]:
            return [
                Assignment(rules.topics[m.topic].id, round(float(m.weight), 4), bool(m.core)) for m in own
            ]

        profiles = []
        for name, span, own, ranking in zip(ids, units.spans, memberships, rankings, strict=True):
            assigned = assignments(own)
            if name in best:
                terms = placement.terms[best[name]]
                assigned[0] = assigned[0]._replace(terms=terms, neighbours=neighbours[name])
            elif own:
                assigned[0] = assigned[0]._replace(source=USER)
            parts = [assignments(shown[unit][:1]) for unit in span if units.are_paragraphs]
            profiles.append(Profile(assigned, ranking, parts))
        return Filing(profiles, entries, directions(units.summed(placement.vectors)), ballots)

    def _rank(
        self,
        ids: Sequence[str],
        labels: list[list[Label]],
        topics: list[int],
        fitted: Fitted,
        rules: Rules,
        options: EnrichOptions,
    ) -> list[list[RankedLabel]]:
        labels = [
            [label for label in rules.labels(name, own) if len(label.name) <= LONGEST_KEY]
            for name, own in zip(ids, labels, strict=True)
        ]
        names = self.stored_names({label.name: label.display for own in labels for label in own})
        labels = [
            [
                label if names[label.name] == label.name else replace(label, name=names[label.name])
                for label in own
            ]
            for own in labels
        ]
        pinned = [
            [RankedLabel(label.name, label.display, 1.0, USER, None) for label in own if label.source == USER]
            for own in labels
        ]
        ranked = rank_documents(
            [own[len(pins) :] for own, pins in zip(labels, pinned, strict=True)],
            topics,
            [topic.keywords for topic in rules.topics],
            fitted.model.embed_phrases,
            options.ranking,
        )
        return [pins + others for pins, others in zip(pinned, ranked, strict=True)]


def _name(ledger: Ledger, parents: list[int], ballots: list[list[RankedLabel]]) -> None:
    """Each topic is named by the members that were found for it, so that a merge can be undone."""
    leaves = sum(topic.level == 0 for topic in ledger.topics)
    found = [topic for filed in ledger.documents.values() for topic, _, _ in filed.found]
    groups, terms = members(found, leaves, parents), [topic.keywords for topic in ledger.topics]
    levels = (slice(leaves), slice(leaves, None))
    names = [name for level in levels for name in name_topics(groups[level], ballots, terms[level])]
    ledger.topics = [replace(topic, name=name) for topic, name in zip(ledger.topics, names, strict=True)]


def _found_before(units: Units, documents: Mapping[str, Filed]) -> list[Membership | None]:
    """What an earlier run found for each unit; None where it did not have that unit."""
    found: list[Membership | None] = []
    for identifier, span in zip(units.documents.ids, units.spans, strict=True):
        filed = documents.get(identifier)
        is_known = filed and len(filed.found) == len(span)
        found += [Membership(*own) for own in filed.found] if filed and is_known else [None] * len(span)
    return found
