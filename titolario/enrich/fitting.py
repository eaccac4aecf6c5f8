"""Learns a topic model from a sample of the corpus."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from titolario.enrich.centres import Centres, Placer, blend, learn_centres, refine
from titolario.enrich.clustering import (
    communities,
    favour_previous,
    join_twins,
    neighbour_graph,
    restore_lost,
    set_apart,
)
from titolario.enrich.corpus import Corpus
from titolario.enrich.embedding import KEPT_DIMENSIONS, Embedding, learn_embedding
from titolario.enrich.hierarchy import class_tfidf, find_subjects, merge_topics
from titolario.enrich.keywords import find_keywords, home_topics
from titolario.enrich.matrices import (
    Floats,
    Integers,
    indicator,
    number_by_size,
    regrouped,
    scale_columns,
    unit_rows,
)
from titolario.enrich.spelling import learn_spellings
from titolario.enrich.terms import Kind, Occurrences, TermFinder
from titolario.enrich.topic_model import FitOptions, TopicModel
from titolario.enrich.vocabulary import Vocabulary, learn_vocabulary
from titolario.enrich.words import keys_of

_MOST_DOCUMENTS, _MOST_TOKENS = 20_000, 12_000_000
_SIZE_DIVISOR = 9  # a topic needs 1 document in 100, 4 in 1,000, 11 in 10,000
_ENCODER_WEIGHT = 0.6
_ORDINARY_ACT = 1000  # tokens
_FEWEST_PARAGRAPHS = 3
_FEWEST_DOCUMENTS = 200  # taken whatever their length


def learn(
    corpus: Corpus, finder: TermFinder, options: FitOptions, previous: Integers
) -> tuple[TopicModel, Integers]:
    """The model, and the topic in which clustering put each document (-1: it took no part, or found none)."""
    chosen = _sample(corpus)
    sample = corpus.select(chosen)
    found = finder.find(sample)
    distinct = _distinct(sample, found)
    if len(distinct) < len(sample):
        chosen, sample = chosen[distinct], sample.select(distinct)
        found = finder.find(sample)
    clustered = np.full(len(corpus), -1)
    vocabulary = learn_vocabulary(found, _owners(sample, found), len(sample))
    if not (vocabulary.kinds == Kind.WORD).any():
        return _without_topics(), clustered

    passages = vocabulary.count(sample, found)
    rows = vocabulary.documents(passages)
    embedding, vectors = learn_embedding(rows, vocabulary, options.seed)
    rows = blend(rows, vocabulary)
    if options.encode:
        encoded = options.encode(sample)
        vectors = unit_rows(np.hstack([vectors, _ENCODER_WEIGHT * unit_rows(encoded - encoded.mean(axis=0))]))
    clusters = _cluster(rows, vectors, sample, previous[chosen], options.seed)
    if clusters.max() < 0:
        return _without_topics(), clustered

    centres = learn_centres(rows, clusters)
    nearest, _ = Placer(centres, vocabulary).nearest(rows)
    if nearest.max() < 0:
        return _without_topics(), clustered
    centres, topics = _winners(centres, nearest)

    subject_rows = scale_columns(rows, np.isin(vocabulary.kinds, [Kind.WORD, Kind.PAIR, Kind.FIELD]))
    if options.topics is not None:
        centres = replace(centres, topics=merge_topics(class_tfidf(subject_rows, topics), options.topics))
        topics = regrouped(topics, centres.topics)
    parents = _subjects(subject_rows, vectors, topics)
    homes = home_topics(rows, topics, vocabulary)
    spellings = learn_spellings(sample, finder.words, found, vocabulary, topics, homes)
    keywords = find_keywords(rows, passages.counts, topics, vocabulary, spellings)
    subject_keywords = (
        find_keywords(rows, passages.counts, regrouped(topics, parents), vocabulary, spellings)
        if len(parents)
        else []
    )
    clustered[chosen] = np.where(nearest == clusters, topics, -1)
    is_noun = spellings.fitness == 1
    model = TopicModel(
        keywords,
        parents.tolist(),
        subject_keywords,
        spellings.written,
        vocabulary,
        embedding,
        centres,
        is_noun,
    )
    return model, clustered


def _sample(corpus: Corpus) -> Integers:
    """Drawn by id, so that a corpus that has grown gives nearly the same sample."""
    order = np.argsort(keys_of(corpus.ids), kind="stable")[:_MOST_DOCUMENTS]
    affordable = int(np.searchsorted(np.cumsum(corpus.lengths()[order]), _MOST_TOKENS))
    return np.sort(order[: max(affordable, _FEWEST_DOCUMENTS)])


def _owners(corpus: Corpus, found: Occurrences) -> np.ndarray:
    return np.repeat(np.arange(len(corpus), dtype=np.int32), corpus.lengths())[found.firsts]


def _distinct(corpus: Corpus, found: Occurrences) -> Integers:
    """The documents that have words, and of several with the same words the first: copies make no topic."""
    is_word = found.kinds == Kind.WORD
    prints = np.zeros(len(corpus), dtype=np.uint64)
    np.add.at(prints, _owners(corpus, found)[is_word], found.keys[is_word])
    values, firsts = np.unique(prints, return_index=True)
    return np.sort(firsts[values > 0])


def _cluster(rows: csr_array, vectors: Floats, sample: Corpus, previous: Integers, seed: int) -> Integers:
    smallest, lengths = round(np.sqrt(len(vectors)) / _SIZE_DIVISOR), sample.lengths()
    if len(sample) >= _FEWEST_PARAGRAPHS * len(set(sample.ids)):  # a paragraph is no subject by itself
        smallest = max(smallest, _FEWEST_PARAGRAPHS)
    # A code can be a topic by itself.
    voices = np.maximum(np.sqrt(lengths / max(np.median(lengths), _ORDINARY_ACT)) - 1, 1)
    graph = favour_previous(set_apart(neighbour_graph(vectors), voices >= max(smallest, 3)), previous)
    clusters = number_by_size(communities(graph, seed), smallest, voices)
    if clusters.max() > 0:
        clusters = number_by_size(join_twins(clusters, vectors, rows))
    smallest = smallest * 2 // 3  # a topic that was only just big enough does not go for that
    clusters = number_by_size(restore_lost(clusters, previous, smallest), smallest, voices)
    return refine(rows, clusters, graph) if clusters.max() >= 0 else clusters


def _winners(centres: Centres, nearest: Integers) -> tuple[Centres, Integers]:
    """The centres that won a document, from the largest down, and each document's number among them."""
    topics = number_by_size(nearest)
    winners = np.zeros(topics.max() + 1, dtype=np.int64)
    winners[topics[topics >= 0]] = nearest[topics >= 0]
    return centres.keep(winners), topics


def _subjects(rows: csr_array, vectors: Floats, topics: Integers) -> Integers:
    # The root lets the many terms that two topics share outweigh the few that tell them apart.
    profiles = np.sqrt(class_tfidf(rows, topics))
    means = indicator(topics, len(profiles)) @ vectors
    views = [unit_rows(means), unit_rows(profiles - profiles.mean(axis=0))]
    return find_subjects(unit_rows(np.hstack(views)))


def _without_topics() -> TopicModel:
    vocabulary = Vocabulary(np.zeros(0, np.uint64), np.zeros(0, np.int8), np.zeros(0, np.float32))
    embedding = Embedding(np.zeros((0, KEPT_DIMENSIONS), np.int8), np.zeros(0, np.float32))
    centres = Centres(np.zeros((0, 0), np.uint16), np.zeros((0, 0), np.float16), *np.zeros((2, 0), np.int64))
    return TopicModel([], [], [], [], vocabulary, embedding, centres, np.zeros(0, bool))
