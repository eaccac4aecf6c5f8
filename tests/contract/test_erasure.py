import contextlib
import zlib

import pytest

from tests.invented import invented_acts
from tests.stores import act, column, dump, wipe
from titolario.enrich import fitting
from titolario.errors import NotFoundError, UsageError
from titolario.jobs import forgetting

SECRET = "zafferaneto"
OWN = [
    act(word, f"Il {SECRET} e la coltura del {SECRET}. Produce stimmi e bulbi. {word}", title=f"Il {SECRET}")
    for word in ("Fiori", "Campi", "Semine", "Aratri", "Solchi", "Aromi")
]
LAW = "urn:nir:stato:legge:2001-02-03;7"
TEXT = f"Il {SECRET} comunale riceve i rifiuti. Si applica la legge 4 maggio 1999, n. 9."
CITING = act("citing", "La raccolta dei rifiuti segue l'articolo 1 della legge 3 febbraio 2001, n. 7.")


def everything(graph):
    stored = [str(graph.cypher("MATCH (n) WHERE NOT n:TitolarioChunk RETURN n")).encode()]
    for data in column(graph, "MATCH (c:TitolarioChunk) RETURN c.data"):
        stored.append(bytes(data))
        with contextlib.suppress(zlib.error):
            stored.append(zlib.decompress(data))
    return b" ".join(stored).lower()


def test_a_forgotten_law_leaves_a_stub_and_no_word(graph, load):
    others = [*invented_acts(["waste", "school"], 10), CITING]
    load(*others, act(LAW, TEXT, TEXT, title=f"Disciplina del {SECRET}"))
    graph.enrich()
    graph.pin_label(LAW, f"{SECRET} storico")
    assert SECRET.encode() in everything(graph) and graph.search(SECRET)["total"] == 1
    with pytest.raises(UsageError, match="whole document"):
        graph.forget("art. 1 l. 7/2001")
    with pytest.raises(NotFoundError):
        graph.forget(LAW, "nothing")

    assert graph.forget("legge 7/2001")["forgotten"] == [LAW]
    assert SECRET.encode() not in everything(graph) and graph.search(SECRET)["total"] == 0
    assert graph.curation() == []
    after = [line for line in dump(graph) if "urn:nir" in line]
    wipe(graph)
    load(*others)
    assert after == [line for line in dump(graph) if "urn:nir" in line] != []


def interrupted(*arguments):
    raise KeyboardInterrupt


@pytest.mark.parametrize("care", ["none", "renamed", "annotated"])
def test_a_word_that_names_a_topic_goes_with_its_documents_at_once(graph, load, monkeypatch, care):
    subjects = invented_acts(["waste", "school", "fishing"], 10)
    load(*subjects, *OWN)
    graph.enrich()
    [topic] = [topic for topic in graph.topics() if SECRET in topic["keywords"]]
    if care == "renamed":
        graph.rename_topic(topic["id"], "Spezie")
    if care == "annotated":
        graph.cypher("MATCH (t:Topic {id: $id}) CREATE (:Nota)-[:SU]->(t)", id=topic["id"])
    ids = [row["id"] for row in OWN]
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(forgetting, "enrich_again", interrupted)
        graph.forget(*ids)
    assert SECRET not in "".join(dump(graph)).lower()
    graph.forget(*ids)
    assert SECRET.encode() not in everything(graph)
    assert len(column(graph, "MATCH (:Nota)-[:SU]->(t) RETURN t.id")) == (care == "annotated")


def test_a_topic_that_is_kept_for_its_name_loses_the_forgotten_words(graph, load, monkeypatch):
    stays = act("stays", "La coltura produce stimmi e bulbi. " * 3)
    load(*invented_acts(["waste", "school", "fishing"], 15), *OWN, stays)
    graph.enrich()
    [topic] = [topic for topic in graph.topics() if SECRET in topic["keywords"]]
    graph.rename_topic(topic["id"], "Spezie")
    monkeypatch.setattr(fitting, "_SIZE_DIVISOR", 1)  # as in a large corpus, one act makes no topic
    graph.forget(*(row["id"] for row in OWN))
    [kept] = [topic for topic in graph.topics() if topic["name"] == "Spezie"]
    assert kept["keywords"] == [word for word in topic["keywords"] if word in ("coltura", "stimmi", "bulbi")]
    assert SECRET.encode() not in everything(graph)


def test_the_only_judgment_is_forgotten_whole(graph, load):
    paragraph = f"Il motivo sul {SECRET} è fondato, perché il {SECRET} confinante subisce un danno ingiusto."
    load(*invented_acts(["waste"], 5), {"id": "ECLI:IT:CASS:2091:7CIV", "text": f"{paragraph}\n\n" * 3})
    graph.enrich()
    assert SECRET.encode() in everything(graph)
    graph.forget("ECLI:IT:CASS:2091:7CIV")
    assert SECRET.encode() not in everything(graph) and graph.search(SECRET)["total"] == 0
    assert graph.changes("run-1")["items"] == [
        {"id": "ECLI:IT:CASS:2091:7CIV", "removed": True, "document": None}
    ]


def test_an_erasure_that_was_cut_short_is_finished_by_asking_again(enriched, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(forgetting, "enrich_again", interrupted)
        enriched.forget("waste-0")
    assert enriched.forget("waste-0")["run"] == "run-2"
    assert "waste-0" not in "".join(dump(enriched))
    assert sum(topic["size"] for topic in enriched.topics()) == 44
    with pytest.raises(NotFoundError):
        enriched.forget("waste-0")
