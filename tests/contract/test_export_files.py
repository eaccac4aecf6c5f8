import csv
import gzip
import json
import re

import numpy as np
import pytest
from pyarrow import parquet

from tests import exported
from tests.exported import ACT, AWKWARD, CHANGER, GONE
from tests.manual.pages import blocks
from tests.stores import act, cli, column, wipe, write_rows
from titolario import Graph
from titolario.errors import NotFoundError, UsageError
from titolario.export import FORMATS, bulk
from titolario.export.cells import spreadsheet_cell, to_json
from titolario.graph import selection

OWN_FORMATS = [name for name in FORMATS if name not in ("akn", "report")]


@pytest.fixture(scope="module")
def graph(open_store, tmp_path_factory):
    return exported.fill(open_store, tmp_path_factory.mktemp("rows"))


@pytest.fixture
def lines(graph, tmp_path):
    def export(name="jsonl", **options):
        graph.export(name, tmp_path / "rows.jsonl", **options)
        return {row["id"]: row for row in read_lines(tmp_path / "rows.jsonl")}

    return export


@pytest.fixture
def perspective(graph, tmp_path):
    graph.export("bloom", tmp_path / "bloom.json")
    return json.loads((tmp_path / "bloom.json").read_bytes())


def read_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_a_row_tells_what_show_tells(graph, lines, monkeypatch):
    monkeypatch.setattr(selection, "_PAGE", 5)
    rows = lines()
    assert list(rows) == sorted(column(graph, "MATCH (d:Document {stub: false}) RETURN d.id"))
    for identifier in ("waste-0", AWKWARD, CHANGER, "ECLI:IT:CASS:2024:1CIV"):
        row, shown = rows[identifier], graph.show(identifier)
        assert row["topics"] == [topic["id"] for topic in shown["topics"]]
        assert row["labels"] == [label["label"] for label in shown["labels"]]
        assert row["label_weights"] == [label["weight"] for label in shown["labels"]]
        for relation in ("cites", "amends", "repeals"):
            assert row[relation] == sorted(
                link["id"] for link in shown["cites"] if link["relation"] == relation.upper()
            )
    assert rows["waste-0"]["topic_name"] == graph.show("waste-0")["topics"][0]["name"]
    assert rows[ACT]["text"] == "Art. 1\nUno.\n\nArt. 2\n1. Due.\n2. Ancora.\n\nArt. 3\nTrenta giorni."
    assert not re.search(f"{exported.SURNAME}|riservato", json.dumps(rows), re.I)


@pytest.mark.parametrize(("name", "options"), [("", {"vectors": True}), ("paragraphs-", {})])
@exported.on_one_engine
def test_csv_and_parquet_hold_what_jsonl_holds(graph, lines, tmp_path, name, options):
    rows = list(lines(f"{name}jsonl", **options).values())
    graph.export(f"{name}parquet", tmp_path / "rows.parquet", **options)
    graph.export(f"{name}csv", tmp_path / "rows.csv", **options)
    typed = json.loads(to_json(parquet.read_table(tmp_path / "rows.parquet").to_pylist()))
    with (tmp_path / "rows.csv").open(encoding="utf-8", newline="") as file:
        cells = list(csv.DictReader(file))
    for row, from_parquet, from_csv in zip(rows, typed, cells, strict=True):
        vector = row.pop("vector", None)
        assert (from_parquet.pop("vector", None) or []) == pytest.approx(vector or [])
        assert json.loads(from_csv.pop("vector", "") or "null") == vector
        assert from_parquet == row
        assert from_csv == {
            name: spreadsheet_cell(value) for name, value in row.items() if name != "articles"
        }
        assert not any(re.match(r"\s*[=+@-]", cell) for cell in from_csv.values())
    assert name or any(row["title"].startswith("'=HYPERLINK") for row in cells)


def test_vectors_have_length_one_and_bring_a_subject_together(lines):
    vectors = {name: np.array(row["vector"]) for name, row in lines(vectors=True, from_year=2090).items()}
    assert [np.linalg.norm(vector) for vector in vectors.values()] == pytest.approx([1] * 16, abs=1e-3)
    assert vectors["school-0"] @ vectors["school-1"] > vectors["school-0"] @ vectors["waste-0"] + 0.2


def test_the_paragraph_data_set_is_anonymised_and_placed(graph, lines):
    rows = lines("paragraphs")
    assert sorted(rows) == sorted(column(graph, "MATCH (p:Paragraph) RETURN p.id"))
    assert exported.SURNAME.lower() not in json.dumps(rows).lower()
    citing = next(row for row in rows.values() if row["cites"])
    assert citing["cites"] == ["ECLI:IT:CASS:2020:123CIV", f"{ACT}~art2"]
    assert citing["topic"] == graph.show(citing["id"])["topics"][0]["id"]


def test_filters_choose_the_documents_and_their_wording(graph, lines):
    topic = graph.show("school-0")["topics"][0]["name"]
    assert set(lines(topic=topic)) == {row["id"] for row in graph.query("laws-by-topic", topic=topic)}
    then, now = lines(as_of="2000-01-01", in_force=True), lines(in_force=True, to_year=2010)
    assert (set(then), set(now)) == ({ACT, GONE}, {ACT, CHANGER})
    assert not then[GONE]["repealed"]
    assert [[article["number"] for article in rows[ACT]["articles"]] for rows in (then, now)] == [
        ["1", "2", "3"],
        ["2", "3"],
    ]
    assert not {"text", "articles"} & lines(text=False)[ACT].keys()


@pytest.mark.parametrize("name", OWN_FORMATS)
def test_every_format_takes_filters_that_nothing_passes(graph, tmp_path, name):
    report = graph.export(name, tmp_path / "out", to_year=1000)
    assert (report.documents or 0, report.files, report.run) == (0, 1, "run-1")


@pytest.mark.parametrize(
    ("name", "options", "error"),
    [
        ("csv", {"base": "https://example.org/"}, UsageError),
        ("rdf", {"base": "example.org"}, UsageError),
        ("paragraphs", {"kind": "law"}, UsageError),
        ("jsonl", {"topic": "nessuno"}, NotFoundError),
    ],
)
def test_a_refused_export_leaves_the_earlier_file(graph, tmp_path, name, options, error):
    (out := tmp_path / "out").write_text("earlier")
    with pytest.raises(error):
        graph.export(name, out, **options)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("name", "vector"), [("opensearch", "knn_vector"), ("elasticsearch", "dense_vector")]
)
def test_bulk_files_fit_their_mapping(graph, lines, tmp_path, monkeypatch, name, vector):
    monkeypatch.setattr(bulk, "FILE_BYTES", 10_000)
    assert graph.export(name, tmp_path / "index", vectors=True).files > 2
    fields = json.loads((tmp_path / "index/mapping.json").read_bytes())["mappings"]["properties"]
    body = [line for file in sorted(tmp_path.glob("index/*.ndjson")) for line in read_lines(file)]
    sources = {action["index"]["_id"]: source for action, source in zip(body[::2], body[1::2], strict=True)}
    assert list(sources) == list(lines())
    assert (fields["label_features"]["type"], fields["law_vector"]["type"]) == ("rank_features", vector)
    for source in sources.values():
        assert source.keys() <= fields.keys()
        features = source["label_features"] | source["topic_features"]
        assert all(value > 0 and "." not in feature for feature, value in features.items())
        field = fields[key := f"{source['kind']}_vector"]
        assert key not in source or len(source[key]) == field.get("dims", field.get("dimension"))
    ranked = sources["waste-0"]
    by_feature = sorted(ranked["label_features"], key=ranked["label_features"].get, reverse=True)
    assert by_feature == [label.replace(".", "_") for label in ranked["labels"]] != ranked["labels"]


def test_the_perspective_has_the_shape_of_a_real_one(perspective, shared_data):
    def shape(value, path=""):
        found = {path: {float if type(value) is int else type(value)}}
        if isinstance(value, dict):
            named = path in ("/labels", "/metadata/stats/relationshipTypes")
            inner = [(f"{path}/{'*' if named else key}", item) for key, item in value.items()]
        else:
            inner = [(f"{path}/*", item) for item in value] if isinstance(value, list) else []
        for place, item in inner:
            for key, types in shape(item, place).items():
                found.setdefault(key, set()).update(types)
        return found

    real = shape(json.loads((shared_data / "bloom/ricgraph_bloom_config.json").read_bytes()))
    ours = shape(perspective)
    # The sample has no rule on a relationship; we have no scene action, hidden property or statistics.
    strange = [key for key, types in ours.items() if not types <= real.get(key, set())]
    assert [key for key in strange if "/relationshipTypes/*/styleRules" not in key] == []
    lacking = real.keys() - ours.keys()
    assert [
        key
        for key in lacking
        if not re.search(r"sceneActions/|/property\b|stats/|Rules/\*/captionKeys/", key)
    ] == []


def test_the_perspective_styles_what_the_graph_holds(graph, perspective):
    categories = {category["name"]: category for category in perspective["categories"]}
    colours = {rule["conditionValue"]: rule["color"] for rule in categories["Topic"]["styleRules"]}
    assert sorted(colours) == sorted(column(graph, "MATCH (t:Topic) RETURN t.id"))
    assert len(set(colours.values())) == len(colours)
    assert all(colours[rule["conditionValue"]] == rule["color"] for rule in categories["Law"]["styleRules"])
    for name, category in categories.items():
        stored = set(column(graph, f"MATCH (n:{name}) UNWIND keys(n) AS key RETURN DISTINCT key"))
        assert category["captionKeys"][0] in stored
    widths = {
        entry["id"]: entry["styleRules"][0]["basedOn"]
        for entry in perspective["relationshipTypes"]
        if "styleRules" in entry
    }
    assert widths == {"HAS_TOPIC": "weight_number", "RANKED_AS": "weight_number"}


def test_every_search_phrase_finds_something(graph, perspective):
    def main_topic(identifier):
        return graph.show(identifier)["topics"][0]["name"].upper()

    assert len(perspective["templates"]) == 12
    for phrase in perspective["templates"]:
        text = phrase["text"]
        values = {
            "topic": main_topic("ECLI:IT:CASS:2024:1CIV" if "Judgments" in text else "waste-0"),
            "document": ACT if text.startswith("What") else "waste-0",
            "label": "Economia circolare",
            "rank": 10,
            "number": "241",
            "year": 1990,
        }
        given = {parameter["name"][1:]: values[parameter["name"][1:]] for parameter in phrase["params"]}
        assert graph.cypher(phrase["cypher"], **given), text


def test_the_style_sheet_styles_the_labels_and_relationships_in_use(graph, tmp_path):
    graph.export("grass", tmp_path / "style.grass")
    sheet = (tmp_path / "style.grass").read_text("utf-8")
    block = r"([\w.]+) \{\n(?:  [a-z-]+: [^;\n]+;\n)+\}\n"
    assert not re.sub(block, "", sheet).strip()
    types = column(graph, "MATCH ()-[r]->() RETURN DISTINCT type(r)")
    assert {f"relationship.{name}" for name in types} | {"node.Law", "node.Topic"} <= set(
        re.findall(block, sheet)
    )


def test_every_query_in_the_manual_finds_something(graph):
    statements = blocks("graph.md", "cypher") + blocks("exports.md", "cypher")
    assert len(statements) > 6
    assert [statement for statement in statements if not graph.cypher(statement)] == []


@exported.on_one_engine
def test_the_command_compresses_and_reports(graph, lines, tmp_path):
    done = cli(
        "export",
        "jsonl",
        "--out",
        tmp_path / "a.jsonl.gz",
        "--kind",
        "judgment",
        "--json",
        "--store",
        graph.location,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["documents"] == 5
    lines(kind="judgment")
    assert gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes()) == (tmp_path / "rows.jsonl").read_bytes()


@exported.on_one_engine
def test_the_command_writes_nothing_but_the_export_to_standard_output(graph, lines, tmp_path):
    done = cli("export", "jsonl", "--out", "-", "--to-year", "2000", "--store", graph.location, cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []
    assert list(map(json.loads, done.stdout.splitlines())) == list(lines(to_year=2000).values())


# The last three change the store.


@exported.on_one_engine
def test_exported_laws_load_again_as_they_are(graph, lines, tmp_path):
    articles = "MATCH (a:Article) RETURN a.id, a.text ORDER BY a.id"
    before = graph.cypher(articles)
    lines(kind="law")
    report = graph.ingest(tmp_path / "rows.jsonl", kind="law")
    assert (report.failures, report.added, graph.cypher(articles)) == ([], 0, before)


def test_a_run_published_meanwhile_starts_the_export_again(graph, tmp_path, monkeypatch):
    monkeypatch.setattr(selection, "_PAGE", 5)
    refits = []

    def refit_once(stage, done, total):
        if done and not refits:
            refits.append(graph.enrich(topics=1))

    with Graph(graph.location, progress=refit_once) as other:
        report = other.export("opensearch", tmp_path / "index")
    graph.export("opensearch", tmp_path / "after")
    assert report.run == refits[0].run
    assert read_lines(tmp_path / "index/bulk-00001.ndjson") == read_lines(
        tmp_path / "after/bulk-00001.ndjson"
    )


def test_a_store_with_no_run_exports_all_but_vectors(graph, tmp_path):
    wipe(graph)
    graph.ingest(write_rows(tmp_path / "rows.jsonl", act(ACT, "Uno.")))
    assert {graph.export(name, tmp_path / name).run for name in OWN_FORMATS} == {None}
    assert "Uno." in (tmp_path / "turtle").read_text("utf-8")
    with pytest.raises(UsageError, match="no vectors yet"):
        graph.export("csv", tmp_path / "csv", vectors=True)
