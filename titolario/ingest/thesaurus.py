"""A controlled vocabulary, from SKOS or from a table."""

import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from titolario.errors import InputError
from titolario.ingest import formats, limits
from titolario.ingest.cells import cell_text, read_labels
from titolario.ingest.cleaning import clean_text
from titolario.ingest.items import File, decode
from titolario.ingest.rows import MissingColumnsError
from titolario.ingest.tables import READERS, open_table
from titolario.model.thesaurus import Concept, Thesaurus

_MOST_BYTES = 1024 * limits.MB  # the whole of EuroVoc, in every language, is about half that
_SKOS = "http://www.w3.org/2004/02/skos/core#"
_SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
_IS_ALTERNATIVE = {
    f"{namespace}{kind}Label": kind != "pref"
    for namespace in (_SKOS, _SKOS_XL)
    for kind in ("pref", "alt", "hidden")
}
_NO_CONCEPT = {
    ("http://www.w3.org/2002/07/owl#deprecated", "true"),
    *(
        ("http://www.w3.org/1999/02/22-rdf-syntax-ns#type", _SKOS + kind)
        for kind in ("ConceptScheme", "Collection", "OrderedCollection")
    ),
}
_BASE = "file:///"
_RDF_EXTENSIONS = {".xml": "rdf", ".owl": "rdf"} | {
    f".{extension}": extension for extension in ("rdf", "ttl", "nt", "nq", "trig", "n3", "jsonld")
}
_MULTIPLYING_ENTITY = re.compile(rb"<!ENTITY(?:[^<]{2000}|[^<&]*+&[^<&]*+&)")
_DEEP_TRIPLES = re.compile(rb">>(?:[\s)]*+>>){100}")
_EUROVOC_URI = re.compile(r"https?://eurovoc\.europa\.eu/(\w+)")

_ID_HEADERS = ("uri iri url concepturi", "id identificativo conceptid", "code codice notation")  # best first
_COLUMNS = {
    header: column
    for column, headers in {
        "text": "label preflabel term terms preferredterm name termine etichetta descrittore voce nome",
        "others": "altlabel altlabels alternatives synonym synonyms uf sinonimo sinonimi",
        "eurovoc": "microthesaurus microtesauro",
    }.items()
    for header in headers.split()
}

# A concept's id, its terms with the preferred one first, and its URIs in other vocabularies.
_Entry = tuple[str, list[str], list[str]]


def read_thesaurus(path: Path) -> Thesaurus:
    """The concepts in order of id, with their Italian terms and those in no language."""
    with open_table(path) as (_, stream):
        file = File(path.name, limits.read_whole(stream, _MOST_BYTES))
    concepts = []
    for name, terms, matches in sorted(_entries(file)):
        tidy = (" ".join(clean_text(term).replace("’", "'").split()) for term in terms)
        if distinct := list(dict.fromkeys(filter(None, tidy))):
            found = (match[1] for uri in (name, *matches) if (match := _EUROVOC_URI.fullmatch(uri)))
            concepts.append(Concept(name, distinct[0], tuple(sorted(distinct[1:])), next(found, None)))
    if not concepts:
        raise InputError("has no concept with a preferred term in Italian or in no language")
    return Thesaurus(tuple(concepts))


def _entries(file: File) -> list[_Entry]:
    if file.suffix in _RDF_EXTENSIONS:
        return list(_from_skos(file.data, _RDF_EXTENSIONS[file.suffix]))
    if file.suffix == ".json" and re.search(rb'"@(?:context|id)"', file.data):
        return list(_from_skos(file.data, "jsonld"))
    if file.suffix not in (*READERS, ".txt"):
        raise formats.unsupported(
            file.suffix, "it is neither SKOS (.ttl, .rdf, .xml, .nt, .jsonld) nor a table (.csv, .tsv, .txt)"
        )
    for id_headers in _ID_HEADERS:
        try:
            if entries := _from_table(file, id_headers.split()):
                return entries
        except MissingColumnsError:
            continue
    return _from_list(file)


def _from_skos(data: bytes, extension: str) -> Iterator[_Entry]:
    from pyoxigraph import Literal, RdfFormat, parse

    syntax = RdfFormat.from_extension(extension)
    # The parser takes only UTF-8, with no byte-order mark.
    text, encoding = decode(data)
    if encoding != "utf-8" or data.startswith("\ufeff".encode()):
        data = re.sub(r"^\s*<\?xml[^>]*>", "", text).encode()
    del text
    _refuse_explosive(data, extension)
    terms: defaultdict[str, list[tuple[bool, bool, str]]] = defaultdict(list)
    matches: defaultdict[str, list[str]] = defaultdict(list)
    literal_forms: dict[str, str] = {}  # SKOS-XL gives each term a node of its own
    left_out = set()
    try:
        for subject, predicate, node, _ in parse(data, syntax, base_iri=_BASE, lenient=True):
            language = node.language if isinstance(node, Literal) else None
            if language and language.lower().partition("-")[0] != "it":
                continue
            uri, verb, value = getattr(subject, "value", ""), predicate.value, getattr(node, "value", "")
            if verb in _IS_ALTERNATIVE:
                terms[uri].append((_IS_ALTERNATIVE[verb], isinstance(node, Literal), value))
            elif verb == f"{_SKOS_XL}literalForm":
                literal_forms[uri] = value
            elif verb == f"{_SKOS}exactMatch":
                matches[uri].append(value)
            elif (verb, value) in _NO_CONCEPT:
                left_out.add(uri)
    except SyntaxError as error:
        raise InputError(f"is not valid {syntax}: {error.msg}") from error
    for uri in terms.keys() - left_out:
        own = sorted(
            (alternative, value if is_text else literal_forms[value])
            for alternative, is_text, value in terms[uri]
            if is_text or value in literal_forms
        )
        if own and not own[0][0]:
            yield uri.removeprefix(_BASE), [term for _, term in own], sorted(matches[uri])


def _refuse_explosive(data: bytes, extension: str) -> None:
    """The parser has no limits of its own, and would take the whole process down."""
    if _MULTIPLYING_ENTITY.search(data) or _DEEP_TRIPLES.search(data):
        raise InputError("has entities that multiply, or triples nested too deeply")
    if extension == "jsonld":
        try:
            with suppress(ValueError):  # the parser will say where
                json.loads(data, object_pairs_hook=len)
        except RecursionError:
            raise InputError("the JSON is nested too deeply") from None


def _column(id_headers: list[str], header: str) -> str:
    """Reads "skos:prefLabel@it" as "preflabel"."""
    letters = re.sub(r"^\W{0,9}skos:|[\W_]ita?\W{0,9}$|[\W_]", "", header.lower())
    return "id" if letters in id_headers else _COLUMNS.get(letters, "")


def _from_table(file: File, id_headers: list[str]) -> list[_Entry]:
    """Rows with the same id are one concept, and the first has its preferred term."""
    naming = partial(_column, id_headers)
    read = READERS.get(file.suffix, READERS[".tsv"])
    entries: dict[str, _Entry] = {}
    for number, record in read(io.BufferedReader(io.BytesIO(file.data)), naming):
        try:
            if isinstance(record, InputError):
                raise record
            cells = {naming(key): cell for key, cell in record.items()} if isinstance(record, dict) else {}
            if cells.get("id") is None or cells.get("text") is None:
                continue
            name, term = cell_text(cells, "id").strip("<>"), cell_text(cells, "text")
            others = read_labels(cells.get("others"))
        except InputError as error:
            raise InputError(f"row {number}: {error}") from error
        if name and term:
            # A table has no namespace: EuroVoc is known by its name, or by its own kind of column.
            is_eurovoc = "eurovoc" in file.name.lower() or "eurovoc" in cells
            matches = [f"http://eurovoc.europa.eu/{name}"] * is_eurovoc
            entries.setdefault(name, (name, [], matches))[1].extend((term, *others))
    return list(entries.values())


def _from_list(file: File) -> list[_Entry]:
    """One term a line, under a heading or in a text file. Each is its own id."""
    lines = [term for line in file.text().split("\n") if (term := line.strip(' \t",;'))]
    has_heading = bool(lines) and _column([], lines[0]) == "text"
    if not has_heading and (file.suffix != ".txt" or any("\t" in line for line in lines)):
        raise InputError("a vocabulary's table needs the columns `id` (or `uri`) and `label`")
    return [(term, [term], []) for term in set(lines[has_heading:])]
