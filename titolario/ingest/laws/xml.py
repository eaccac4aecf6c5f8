"""Parsing XML safely: no DTD, outside entity or network."""

import html
from collections.abc import Iterator

from lxml import etree

from titolario.errors import InputError
from titolario.ingest import limits

_LONGEST_ENTITY = 200
_PAST_A_LIMIT = ("resource limit", "entity loop")
_LIMITS = "is over 256 elements deep, or has 10 MB of text in one element, or entities that multiply"
_WEB_PAGE = "is a web page (perhaps an error page) saved as XML, not an act: download it again"


def parse_xml(data: bytes, *, verbatim: bool = False) -> etree._Element:
    """`verbatim` keeps comments, instructions and entities, for a file that is to be written out again."""
    if data.count(b"<") + data.count(b"&") > limits.XML_TAGS:
        raise InputError(f"has more than the limit of {limits.XML_TAGS:,} tags for one act")
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=not verbatim,
        remove_pis=not verbatim,
    )
    try:
        root = etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        if b"<html" in data[:4096].lower():
            raise InputError(_WEB_PAGE) from None
        # The parser's own message may quote the text, which may be a judgment's.
        fault = error.error_log.last_error.type_name.removeprefix("ERR_").replace("_", " ").lower()
        if fault in _PAST_A_LIMIT or "Excessive depth" in error.msg:
            raise InputError(f"{_LIMITS} (line {error.lineno})") from None
        raise InputError(f"is not well-formed XML: {fault} at line {error.lineno}") from None
    if etree.QName(root).localname.lower() == "html":
        raise InputError(_WEB_PAGE)
    if not verbatim:
        _spell_entities(root)
    return root


def _spell_entities(root: etree._Element) -> None:
    """Write out HTML's named characters, which the absent DTDs declare, and the file's own short entities."""
    subset = root.getroottree().docinfo.internalDTD
    if subset is None:
        return
    declared = {entity.name: (entity.content or "")[:_LONGEST_ENTITY] for entity in subset.entities()}
    for entity in root.iter(etree.Entity):
        entity.tail = html.unescape(declared.get(entity.name, entity.text)) + (entity.tail or "")
    etree.strip_elements(root, etree.Entity, with_tail=False)


def outermost(root: etree._Element, name: str, *, outside: tuple[str, ...]) -> Iterator[etree._Element]:
    """The elements of that name, leaving out those within one another or within any of `outside`."""
    walk = etree.iterwalk(root, events=("start",), tag=[f"{{*}}{tag}" for tag in (name, *outside)])
    for _, element in walk:
        if element is not root:
            walk.skip_subtree()
            if etree.QName(element).localname == name:
                yield element


def attribute(root: etree._Element, path: str, name: str) -> str:
    """An attribute of the first element on a path such as `meta//FRBRuri`, in any namespace."""
    element = find(root, path)
    return "" if element is None else str(element.get(name, "")).strip()


def find(root: etree._Element, path: str) -> etree._Element | None:
    return next(find_all(root, path), None)


def find_all(root: etree._Element, path: str) -> Iterator[etree._Element]:
    steps = (f"{{*}}{step}" if step not in ("", ".", "*") else step for step in path.split("/"))
    return iter(root.iterfind("/".join(steps)))
