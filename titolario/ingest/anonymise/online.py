"""E-mail addresses, websites and the names that people go by online."""

import re
from collections.abc import Iterator

from titolario.ingest.anonymise.shapes import Shapes
from titolario.ingest.anonymise.tags import EntityKind, Finding

_AT_SIGN = re.compile(r"[@©(\[](?:(?<=[@©])|(?:at|chiocciola)[)\]])")
_MAILBOX = re.compile(r"(?:[\w+%'-]{1,40}(?:\.\n?|(?<=[_-])\n|(?<=avv)\.\s)){0,6}[\w+%'-]{1,64}\.?\s?$")
_ELISION = re.compile(r"(?:\w{0,4}l')?['-]?")
_DOMAIN = re.compile(
    r"\s?(?:[\w-]{1,63}(?:\s?\.\s?|[\s,])){1,5}?(?i:it|com|eu|net|org)\b(?![.-]\w)"
    r"|\s?[\w-]{1,63}(?:\.\n?[\w-]{1,63}){0,6}"
)
_HANDLE = re.compile(r"@(?<=[\s(\"“«]@)([\w.]{2,30}\w)")
_USER_NAME = re.compile(r"_(?<=[a-z]{2}_)(?=[a-z\d]{2})")
_PATH = r"[\w./%?=&#~+@-]{2,300}(?<![.?])"
_WEBSITE = re.compile(rf"(?:https?://|www\.){_PATH}")
_PAGE = re.compile(rf"\.(?:com|it|me|net|org)/{_PATH}")
_HOST = re.compile(r"[\w.-]{1,40}$")
_REST = re.compile(r"\w{2,40}\b(?!\.\w)")  # but not a file's name
_PUBLIC_WEBSITE = re.compile(r"\.gov\.|europa\.eu|giustizia|normattiva|gazzettaufficiale|corte|coe\.int")

SHAPES = (
    Shapes(
        r"(?:nick(?:name)?|user(?:name|\s?id)?|account|utente|profilo|pseudonimo|skype|instagram|password)\b",
        r"{cue}(?:[\s:]{1,2}[^\W\d_]{1,12}){0,3}?[\s:]{1,2}[\"“«']?"
        r"(?P<ID>(?=[^\W\d_]{2,20}(?:_|\d|\.[a-z]{3}))\w[\w.]{3,30}\w)",
    ),
)


def find_electronic_addresses(text: str) -> Iterator[Finding]:
    for sign in _AT_SIGN.finditer(text):
        mailbox = _MAILBOX.search(text, max(0, sign.start() - 80), sign.start())
        domain = _DOMAIN.match(text, sign.end())
        if mailbox and domain and (sign[0] == "@" or "." in domain[0]):
            elision = _ELISION.match(text, mailbox.start())
            yield Finding(elision.end() if elision else mailbox.start(), domain.end(), EntityKind.EMAIL)
    yield from (Finding(*handle.span(1), EntityKind.ID) for handle in _HANDLE.finditer(text))
    for joint in _USER_NAME.finditer(text):
        before, after = (
            _HOST.search(text, max(0, joint.start() - 40), joint.start()),
            _REST.match(text, joint.end()),
        )
        if before and after and text[before.start() - 1 : before.start()] in ' "“«(':
            yield Finding(before.start(), after.end(), EntityKind.ID)
    websites = [website.span() for website in _WEBSITE.finditer(text)]
    for page in _PAGE.finditer(text):
        if host := _HOST.search(text, max(0, page.start() - 40), page.start()):
            websites.append((host.start(), page.end()))
    yield from (
        Finding(*span, EntityKind.EMAIL) for span in websites if not _PUBLIC_WEBSITE.search(text, *span)
    )
