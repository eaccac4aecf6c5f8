"""One corpus's share of a run: choosing between a fit and placing, and entering the results."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from titolario.enrich.curation import Rules
from titolario.enrich.evaluation.snapshots import KEPT, Shelf, Snapshot
from titolario.enrich.fitted import Fitted
from titolario.enrich.labels import label_key
from titolario.enrich.language_model.labels import mark
from titolario.enrich.ledger import Ledger
from titolario.enrich.pipeline import Filing, Pipeline
from titolario.enrich.standings import standings
from titolario.graph import vectors
from titolario.graph.runs import Publication
from titolario.graph.texts import OwnDocuments, Source
from titolario.jobs import indexing
from titolario.jobs.consulting import Consultant
from titolario.jobs.describing import describe
from titolario.jobs.texts import SourceText
from titolario.jobs.vocabularies import Vocabulary
from titolario.jobs.withdrawn_words import drop_withdrawn_words
from titolario.model.decisions import Action, Decision
from titolario.model.options import EnrichOptions
from titolario.model.runs import Profile
from titolario.progress import Stopwatch

UNCHANGED = "unchanged"


@dataclass(frozen=True)
class Setting:
    """What the corpora of one run share."""

    publication: Publication
    decisions: list[Decision]
    vocabulary: Vocabulary
    consultant: Consultant
    stopwatch: Stopwatch


class CorpusJob:
    def __init__(self, source: Source, setting: Setting) -> None:
        self._source, self._setting, self._publication = source, setting, setting.publication
        stored = self._publication.stored(f"ledger/{source.corpus}")
        self.ledger = Ledger.from_bytes(stored) if stored else None
        known, digests = self.ledger.documents if self.ledger else {}, source.digests
        self._removed = sorted(known.keys() - digests.keys())
        self._changed = sorted(n for n in digests if n not in known or known[n].digest != digests[n])
        # The model holds words of the documents that it was fitted on, and erasure must reach those.
        self._is_erasure = bool(self._removed) and isinstance(source, OwnDocuments)
        if self.ledger and isinstance(source, OwnDocuments) and source.corpus == "judgments":
            self._is_erasure |= drop_withdrawn_words(self.ledger, self._changed, source)

    def run(self, refit: bool, choices: dict[str, Any], remembered: EnrichOptions) -> str:
        """Return what was done, in words. A new corpus starts from the `remembered` options of another."""
        ledger, changed = self.ledger, self._changed
        options = (ledger.options if ledger else remembered).changed(**choices)
        pipeline = self._pipeline(options)
        if ledger is None:
            return self._fit(pipeline, options, "fitted") if changed else UNCHANGED
        news = [own for own in {*ledger.decisions} ^ {*pipeline.decisions} if own.action != Action.RENAME]
        if refit or options != ledger.options:
            return self._fit(pipeline, options, "refitted as asked")
        if self._is_erasure:
            return self._fit(
                pipeline, options, f"refitted: {'documents' if self._removed else 'words'} were erased"
            )
        if any(decision.action == Action.STOP for decision in news):
            return self._fit(pipeline, options, "refitted: the stop words have changed")
        if (changed or self._removed) and ledger.outgrown_by(len(changed) + len(self._removed)):
            return self._fit(pipeline, options, "refitted: the corpus has changed by half")

        again = self._concerned(news, ledger) | {
            name
            for name, filed in ledger.documents.items()
            if filed.model_labels != mark(pipeline.model_labels.get(name))
        }
        again = (again & self._source.digests.keys()) - set(changed)
        if not (changed or again or self._removed or news):
            return "described" if self._setting.consultant.report and self._describe(ledger) else UNCHANGED
        if not (changed or again):
            self._enter(None, Filing([], {}, vectors.NONE.rows, []), ledger)
        elif not self._place(pipeline, sorted({*changed, *again}), ledger):
            return self._fit(pipeline, options, "refitted: new documents fit badly")
        done = {"placed": len(changed), "ranked again": len(again), "removed": len(self._removed)}
        return ", ".join(f"{what} {count}" for what, count in done.items() if count) or "curated"

    def _pipeline(self, options: EnrichOptions) -> Pipeline:
        source, setting = self._source, self._setting
        by_model = setting.consultant.labels(source)
        if options.vocabulary_only:
            by_model = {name: setting.vocabulary.terms_among(labels) for name, labels in by_model.items()}
        names = self._publication.label_names
        return Pipeline(source.corpus, source.digests, setting.decisions, names, setting.stopwatch, by_model)

    def _concerned(self, news: Sequence[Decision], ledger: Ledger) -> set[str]:
        """The documents whose topics or labels these decisions, made or undone, can change."""
        concerned = {decision.target for decision in news}
        bans = [decision for decision in news if decision.action == Action.BAN and not decision.target]
        if any(ban in ledger.decisions for ban in bans):
            return set(ledger.documents)
        if keys := {label_key(ban.value) for ban in bans}:
            names, carriers = self._publication.carriers(keys)
            concerned |= self._among(carriers)
            concerned |= {
                n
                for n, filed in ledger.documents.items()
                if any(names.intersection(b) for b in filed.ballots)
            }
        if any(decision.action == Action.MERGE for decision in news):
            before, after = (Rules(own, ledger.topics) for own in (ledger.decisions, self._setting.decisions))
            differing = [at for at in range(len(ledger.topics)) if before.shown_as(at) != after.shown_as(at)]
            topics = {ledger.topics[rules.shown_as(at)].id for at in differing for rules in (before, after)}
            concerned |= self._among(self._publication.members(topics))
        return concerned

    def _among(self, nodes: set[str]) -> set[str]:
        return {name for name, subject in self._source.subjects.items() if subject.node in nodes}

    def _fit(self, pipeline: Pipeline, options: EnrichOptions, action: str) -> str:
        source, publication = self._source, self._publication
        text = SourceText(source, sorted(source.digests), self._setting.stopwatch)
        renamed = [
            n for n, own in publication.topics(source.corpus).items() if own["name"] != own["generated_name"]
        ]
        only = self._setting.vocabulary.thesaurus if options.vocabulary_only else None
        fitted, self.ledger, filing = pipeline.fit(
            text.corpus, options, self.ledger, publication.run_id, renamed, only
        )
        publication.store(f"model/{source.corpus}", fitted.to_bytes())
        self._enter(text, filing, self.ledger, is_fit=True)
        return action

    def _place(self, pipeline: Pipeline, ids: list[str], ledger: Ledger) -> bool:
        """False, with nothing entered, if the newcomers show that the model no longer fits."""
        text = SourceText(self._source, ids, self._setting.stopwatch)
        with self._setting.stopwatch.stage("Loading the model"):
            fitted = Fitted.from_bytes(
                self._publication.stored(f"model/{self._source.corpus}"), ledger.options
            )
        filing = pipeline.place(text.corpus, fitted, ledger)
        fits = {
            name: own.topics[0].weight if own.topics else 0.0
            for name, own in zip(ids, filing.profiles, strict=True)
        }
        ledger.note_fits([fits[name] for name in self._changed])
        if ledger.drifted:
            return False
        self._enter(text, filing, ledger)
        return True

    def _enter(self, text: SourceText | None, filing: Filing, ledger: Ledger, is_fit: bool = False) -> None:
        publication, corpus, subjects = self._publication, self._source.corpus, self._source.subjects
        removed, filed = self._removed, vectors.Vectors(list(filing.entries), filing.vectors)
        by_id = dict(zip(filed.ids, filing.profiles, strict=True))
        with self._setting.stopwatch.stage("Comparing with the graph"):
            if is_fit:
                vectors.replace(corpus, filed, publication.store)
            else:
                ledger.take(filing.entries, removed, len(self._changed))
                vectors.amend(corpus, filed, removed, publication.stored, publication.store)
            indexing.refile(
                corpus, by_id, self._source.digests, removed, publication.stored, publication.store
            )
            by_id |= {name: Profile([], []) for name in removed if name in subjects}
            publication.assign((subjects[name], profile.topics) for name, profile in by_id.items())
            publication.label((subjects[name], profile.labels) for name, profile in by_id.items())
            publication.touched |= {*self._changed, *removed, *(publication.changed() & by_id.keys())}
            publication.assign(
                pair
                for name, (read, left_out) in (text.paragraphs if text else {}).items()
                for pair in [*zip(read, by_id[name].parts, strict=True), *((other, []) for other in left_out)]
            )
        ledger.decisions = self._setting.decisions
        self._describe(ledger, always=True)

    def _describe(self, ledger: Ledger, always: bool = False) -> bool:
        """Enter the topics and the ledger. Unless `always`, only if a name or a summary differs."""
        publication, corpus = self._publication, self._source.corpus
        with self._setting.stopwatch.stage("Describing topics"):
            topics = standings(ledger, publication.label_names)
            topics = describe(topics, self._source, ledger, self._setting.consultant)
            if not always:
                stored = {
                    name: (own["generated_name"], own["generated_by"], own.get("summary", ""))
                    for name, own in publication.topics(corpus).items()
                }
                if stored == {own.topic.id: (own.topic.name, own.name_source, own.summary) for own in topics}:
                    return False
                ledger.changes = {}
            publication.set_topics(corpus, topics)
            kept = 1 if self._is_erasure else KEPT
            Shelf(corpus, publication.stored).add(
                publication.number, Snapshot.of(ledger, topics), publication.store, kept
            )
            publication.store(f"ledger/{corpus}", ledger.to_bytes())
        return True
