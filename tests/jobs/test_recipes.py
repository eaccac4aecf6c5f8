"""The papers' recipes on the real libraries, with an encoder, a server and a lemmatiser made here."""

import json
import re
import subprocess
import sys
import threading
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from tests.invented import invented_acts
from tests.models import word_averaging_encoder
from tests.stores import wipe, write_rows
from titolario import Graph, extras
from titolario.enrich import recipes
from titolario.enrich.corpus import tokenise
from titolario.enrich.recipes.encoders import load_encoder
from titolario.enrich.recipes.papers import choose_count
from titolario.enrich.recipes.preparation import commonest_forms, content_words, prose, spacy_lemmas
from titolario.errors import ModelError, UsageError
from titolario.model.options import EnrichOptions
from titolario.model.topics import Part, Text

SUBJECTS = ["waste", "school", "fishing"]
PAPERS = ["ranked-labels", "judgments"]
KEY = "sk-invented"
TOPICS = (
    "MATCH (d:Document)-[r:HAS_TOPIC {rank: 1}]->(t:Topic) RETURN d.id AS id, t.id AS topic, r.core AS core"
)


def corpus_of(*texts):
    return tokenise(Text(str(n), "", (Part("", text),)) for n, text in enumerate(texts))


def acts(each):
    return [row["text"] for row in invented_acts(SUBJECTS, each)]


def fit(texts, recipe, **choices):
    pytest.importorskip("bertopic")
    trials = 2 if recipe == "ranked-labels" else 0
    options = EnrichOptions().changed(**{"recipe": recipe, "trials": trials} | choices)
    return recipes.fit(corpus_of(*texts), options, None)


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return word_averaging_encoder(tmp_path_factory.mktemp("encoder"))


class Embeddings(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.keys.append(self.headers["Authorization"])
        data = [{"index": n, "embedding": self.vector(text)} for n, text in enumerate(asked["input"])]
        status, reply = self.server.fault or (200, {"data": data[::-1]})
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def vector(self, text):
        slots = [zlib.crc32(word.encode(), self.server.version) % 256 for word in re.findall(r"\w{5,}", text)]
        return np.bincount(np.array(slots, dtype=int), minlength=256).tolist()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    pytest.importorskip("openai")
    monkeypatch.setenv("TITOLARIO_ENDPOINT_KEY", KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Embeddings) as server:
        server.keys, server.fault, server.version = [], None, 0
        server.choices = {"endpoint": f"http://127.0.0.1:{server.server_port}/v1", "encoder": "invented"}
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with Graph(tmp_path_factory.mktemp("recipes")) as graph:
        graph.ingest()
        yield graph


@pytest.fixture
def run(store, tmp_path):
    wipe(store)
    return lambda rows, **options: store.run(write_rows(tmp_path / "rows.jsonl", *rows), **options)


@pytest.mark.parametrize(
    ("recipe", "choices", "keywords"),
    [("ranked-labels", {"trials": 3}, 10), ("judgments", {"kind": "judgment"}, 15)],
)
def test_a_recipe_fits_records_itself_and_places_later_documents(
    store, run, encoder, recipe, choices, keywords
):
    pytest.importorskip("bertopic")
    report = run(invented_acts(SUBJECTS, 25), recipe=recipe, encoder=encoder, topics=3, **choices)
    [(corpus, outcome)] = report.enrich.corpora.items()
    assert outcome["topics"] == 3 and "scaled down" in outcome["notes"][0]
    assert all(len(topic["keywords"]) == keywords and topic["labels"] for topic in report.topics)
    record = json.loads(store.cypher("MATCH (r:Run) RETURN r.models AS models")[0]["models"])[corpus]
    assert record["encoder"]["name"] == encoder and "bertopic" in record["libraries"]
    assert record["dbcv"] == max(trial["dbcv"] for trial in record["trials"])
    assert len(record["trials"]) == choices.get("trials", 1)
    assert store.evaluate()["corpora"][corpus]["runs"]["run-1"]["dbcv_at_fit"] == record["dbcv"]

    later = [*invented_acts(SUBJECTS, 2, start=25), *invented_acts(["hunting"], 1)]
    assert run(later, kind=choices.get("kind")).enrich.corpora[corpus]["action"] == "placed 7"
    placed = store.cypher(TOPICS)
    assert sorted(subject for subject, _ in {(r["id"].split("-")[0], r["topic"]) for r in placed}) == sorted(
        SUBJECTS
    )
    assert sum(not row["core"] for row in placed) >= 5


@pytest.mark.parametrize("recipe", PAPERS)
@pytest.mark.parametrize("texts", [[], [""], acts(1)[:2], acts(1)[:1] * 12])
def test_too_few_texts_give_no_topics_and_say_so(encoder, recipe, texts):
    model, placement = fit(texts, recipe, encoder=encoder)
    assert placement.memberships == model.place(corpus_of(*texts)).memberships == [[] for _ in texts]
    assert "needs 10 different texts" in model.record["notes"][0]


@pytest.mark.parametrize("recipe", PAPERS)
@pytest.mark.parametrize("size", [10, 18])
def test_a_small_corpus_is_scaled_to_and_a_seed_repeats_it(encoder, recipe, size):
    texts = [*acts(6)[:size], acts(1)[0], "1, 2 e 3"]
    (model, placement), (again, repeated) = (fit(texts, recipe, encoder=encoder) for _ in range(2))
    assert len(model.keywords) > 1 and all(model.keywords)
    assert placement.memberships[0] == placement.memberships[-2] and placement.memberships[-1] == []
    assert (model.record, model.keywords) == (again.record, again.keywords)
    assert placement.memberships == repeated.memberships


def test_many_topics_are_swept_and_get_subjects(server):
    words = [[f"zq{a}{b}{c}k" for c in "bcdfgh"] for a in "bcdf" for b in "bcdfg"]
    texts = [" ".join([*own, own[extra]]) for own in words for extra in range(6)]
    model, placement = fit(texts, "judgments", **server.choices)
    sweep = model.record["sweep"]
    assert [step["topics"] for step in sweep] == list(range(2, model.record["trials"][0]["clusters"] + 1))
    assert len(model.parents) == len(model.keywords) == choose_count(sweep) >= 16
    assert len(model.subject_keywords) == max(model.parents) + 1
    members = [""] * len(model.keywords)
    for text, [membership] in zip(texts, placement.memberships, strict=True):
        members[membership.topic] += f" {text}"
    assert all(
        keyword.term in own for own, top in zip(members, model.keywords, strict=True) for keyword in top
    )
    assert all(placement.terms)

    restored = recipes.restore(model.to_arrays(), model.options)
    assert (restored.keywords, restored.parents) == (model.keywords, model.parents)
    server.version = 1
    with pytest.raises(ModelError, match="has changed"):
        recipes.restore(model.to_arrays(), model.options)


def test_the_sweep_stops_before_the_scores_fall():
    scores = {2: 0.9, 3: 0.7, 4: 0.7, 5: 0.68, 6: 0.4}
    assert choose_count([{"topics": n, "c_v": c_v, "diversity": 1} for n, c_v in scores.items()]) == 5


def test_an_endpoint_serves_the_default_recipe_and_is_contacted_only_when_named(store, run, server):
    assert len(run(invented_acts(SUBJECTS, 12), **server.choices).topics) >= 3
    assert set(server.keys) == {f"Bearer {KEY}"}
    assert KEY not in str(store.cypher("MATCH (n) RETURN n"))
    server.keys.clear()
    with pytest.raises(UsageError, match="only if you name it"):
        store.enrich(refit=True)
    assert store.enrich(endpoint="").run and not server.keys


def test_a_new_corpus_takes_the_remembered_settings(run, server):
    run(invented_acts(SUBJECTS, 4), **server.choices)
    server.keys.clear()
    run(invented_acts(SUBJECTS, 4, start=4), kind="judgment", endpoint=server.choices["endpoint"])
    assert server.keys


def test_another_services_key_is_not_sent(server, monkeypatch):
    monkeypatch.delenv("TITOLARIO_ENDPOINT_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert load_encoder(EnrichOptions(**server.choices))(["pesca"] * 40).shape == (40, 256)
    assert server.keys == ["Bearer none"] * 2


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((401, {"error": {"message": f"wrong key {KEY}"}}), "401: check TITOLARIO_ENDPOINT_KEY"),
        ((404, {}), "404: check its address"),
        ((200, {"data": [{"index": 1, "embedding": [1]}]}), "one embedding for each"),
        ((200, [KEY]), "one embedding for each"),
    ],
)
def test_a_failing_endpoint_is_named_without_its_words(server, fault, message):
    server.fault = fault
    with pytest.raises(ModelError, match=message) as failure:
        load_encoder(EnrichOptions(**server.choices))(["pesca"])
    assert KEY not in str(failure.value)


def test_texts_are_prepared_as_prose_or_as_content_words():
    corpus = corpus_of("Ai sensi dell'art. 3, i veicoli (e ogni veicolo) sono veicoli.", "12")
    assert prose(corpus, 99) == ["Ai sensi dell'art. 3, i veicoli (e ogni veicolo) sono veicoli.", "12"]
    assert content_words(corpus, commonest_forms(corpus)) == ["veicoli veicoli veicoli", ""]


def test_spacy_gives_the_lemmas(tmp_path, encoder):
    spacy = pytest.importorskip("spacy")
    pipeline = spacy.blank("it")
    pipeline.to_disk(tmp_path / "blank")
    ruler = pipeline.add_pipe("attribute_ruler")
    ruler.add([[{"LOWER": "i"}, {"LOWER": "pescatori"}]], {"LEMMA": "pescatore"}, index=1)
    pipeline.to_disk(tmp_path / "it")
    corpus = corpus_of("I pescatori e due pescatori.", "Tonno.")
    assert spacy_lemmas(corpus, str(tmp_path / "it")) == ["pescatore pescatori", "tonno"]
    model, _ = fit(acts(6), "judgments", encoder=encoder, spacy=str(tmp_path / "it"))
    assert any("pescatore" in words for words in model.markers)
    for name, message in (("blank", "gives no lemmas"), ("absent", "spacy download")):
        with pytest.raises(ModelError, match=message):
            spacy_lemmas(corpus, str(tmp_path / name))


def test_a_missing_model_or_extra_gives_the_install_command(tmp_path, monkeypatch):
    install = re.escape('pip install ".[bertopic]"')
    with pytest.raises(ModelError, match=install):
        load_encoder(EnrichOptions(encoder=str(tmp_path)))
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(ModelError, match=install):
        recipes.fit(corpus_of("pesca"), EnrichOptions("judgments"), None)


def test_the_default_recipe_and_evaluation_import_no_extra():
    script = "import sys, titolario.jobs.enriching, titolario.jobs.evaluating; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert {"torch", "bertopic", "sklearn", "openai", "spacy", "gensim"}.isdisjoint(loaded.split())
