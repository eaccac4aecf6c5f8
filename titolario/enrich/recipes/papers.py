"""Fits the set-ups of the two papers. BERTopic and UMAP load only once there is something to cluster."""

from importlib.metadata import version
from typing import TYPE_CHECKING, Any

import numpy as np

from titolario.enrich.corpus import Corpus
from titolario.enrich.evaluation.coherence import Reference
from titolario.enrich.evaluation.diversity import diversity
from titolario.enrich.hierarchy import find_subjects, merge_topics
from titolario.enrich.matrices import Floats, Integers, indicator, regrouped, unit_rows
from titolario.enrich.recipes.paper_model import PaperModel
from titolario.enrich.recipes.preparation import commonest_forms
from titolario.enrich.topic_model import Placement
from titolario.extras import require
from titolario.model.options import EnrichOptions, Recipe

if TYPE_CHECKING:
    from titolario.enrich.recipes.wording import Describer

_FEWEST_TEXTS = 10
_TRIALS = 20
_MOST_TOPICS_OF_LAWS, _MOST_TOPICS_OF_JUDGMENTS = 300, 50
_NEAR_THE_MEDIAN = 0.9
_FLOOR_PERCENTILE = 1
_LIBRARIES = ("bertopic", "umap-learn", "hdbscan", "scikit-learn", "numba")


def fit(corpus: Corpus, options: EnrichOptions) -> tuple[PaperModel, Placement]:
    require("bertopic", f"the recipe {options.recipe}", "bertopic", "umap", "hdbscan")
    is_for_laws = options.recipe == Recipe.RANKED_LABELS
    model = PaperModel.without_topics(
        options, commonest_forms(corpus) if is_for_laws and not options.spacy else {}
    )
    libraries = [*_LIBRARIES, model.encoder.library, *(["spacy"] if options.spacy else [])]
    model.record = {
        "encoder": {"name": model.encoder.name, **model.encoder.details},
        "lemmas": options.spacy or ("simplemma" if is_for_laws else None),
        "libraries": {name: version(name) for name in libraries},
        "notes": [],
    }
    texts, vectors = model.read(corpus)

    # Copies are clustered once: a heap of equal points has no density that UMAP or DBCV can work with.
    firsts: dict[str, int] = {}
    originals = [firsts.setdefault(text, number) for number, text in enumerate(texts)]
    distinct = np.array([number for text, number in firsts.items() if text], dtype=np.int64)
    clusters = np.full(len(corpus), -1)
    clusters[distinct] = found = _cluster(model, vectors[distinct])
    if found.max(initial=-1) >= 0:
        _describe(model, corpus, [texts[number] for number in distinct], vectors[distinct], found)
    return model, model.placement(texts, vectors, clusters[originals], core=True)


def _cluster(model: PaperModel, vectors: Floats) -> Integers:
    options, notes = model.options, model.record["notes"]
    if len(vectors) < _FEWEST_TEXTS:
        notes.append(
            f"the recipe {options.recipe} needs {_FEWEST_TEXTS} different texts to find topics, and has "
            f"{len(vectors)}; the default recipe needs fewer"
        )
        return np.full(len(vectors), -1)
    from titolario.enrich.recipes.search import OF_JUDGMENTS, draw, search

    is_for_laws = options.recipe == Recipe.RANKED_LABELS
    wanted = draw(options.trials or _TRIALS, options.seed) if is_for_laws else [OF_JUDGMENTS]
    candidates = [parameters.within(len(vectors)) for parameters in wanted]
    if candidates != wanted:
        notes.append(f"the paper's UMAP and HDBSCAN sizes were scaled down for {len(vectors):,} texts")
    trials = search(vectors, candidates, options.seed)
    records = [trial.record() for trial in trials]
    model.record |= {
        "parameters": trials[0].parameters._asdict(),
        "dbcv": records[0]["dbcv"],
        "trials": records,
    }
    if trials[0].clusters.max() < 0:
        notes.append("HDBSCAN found no clusters; the default recipe may")
    return trials[0].clusters


def _describe(
    model: PaperModel, corpus: Corpus, texts: list[str], vectors: Floats, clusters: Integers
) -> None:
    from titolario.enrich.recipes.wording import Describer

    options = model.options
    describer = Describer(texts, vectors, model.encoder, options.recipe == Recipe.JUDGMENTS, options.seed)
    count = options.topics or _MOST_TOPICS_OF_LAWS
    if options.recipe == Recipe.JUDGMENTS and not options.topics:
        model.record["sweep"] = _sweep(describer, Reference(corpus), clusters)
        count = choose_count(model.record["sweep"]) or _MOST_TOPICS_OF_JUDGMENTS
    model.topics = merge_topics(describer.profiles(clusters), count)
    topics = regrouped(clusters, model.topics)
    model.keywords, model.markers = describer.keywords(topics), describer.markers(topics)
    parents = find_subjects(describer.profiles(topics))
    model.parents = parents.tolist()
    model.subject_keywords = describer.keywords(regrouped(topics, parents)) if len(parents) else []

    sums = indicator(clusters, len(model.topics)) @ vectors
    model.centres = unit_rows(sums)
    # A member is judged against the centre of the others, as a later document will be.
    members = vectors[clusters >= 0]
    cosines = np.einsum("ij,ij->i", members, unit_rows(sums[clusters[clusters >= 0]] - members))
    model.floor = float(np.percentile(cosines, _FLOOR_PERCENTILE))


def _sweep(describer: "Describer", reference: Reference, clusters: Integers) -> list[dict[str, Any]]:
    """Coherence and diversity for each number of topics from two up."""
    profiles, steps = describer.profiles(clusters), []
    for count in range(2, min(len(profiles), _MOST_TOPICS_OF_JUDGMENTS) + 1):
        keywords = describer.keywords(regrouped(clusters, merge_topics(profiles, count)))
        terms = [[keyword.term for keyword in top] for top in keywords]
        c_v, variety = reference.coherence(terms)["c_v"], diversity(terms)
        steps.append({"topics": count, "c_v": round(c_v or 0, 4), "diversity": round(variety or 0, 4)})
    return steps


def choose_count(sweep: list[dict[str, Any]]) -> int | None:
    """The most topics that still score about as well as most steps. The best score would go to a mere few."""
    scores = {step["topics"]: max(step["c_v"], 0) * step["diversity"] for step in sweep}
    if not scores:
        return None
    enough = _NEAR_THE_MEDIAN * np.median(list(scores.values()))
    return max(count for count, score in scores.items() if score >= enough)
