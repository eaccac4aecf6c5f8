import gzip

import pytest
from pyoxigraph import RdfFormat, parse, serialize

from titolario.enrich.corpus import tokenise
from titolario.enrich.labels.concepts import Concepts
from titolario.enrich.labels.labeller import Labeller, fit_labels
from titolario.errors import InputError
from titolario.ingest.thesaurus import read_thesaurus
from titolario.model.thesaurus import Concept, Thesaurus
from titolario.model.topics import Part, Text

TURTLE = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix : <http://example.org/> .
:scheme a skos:ConceptScheme ; skos:prefLabel "Voci"@it .
:1 a skos:Concept ; skos:prefLabel "foresta"@it, "forest"@en ; skos:altLabel "bosco"@it-IT, "wood"@en ;
    skos:exactMatch <http://eurovoc.europa.eu/77> .
:2 a skos:Concept ; xl:prefLabel :2en, :2it .
:2it xl:literalForm "qualità dell’aria"@it .
:2en xl:literalForm "air quality"@en .
:3 skos:prefLabel "English only"@en .
:4 skos:prefLabel "superato" ; <http://www.w3.org/2002/07/owl#deprecated> true .
"""
FROM_SKOS = (
    Concept("http://example.org/1", "foresta", ("bosco",), "77"),
    Concept("http://example.org/2", "qualità dell'aria"),
)


def read(folder, name, data):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_thesaurus(folder / name).concepts


def as_rdf(extension):
    return serialize(parse(TURTLE, RdfFormat.TURTLE), format=RdfFormat.from_extension(extension))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        *((f"terms.{extension}", as_rdf(extension)) for extension in ("ttl", "nt", "rdf", "jsonld")),
        ("terms.json", as_rdf("jsonld")),
        ("TERMS.TTL.GZ", gzip.compress(TURTLE.encode(), mtime=0)),
        ("bom.ttl", TURTLE.encode("utf-8-sig")),
        ("wide.xml", as_rdf("rdf").decode().replace("UTF-8", "UTF-16").encode("utf-16")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_skos_gives_the_same_concepts_in_every_syntax(tmp_path, name, data):
    assert read(tmp_path, name, data) == FROM_SKOS


@pytest.mark.parametrize(
    "data",
    [
        "id,label,altLabel\n1,foresta,bosco|selva\n2,città,\n",
        "Voci;;\r\n\r\nCodice;Termine;Sinonimi\r\n2;città;\r\n;;\r\n1;foresta;selva, bosco\r\n".encode(
            "cp1252"
        ),
        "notation,uri,label_en,label_it\nA,<1>,forest,foresta\nA,<1>,,bosco\nA,<1>,,selva\nB,<2>,city,città\n",
        "ID\tskos:prefLabel@it\tskos:altLabel@it\n1.0\tforesta\tbosco; selva\n2.0\tcittà\t\n".encode(
            "utf-16"
        ),
    ],
    ids=range(4),
)
def test_a_table_is_read_however_it_was_saved(tmp_path, data):
    assert read(tmp_path, "terms.csv", data) == (
        Concept("1", "foresta", ("bosco", "selva")),
        Concept("2", "città"),
    )


def test_in_a_plain_list_a_term_is_its_own_id(tmp_path):
    expected = (Concept("caccia", "caccia"), Concept("pesca", "pesca"))
    assert read(tmp_path, "a.txt", "pesca\n\ncaccia\n") == expected
    assert read(tmp_path, "a.csv", "Label\npesca\ncaccia\n") == expected


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.ttl", "<a> <b> ", "not valid Turtle"),
        ("a.rdf", "<html><body>", "not valid RDF/XML"),
        ("a.ttl", "<a> <b> <c> .", "has no concept"),
        ("a.csv", "colour,size\nred,3\n", "needs the columns"),
        ("a.csv", "id,label\n1,caccia,pesca\n", "row 2"),
        ("a.csv.gz", "BZh91AY", "cannot be read"),
        ("a.xlsx", "PK", "save it as CSV"),
        ("a.dat", "x", "neither SKOS"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, name, data, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, name, data)


def test_eurovoc_is_recognised_and_survives_storage(shared_data):
    eurovoc = read_thesaurus(shared_data / "laws" / "eurovoc-it.csv")
    assert len(eurovoc.concepts) > 7_000
    assert all(concept.eurovoc == concept.id for concept in eurovoc.concepts)
    assert Thesaurus.from_bytes(eurovoc.to_bytes()) == eurovoc


TERMS = Thesaurus(
    (
        Concept("1", "foresta", ("bosco",)),
        Concept("2", "lotta contro gli incendi"),
        Concept("3", "banda"),
        Concept("4", "biologia"),
        Concept("5", "ente locale", ("foresta",)),
        Concept("6", "Riunione"),
        Concept("7", "ATTIVITA' SPORTIVE"),
        Concept("8", "psicologo"),
    )
)


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("foreste", "1"),
        ("boschi", "1"),
        ("Enti locali", "5"),
        ("attività sportiva", "7"),
        ("psicologi", "8"),
        ("bando", None),
        ("biologi", None),
        ("ente", None),
    ],
)
def test_a_label_links_to_the_concept_that_it_names(label, expected):
    concept = Concepts(TERMS).of(label)
    assert (concept and concept.id) == expected


def test_labels_can_be_drawn_from_the_vocabulary_alone():
    texts = [
        Text("1", "Lotta contro gli incendi nei boschi", (Part("", "Gli enti locali emanano un bando."),)),
        Text("2", "Riunioni dei biologi sulle attività sportive", (), ("Boschi", "caccia")),
        Text("3", "Dogane", ()),
    ]
    labeller, labels = fit_labels(tokenise(texts), only=TERMS)
    assert [{(label.name, label.source) for label in own} for own in labels] == [
        {("lotta contro gli incendi", "text"), ("foresta", "text"), ("ente locale", "text")},
        {("attività sportive", "text"), ("foresta", "input")},
        set(),
    ]
    restored = Labeller.from_arrays(labeller.to_arrays())
    assert [restored.label(tokenise([text]))[0] for text in texts] == labels
    assert "foresta" not in [
        label.name for label in restored.excluding(["foreste"]).label(tokenise(texts))[0]
    ]
