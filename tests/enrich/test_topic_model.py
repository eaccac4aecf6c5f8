import io
import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from benchmarks import tasks
from benchmarks.topics import documents_as_terms
from tests.invented import PHRASES, invented_acts
from titolario.enrich import fitting
from titolario.enrich.corpus import tokenise
from titolario.enrich.hierarchy import class_tfidf, merge_topics
from titolario.enrich.topic_model import FitOptions, TopicModel, fit
from titolario.errors import UsageError
from titolario.model.topics import Part, Text

CLOSING = Part(
    "",
    "La Giunta regionale provvede. All'onere derivante si fa fronte con lo stanziamento del capitolo 12. "
    "La presente legge entra in vigore il giorno successivo alla pubblicazione nel Bollettino ufficiale.",
)


def plain(text, name="x"):
    return Text(name, "", (Part("", text),))


def acts(subjects=tuple(PHRASES), each=12, start=0):
    return [
        Text(row["id"], "", (Part("", row["text"]), CLOSING)) for row in invented_acts(subjects, each, start)
    ]


def fitted(texts, previous=None, **options):
    return fit(tokenise(texts), FitOptions(**options), previous)


def main_topics(placement):
    return [topics[0].topic if topics else -1 for topics in placement.memberships]


def topic_of_subject(texts, placement):
    """Fails unless subjects and topics match one to one."""
    pairs = {
        (text.id.split("-")[0], topic) for text, topic in zip(texts, main_topics(placement), strict=True)
    }
    assert len(pairs) == len(dict(pairs)) == len({topic for _, topic in pairs} - {-1})
    return dict(pairs)


def results(placement):
    return [[(m.topic, m.weight) for m in topics] for topics in placement.memberships], placement.terms


@pytest.fixture(scope="module")
def five():
    model, placement = fitted(acts())
    return model, placement, topic_of_subject(acts(), placement)


@pytest.fixture(scope="module")
def real_acts(shared_data):
    rows = sorted(tasks.read_rows("laws/acts.jsonl.gz"), key=lambda row: row["id"])
    texts = [
        Text(r["id"], r["title"], tuple(Part(a["heading"] or "", a["text"]) for a in r["articles"]))
        for r in rows
    ]
    return texts, *fitted(texts)


@pytest.mark.parametrize(("subjects", "each"), [(2, 3), (2, 15), (3, 4), (4, 2), (5, 40), (3, 200)])
def test_one_topic_for_each_subject(subjects, each):
    texts = acts(list(PHRASES)[:subjects], each)
    assert len(topic_of_subject(texts, fitted(texts)[1])) == subjects


def test_a_subject_of_most_documents_keeps_its_words():
    texts = [*acts(["waste"], 180), *acts(["school"], 20)]
    model, placement = fitted(texts)
    assert model.keywords[topic_of_subject(texts, placement)["waste"]][0].term in PHRASES["waste"]


def test_keywords_come_from_the_subject_and_not_from_formulae(five):
    model, _, topics = five
    for subject, topic in topics.items():
        keywords = model.keywords[topic]
        assert len(keywords) == 10
        assert all(keyword.term in PHRASES[subject] for keyword in keywords[:7])
        assert [k.weight for k in keywords] == sorted((k.weight for k in keywords), reverse=True)
    assert not {"giunta", "vigore", "capitolo", "stanziamento"} & set(model.written)


def test_the_terms_behind_a_placement_are_the_documents_own(five):
    placement = five[0].place(tokenise([plain("Il compostaggio e le discariche, secondo il piano.")]))
    assert set(placement.terms[0][:2]) == {"compostaggio", "discariche"}


def test_same_result_from_fit_alone_in_a_batch_and_after_storing(real_acts):
    texts, model, placement = real_acts
    file = io.BytesIO()
    np.savez(file, **model.to_arrays())
    assert file.tell() < 10_000_000
    file.seek(0)
    stored = TopicModel.from_arrays(np.load(file, allow_pickle=False))
    assert (stored.keywords, stored.parents) == (model.keywords, model.parents)

    topics, terms = results(placement)
    omnibus = [n for n, found in enumerate(topics) if len(found) > 1]
    chosen = [*range(0, len(texts), 60), *omnibus[:3]]
    assert results(stored.place(tokenise(texts[n] for n in chosen))) == (
        [topics[n] for n in chosen],
        [terms[n] for n in chosen],
    )
    for n in chosen:
        assert results(stored.place(tokenise([texts[n]]))) == ([topics[n]], [terms[n]])


WORDS = [
    *" ".join(PHRASES.values()).split()[::7],
    "art.",
    "n.",
    "5",
    "1990",
    "del",
    "entra in",
    "vigore",
    ".",
]
phrases = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=6).map(" ".join)
any_texts = st.lists(
    st.builds(
        Text, st.just("x"), phrases, st.lists(st.builds(Part, phrases, phrases), max_size=4).map(tuple)
    ),
    max_size=5,
)


@settings(max_examples=40)
@given(any_texts)
def test_neighbours_in_a_batch_change_nothing(five, texts):
    alone = [results(five[0].place(tokenise([text]))) for text in texts]
    assert results(five[0].place(tokenise(texts))) == ([a[0][0] for a in alone], [a[1][0] for a in alone])


@pytest.mark.filterwarnings("error")
@settings(max_examples=60)
@given(any_texts)
def test_any_small_corpus_gives_a_whole_model(texts):
    model, placement = fitted(texts)
    assert set(main_topics(placement)) - {-1} == set(range(len(model.keywords)))
    assert all(0 <= m.weight <= 1 for topics in placement.memberships for m in topics)
    assert np.isfinite(placement.vectors).all()
    again = TopicModel.from_arrays(model.to_arrays())
    assert results(again.place(tokenise(texts))) == results(placement)
    assert np.isfinite(again.embed_phrases(["pesca", ""])).all()


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([], []),
        (["", "12 marzo 1996"], [-1, -1]),
        (["Norme sulla caccia"], [0]),
        (["Disciplina della caccia al cinghiale", "Disciplina delle mense scolastiche"], [0, 1]),
        (["Caccia al cinghiale in Toscana", "Caccia al cinghiale in Umbria"], [0, 0]),
        # No word in common, only the field of law.
        (
            ["Ospedali e infermieri", "Ambulatori pediatrici", "Discariche", "Riciclo degli imballaggi"],
            [0, 0, 1, 1],
        ),
    ],
)
def test_tiny_corpora(texts, expected):
    topics = main_topics(fitted([plain(text, str(n)) for n, text in enumerate(texts)])[1])
    order = [topic for topic in dict.fromkeys(topics) if topic >= 0]
    assert [order.index(topic) if topic >= 0 else -1 for topic in topics] == expected


def test_notices_stay_out_however_many():
    notices = [Text(f"n{n}", f"Decreto-legge n. {n}", (Part("", "DECRETO DECADUTO"),)) for n in range(300)]
    model, placement = fitted([*acts(), *notices])
    assert len(model.keywords) == len(PHRASES)
    assert set(main_topics(placement)[-300:]) == {-1}


def test_weight_falls_with_the_fit(five):
    good = acts(["waste"], 1, start=99)[0]
    poor = plain("Il violino, la viola e il flauto suonano in orchestra presso le discariche.")
    foreign = plain("Il violino e il flauto suonano in orchestra.")
    (best,), (worse,), none = five[0].place(tokenise([good, poor, foreign])).memberships
    assert best.weight > worse.weight + 0.2
    assert none == []


def test_the_end_of_a_long_act_counts(five):
    model, _, topics = five
    parts = (*[CLOSING] * 200, *(text.parts[0] for text in acts(["fishing"], 3, start=50)))
    assert main_topics(model.place(tokenise([Text("long", "", parts)]))) == [topics["fishing"]]


@pytest.mark.parametrize("as_one_article", [False, True])
def test_an_omnibus_act_has_its_topics_in_order(five, as_one_article):
    model, placement, topics = five
    shares = {"health": 36, "school": 24, "waste": 14}
    parts = tuple(text.parts[0] for subject, each in shares.items() for text in acts([subject], each, 50))
    text = plain(" ".join(part.text for part in parts)) if as_one_article else Text("budget", "", parts)
    (found,) = model.place(tokenise([text])).memberships
    assert [m.topic for m in found] == [topics[subject] for subject in shares]
    assert found[0].weight > found[1].weight > found[2].weight
    assert {len(ordinary) for ordinary in placement.memberships} == {1}


def test_merging_loses_no_document_and_splits_no_topic(five):
    model, placement = fitted(acts(), topics=2)
    assert len(model.keywords) == 2
    assert set(main_topics(placement)) == {0, 1}
    assert len(set(zip(main_topics(five[1]), main_topics(placement), strict=True))) == len(PHRASES)
    with pytest.raises(UsageError, match="at least 1"):
        fitted(acts(), topics=0)


def test_the_most_alike_topics_merge_first():
    counts = csr_array(np.array([[5, 1, 0, 0], [0, 0, 4, 4], [4, 2, 0, 0], [9, 9, 9, 9]], dtype=np.float32))
    assert merge_topics(class_tfidf(counts, np.array([0, 1, 2, -1])), 2).tolist() == [0, 1, 0]


def test_a_refit_finds_a_new_subject_beside_the_old():
    old = acts(["waste", "school"])
    texts = [*old, *acts(["health"])]
    previous = [*main_topics(fitted(old)[1]), *[-1] * 12]
    assert len(topic_of_subject(texts, fitted(texts, previous)[1])) == 3


def test_documents_outside_the_sample_are_placed_but_not_core(monkeypatch):
    monkeypatch.setattr(fitting, "_MOST_DOCUMENTS", 60)
    texts = acts(each=30)
    _, placement = fitted(texts)
    assert len(topic_of_subject(texts, placement)) == len(PHRASES)
    assert sum(topics[0].core for topics in placement.memberships) == 60


def test_phrases_are_nearest_to_their_own_kind(five):
    model = five[0]
    keywords = [keyword.term for top in model.keywords for keyword in top]
    assert np.linalg.norm(model.embed_phrases(keywords), axis=1) == pytest.approx(1, abs=1e-5)
    dump, dumps, compost, pupils, unknown = model.embed_phrases(
        ["Discarica", "discariche", "compostaggio", "alunni", "zzzz"]
    )
    assert dump @ dumps == pytest.approx(1)
    assert 0.95 > dump @ compost > dump @ pupils + 0.3
    assert not unknown.any()


def test_documents_as_terms_spells_words_as_the_keywords_do(five):
    texts = [plain("La raccolta differenziata, una DISCARICA"), plain("")]
    assert documents_as_terms(tokenise(texts), five[0]) == [
        ["raccolta", "raccolta differenziata", "differenziata", "discariche"],
        [],
    ]


def test_hash_seeds_change_nothing():
    script = (
        "from tests.enrich.test_topic_model import *; model, placement = fitted(acts());"
        "print(model.keywords, results(placement))"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1


def test_real_acts_have_subjects_and_a_budget_law_several_topics(real_acts):
    texts, model, placement = real_acts
    assert 10 <= len(model.subject_keywords) <= 30
    assert set(model.parents) == set(range(len(model.subject_keywords)))
    largest = [
        text.title.lower() for text, topic in zip(texts, main_topics(placement), strict=True) if topic == 0
    ]
    assert np.mean(["bilanc" in title or "consuntiv" in title for title in largest]) > 0.8
    budget = next(
        n for n, text in enumerate(texts) if text.title.startswith("Bilancio di previsione dello Stato")
    )
    assert len(placement.memberships[budget]) >= 3
    assert np.mean([len(topics) == 1 for topics in placement.memberships]) > 0.9


def test_a_refit_of_real_titles_keeps_its_topics(shared_data):
    texts = sorted((plain(row.text, row.id) for row in tasks.bills("tune")), key=lambda text: text.id)
    is_old = np.arange(len(texts)) % 11 > 0
    previous = np.full(len(texts), -1)
    previous[is_old] = before = np.array(main_topics(fitted([texts[n] for n in np.flatnonzero(is_old)])[1]))
    after = np.array(main_topics(fitted(texts, previous.tolist())[1]))[is_old]

    def jaccard(topic):
        heir = after == Counter(after[before == topic]).most_common(1)[0][0]
        return (heir & (before == topic)).sum() / (heir | (before == topic)).sum()

    assert np.mean([jaccard(topic) >= 0.5 for topic in range(before.max() + 1)]) >= 0.9
