"""From a file, a bundle or a row to a Law."""

from dataclasses import replace

from titolario.errors import InputError
from titolario.ingest.formats import MARKDOWN_SUFFIXES, PLAIN_SUFFIXES, XML_SUFFIXES
from titolario.ingest.items import Bundle, File, Input, Row
from titolario.ingest.laws.akn import JudgmentInput, read_akn
from titolario.ingest.laws.identity import version_in, with_fallback_id
from titolario.ingest.laws.markdown import read_bundle, read_markdown
from titolario.ingest.laws.nir import read_nir
from titolario.ingest.laws.passages import Passage, local_name
from titolario.ingest.laws.plain import read_plain
from titolario.ingest.laws.repealers import with_repealers
from titolario.ingest.laws.table_row import read_row
from titolario.ingest.laws.xml import parse_xml
from titolario.ingest.markup import without_layout
from titolario.model.documents import Law

__all__ = ["JudgmentInput", "read_law"]


def read_law(item: Input) -> Law:
    """Read one act, with the links that its markup gives.

    Raises InputError with the cause, or JudgmentInput for XML that declares itself a court's decision.
    """
    if isinstance(item, Row):
        return with_repealers(read_row(item))
    if isinstance(item, Bundle):
        return with_repealers(read_bundle(item))
    law = with_repealers(with_fallback_id(_read_file(item), item))
    if law.earlier:
        law = replace(law, earlier=tuple(with_repealers(replace(old, id=law.id)) for old in law.earlier))
    return law if law.version else replace(law, version=version_in(item.name))


def _read_file(file: File) -> Law:
    if file.suffix in XML_SUFFIXES:
        root = parse_xml(file.data)
        if local_name(root) == "akomaNtoso":
            return read_akn(root, file)
        if local_name(root) == "NIR":
            return read_nir(root, file.name)
        raise InputError(f"is neither Akoma Ntoso nor NormeInRete: its root element is <{local_name(root)}>")
    if file.suffix in MARKDOWN_SUFFIXES:
        return read_markdown(file)
    if file.suffix not in PLAIN_SUFFIXES:
        raise InputError(
            f"a law cannot be read from a {file.suffix} file: use XML, Markdown, text or a table"
        )
    return read_plain(Passage(without_layout(file.text())), Law(""))
