"""RDF: one stream of descriptions, written in any of three syntaxes as it comes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.resources import files
from pathlib import Path

from titolario.export import ExportOptions
from titolario.export.rdf import syntaxes
from titolario.export.rdf.documents import Describer
from titolario.export.rdf.names import Names
from titolario.export.rdf.subjects import describe_label, describe_run, describe_topics
from titolario.export.rdf.terms import Description
from titolario.graph.selection import Selection

_BUFFER_BYTES = 1 << 20


def descriptions(selection: Selection, options: ExportOptions) -> Iterator[Description]:
    """Whatever is pointed at is described too, so that a filtered export stands alone."""
    names = Names(options.base, selection.elis())
    topics = selection.topics_in_use()
    if selection.run:
        yield from describe_run(names, selection.run, topics)
        yield from describe_topics(names, selection.run, topics)
    describer = Describer(names, selection)
    for document in selection.documents(options.text):
        yield from describer.whole(document)
    yield from map(describer.outline, selection.outlines(sorted(describer.cited)))
    yield from describer.remainder()
    describer.labels.update(ranking.label for topic in topics for ranking in topic.labels)
    yield from (describe_label(names, label) for label in selection.labels(sorted(describer.labels)))


def _write(
    syntax: Callable[[Iterable[Description]], Iterator[str]],
    selection: Selection,
    target: Path,
    options: ExportOptions,
) -> None:
    with target.open("w", _BUFFER_BYTES, encoding="utf-8", newline="") as file:
        file.writelines(syntax(descriptions(selection, options)))


write_turtle = partial(_write, syntaxes.turtle)
write_jsonld = partial(_write, syntaxes.jsonld)
write_ntriples = partial(_write, syntaxes.ntriples)


def write_shapes(selection: Selection, target: Path, options: ExportOptions) -> None:
    target.write_bytes((files(__name__) / "shapes.ttl").read_bytes())
