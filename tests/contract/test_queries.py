from importlib.resources import files

import pytest

from tests.invented import invented_acts
from tests.stores import act, wipe, write_rows
from titolario import queries
from titolario.errors import NotFoundError, UsageError

ACT = "urn:nir:stato:legge:1990-08-07;241"
CITING = [
    " Si applica l'articolo 2 della legge n. 241/1990 e l'articolo 9 della Costituzione.",
    " L'articolo 1 della legge 7 agosto 1990, n. 241, è abrogato.",
]


@pytest.fixture(scope="module")
def graph(open_store, tmp_path_factory):
    wipe(open_store)
    rows = invented_acts(["waste", "school"], 12)
    for row, citation in zip(rows, CITING, strict=False):
        row["text"] += citation
        row["labels"] = ["Economia circolare", "Tariffe"]
    rows[2]["labels"] = ["Economia circolare"]
    open_store.run(write_rows(tmp_path_factory.mktemp("rows") / "r.jsonl", *rows, act(ACT, "Uno.", "Due.")))
    return open_store


@pytest.fixture
def waste(graph):
    return graph.show("waste-0")["topics"][0]


def ids(rows):
    return [row["id"] for row in rows]


@pytest.mark.parametrize("name", queries.catalogue())
def test_a_file_pasted_as_it_stands_gives_what_the_named_query_gives(graph, name):
    source = (files("titolario.queries") / f"{name}.cypher").read_text(encoding="utf-8")
    query = queries.find(name)
    examples = {found["name"]: found["value"].strip("'") for found in queries._PARAMETER.finditer(source)}
    pasted = graph.cypher(source)
    assert (
        pasted
        == graph._read(
            lambda transaction: transaction.table(
                query.statement(0, None), query.columns, **query.bind(examples)
            )
        )[: query.bind(examples)["limit"]]
    )


def test_limit_zero_and_a_huge_limit_give_everything(graph, waste):
    rows = graph.query("laws-by-topic", topic=waste["id"])
    for limit in (0, 999_999_999):
        assert graph.query("laws-by-topic", topic=waste["id"], limit=limit) == rows


def test_show_gives_a_topics_description(graph, waste):
    shown = graph.show(waste["id"])
    assert shown["summary"] and shown["name_source"]
    assert {law.split("-")[0] for law in shown["typical"]} == {"waste"}
    graph.cypher("MATCH (l:Label {name: 'tariffe'}) SET l.concept = 'c1'")
    assert graph.show("Tariffa")["concept"] == "c1"


def test_status_counts(graph):
    counts = {"laws": 25, "articles": 26, "judgments": 0, "stubs": 1, "links": 3}
    assert graph.status().items() >= counts.items()


def test_laws_by_topic_takes_an_id_or_a_name(graph, waste):
    rows = graph.query("laws-by-topic", topic=waste["id"])
    assert sorted(ids(rows)) == sorted(f"waste-{number}" for number in range(12))
    assert [row["weight"] for row in rows] == sorted((row["weight"] for row in rows), reverse=True)
    assert graph.query("laws_by_topic", topic=waste["name"].upper(), limit="3") == rows[:3]


def test_laws_by_label_stops_at_a_rank(graph):
    rows = graph.query("laws-by-label", label="ECONOMIA CIRCOLARE", rank=99)
    assert sorted(ids(rows)) == ["waste-0", "waste-1", "waste-2"]
    assert graph.query("laws-by-label", label="economia circolare", rank=rows[0]["rank"] - 1) == []


def test_similar_laws_share_labels(graph):
    ranks = {
        law: {r["label"]: r["rank"] for r in graph.query("law-profile", law=law)}
        for law in ("waste-0", "waste-1")
    }
    shared = [label for label in ranks["waste-0"] if label in ranks["waste-1"]]
    rows = {row["id"]: row for row in graph.query("similar-laws", law="waste-0")}
    score = sum((ranks["waste-0"][label] * ranks["waste-1"][label]) ** -0.5 for label in shared)
    assert "waste-0" not in rows and rows["waste-1"]["shared"] == shared
    assert rows["waste-1"]["score"] == pytest.approx(score, abs=0.001)


def test_topics_by_year(graph, waste):
    rows = graph.query("topics-by-year", topic=waste["id"])
    assert [(row["year"], row["documents"]) for row in rows] == [(2090, 4), (2091, 4), (2092, 4)]
    assert sum(row["documents"] for row in graph.query("topics-by-year")) == 24


def test_labels_together(graph):
    assert {"label": "tariffe", "documents": 2} in graph.query(
        "labels-together", label="economia circolare", rank=99
    )


def test_what_cites_an_act_or_an_article(graph):
    def found(**arguments):
        return [
            (row["id"], row["relation"], row["fragment"]) for row in graph.query("what-cites", **arguments)
        ]

    cites, repeals = ("waste-0", "CITES", "art2"), ("waste-1", "REPEALS", "art1")
    assert found(law=ACT) == found(law="legge 241/1990") == [cites, repeals]
    assert found(law="art. 2 l. 241/90") == found(law=ACT, article="Art. 2") == [cites]
    assert found(law="urn:nir:stato:legge:1990;241", relation="repeals") == [repeals]
    assert found(law="art. 9 Cost.") == [("waste-0", "CITES", "art9")]


def test_most_cited_acts(graph, waste):
    rows = graph.query("most-cited-acts", topic=waste["id"])
    expected = [(ACT, False, 2), ("urn:nir:stato:costituzione", True, 1)]
    assert [(row["id"], row["stub"], row["citing"]) for row in rows] == expected


def test_show_finds_each_kind_of_node(graph, waste):
    names = {
        "legge 241/1990": "Law",
        "art. 2 l. 241/90": "Article",
        f"{ACT}~art1": "Article",
        waste["id"]: "Topic",
        "tariffa": "Label",
        "run-1": "Run",
    }
    assert {text: graph.show(text)["node"] for text in names} == names
    assert ids(graph.show(f"{ACT}~art1")["cited_by"]) == ["waste-1~art1"]
    assert ids(graph.show(ACT)["articles"]) == [f"{ACT}~art1", f"{ACT}~art2"]


@pytest.mark.parametrize(
    ("name", "arguments", "error", "message"),
    [
        ("nothing", {}, UsageError, "choose from"),
        ("laws-by-label", {}, UsageError, "needs label"),
        ("laws-by-label", {"label": "x", "rank": "alto"}, UsageError, "whole number"),
        ("laws-by-label", {"label": "x", "colour": "red"}, UsageError, "no parameter 'colour'"),
        ("law-profile", {"law": "legge 1/1901"}, NotFoundError, "no document"),
        ("topic-labels", {"topic": "' OR true //"}, NotFoundError, "no topic"),
    ],
)
def test_a_wrong_question_says_why(graph, name, arguments, error, message):
    with pytest.raises(error, match=message):
        graph.query(name, **arguments)


def test_a_code_is_found_by_its_short_name(graph):
    assert graph.show("Cost.")["id"] == "urn:nir:stato:costituzione"
    assert ids(graph.query("what-cites", law="Cost.")) == ["waste-0"]
    with pytest.raises(NotFoundError):
        graph.show("Cost. e poi altro")


def test_a_decision_cited_without_its_branch_is_found_unless_both_have_that_number(graph):
    civil, criminal = (f"ECLI:IT:CASS:2025:300{branch}" for branch in ("CIV", "PEN"))
    add = "CREATE (:Judgment:Document {id: $id, key: $id, stub: false})"
    try:
        graph.cypher(add, id=criminal)
        assert graph.show("Cass. 300/2025")["id"] == criminal
        graph.cypher(add, id=civil)
        with pytest.raises(UsageError, match=f"{civil} and {criminal}"):
            graph.show("Cass. 300/2025")
        assert graph.show("Cass. civ. 300/2025")["id"] == civil
    finally:
        graph.cypher("MATCH (j:Judgment) DELETE j")
