import json
import re
from decimal import Decimal
from importlib.resources import files

import pyoxigraph
import pyshacl
import pytest
import rdflib
from rdflib import DCTERMS, OWL, PROV, RDF, RDFS, SKOS, Literal, Namespace, URIRef

from tests import exported
from tests.exported import ACT, AWKWARD, CHANGER, GONE
from tests.manual.pages import blocks
from tests.sparql import QUERIES
from tests.stores import column
from titolario import queries
from titolario.export.rdf.terms import PREFIXES

ELI, OWN = Namespace(PREFIXES["eli"]), Namespace(PREFIXES["titolario"])
OFFICIAL = URIRef(exported.ELI)

pytestmark = pytest.mark.filterwarnings("ignore:Dataset.default_context")  # pySHACL's use of rdflib


@pytest.fixture(scope="module")
def graph(open_store, tmp_path_factory):
    return exported.fill(open_store, tmp_path_factory.mktemp("rows"))


@pytest.fixture(scope="module")
def turtle(graph, tmp_path_factory):
    path = tmp_path_factory.mktemp("rdf") / "all.ttl"
    graph.export("rdf", path)
    return path


@pytest.fixture(scope="module")
def rdf(turtle):
    return rdflib.Graph().parse(turtle)


@pytest.fixture(scope="module")
def shapes():
    return rdflib.Graph().parse(data=(files("titolario.export.rdf") / "shapes.ttl").read_bytes())


def canonical(path):
    dataset = pyoxigraph.Dataset(pyoxigraph.parse(path=path))
    dataset.canonicalize(pyoxigraph.CanonicalizationAlgorithm.UNSTABLE)
    return sorted(map(str, dataset))


@exported.on_one_engine
def test_the_three_syntaxes_hold_the_same_triples_each_once(graph, turtle, rdf, tmp_path):
    for name in ("all.nt", "all.jsonld"):
        graph.export("rdf", tmp_path / name)
        assert canonical(tmp_path / name) == canonical(turtle)
    assert len((tmp_path / "all.nt").read_bytes().splitlines()) == len(rdf) > 2000


@exported.on_one_engine
def test_the_export_conforms_to_the_shapes_that_ship(graph, rdf, tmp_path):
    graph.export("shacl", tmp_path / "shapes.ttl")
    conforms, _, report = pyshacl.validate(rdf, shacl_graph=str(tmp_path / "shapes.ttl"))
    assert conforms, report


def test_a_filtered_export_stands_alone_and_the_shapes_notice_when_it_does_not(graph, shapes, tmp_path):
    options = {"label": "economia circolare", "base": "https://example.org/id", "text": False}
    assert graph.export("rdf", tmp_path / "some.ttl", **options).documents == 2
    some = rdflib.Graph().parse(tmp_path / "some.ttl")
    conforms, _, report = pyshacl.validate(some, shacl_graph=shapes)
    assert conforms, report
    assert len(set(some.subjects(ELI.is_about))) == 2
    assert (None, OWN.text, None) not in some
    assert not any("judgments" in topic for topic in some.subjects(RDF.type, OWN.Topic))
    constitution = URIRef("https://example.org/id/document/urn:nir:stato:costituzione")
    assert some.value(constitution, OWL.sameAs) == URIRef("urn:nir:stato:costituzione")

    some.remove((constitution, None, None))
    some.set((next(some.subjects(RDF.type, OWN.Ranking)), OWN.weight, Literal(Decimal(2))))
    _, results, _ = pyshacl.validate(some, shacl_graph=shapes)
    assert set(results.objects(None, rdflib.SH.resultPath)) == {ELI.cites, OWN.target, OWN.weight}


@exported.on_one_engine
def test_every_eli_term_is_in_the_ontology_and_used_within_its_domain_and_range(rdf, shapes, shared_data):
    ontology = rdflib.Graph().parse(shared_data / "laws/schemas/eli.owl")
    sources = "".join(file.read_text("utf-8") for file in files("titolario.export.rdf").glob("*.py"))
    used = {term for triple in [*rdf, *shapes] for term in triple if term.startswith(ELI)}
    used |= {ELI[name] for name in re.findall(r'"eli:([\w-]+)"', sources)}
    assert len(used) > 20
    assert [term for term in used if (term, RDF.type, None) not in ontology] == []

    def fits(node, wanted):
        union = ontology.value(wanted, OWL.unionOf)
        if isinstance(node, Literal):
            own = {node.datatype or rdflib.XSD.string, RDFS.Literal}
        else:
            kinds = [*rdf.objects(node, RDF.type), *ontology.objects(node, RDF.type)]
            own = {above for kind in kinds for above in ontology.transitive_objects(kind, RDFS.subClassOf)}
        return wanted in (None, OWL.Thing) or not own.isdisjoint(ontology.items(union) if union else [wanted])

    assert [
        (subject, predicate, value)
        for subject, predicate, value in rdf
        if predicate.startswith(ELI)
        and predicate != ELI.language  # its values are described by the Publications Office
        and not (
            fits(subject, ontology.value(predicate, RDFS.domain))
            and fits(value, ontology.value(predicate, RDFS.range))
        )
    ] == []


def test_every_other_term_is_standard_or_defined_by_the_shapes(rdf, shapes):
    terms = {*rdf.predicates(), *rdf.objects(None, RDF.type)}
    assert {term for term in terms if term.startswith(OWN)} <= set(shapes.all_nodes())
    for vocabulary in (SKOS, DCTERMS, PROV, OWL, RDFS):
        used = [term.removeprefix(str(vocabulary)) for term in terms if term.startswith(str(vocabulary))]
        assert used
        assert set(used) <= set(vocabulary.__annotations__)


def test_only_a_whole_repeal_is_an_eli_repeal(rdf):
    def article(act, number):
        return URIRef(f"{act}~art{number}")

    assert (article(CHANGER, 1), ELI.repeals, article(ACT, 1)) in rdf
    assert (article(CHANGER, 2), ELI.changes, article(ACT, 2)) in rdf
    assert (article(CHANGER, 3), ELI.amends, article(ACT, 3)) in rdf
    assert set(rdf.objects(URIRef(CHANGER), ELI.repeals)) == {URIRef(GONE)}
    assert (URIRef(CHANGER), ELI.changes, OFFICIAL) in rdf
    assert rdf.value(URIRef(GONE), ELI.in_force) == ELI["InForce-notInForce"]
    assert rdf.value(OFFICIAL, ELI.in_force) is None


def test_names_subjects_and_provenance(graph, rdf, turtle):
    assert rdf.value(OFFICIAL, OWL.sameAs) == URIRef(ACT)
    awkward = rdf.value(None, DCTERMS.identifier, Literal(AWKWARD))
    shown = graph.show(AWKWARD)
    assert str(rdf.value(awkward, DCTERMS.title)) == shown["title"]
    about = {str(rdf.value(concept, SKOS.notation)) for concept in rdf.objects(awkward, ELI.is_about)}
    assert about == {row["id"] for row in shown["topics"]} | {row["label"] for row in shown["labels"]}
    label = rdf.value(None, SKOS.notation, Literal("economia circolare"))
    matches = {"https://example.org/voci/7", "http://eurovoc.europa.eu/1000"}
    assert set(map(str, rdf.objects(label, SKOS.closeMatch))) == matches
    run = rdf.value(rdf.value(label, SKOS.inScheme), PROV.wasGeneratedBy)
    assert str(rdf.value(run, DCTERMS.identifier)) == graph.status()["run"]["id"]
    assert (URIRef("ECLI:IT:CASS:2024:1CIV"), DCTERMS.references, OFFICIAL) in rdf
    assert not re.search(f"{exported.SURNAME}|riservato", turtle.read_text("utf-8"), re.I)


@exported.on_one_engine
def test_the_query_in_the_manual_finds_laws(rdf):
    [query] = blocks("exports.md", "sparql")
    assert "waste-0" in [str(law) for law, _ in rdf.query(query)]


@pytest.mark.parametrize("name", [name for name in queries.catalogue() if name != "article-history"])
def test_sparql_on_the_export_answers_as_the_named_query_does(graph, turtle, name):
    def comparable(value):
        text = str(getattr(value, "value", value)).lower()
        return round(float(text), 3) if re.fullmatch(r"\d+(\.\d+)?", text) else text

    store = pyoxigraph.Store()
    store.load(path=turtle)
    parameter = queries.find(name).parameters[0].name
    values = {
        "topic": column(graph, "MATCH (t:Topic) RETURN t.id"),
        "label": [rows[0] for rows in (topic["labels"] for topic in graph.topics())],
        "law": [ACT, AWKWARD, "waste-0", "urn:nir:stato:costituzione"],
    }[parameter]
    compared = 0
    for value in values:
        answers = store.query(QUERIES[name].replace(f"${parameter}", json.dumps(value)), prefixes=PREFIXES)
        columns = [variable.value for variable in answers.variables]
        expected = graph.query(name, **{parameter: value}, limit=0)
        compared += len(expected)
        assert sorted(repr([comparable(row[at]) for at in columns]) for row in answers) == sorted(
            repr([comparable(row[at]) for at in columns]) for row in expected
        )
    assert compared
