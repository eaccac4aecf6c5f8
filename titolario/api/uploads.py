"""Uploaded files: held in memory, and rid of their names, which can be a person's."""

import re
from dataclasses import replace
from typing import Annotated

from fastapi import File as Multipart
from fastapi import UploadFile
from starlette.formparsers import MultiPartParser

from titolario.api.settings import Settings
from titolario.ingest.anonymise import Policy
from titolario.ingest.formats import KNOWN_SUFFIXES
from titolario.ingest.items import File
from titolario.ingest.laws.identity import version_in

# Starlette would move a large upload to disk. The limit on a request's body bounds the memory instead.
MultiPartParser.spool_max_size = 0

Uploads = Annotated[list[UploadFile], Multipart(description="Each name's extension says what the file is")]

_SUFFIX = re.compile(rf"(?:{'|'.join(map(re.escape, KNOWN_SUFFIXES))})(?:\.(?:gz|bz2|xz|p7m)){{0,8}}\Z")


def nameless(uploads: list[UploadFile]) -> list[File]:
    """The third becomes `file-3/upload.pdf`."""
    return [
        File(f"file-{number}/upload{_what_matters(upload.filename or '')}", upload.file.read())
        for number, upload in enumerate(uploads, 1)
    ]


def policy(settings: Settings, name: str | None) -> Policy:
    """The words that the service always hides stay hidden under either name."""
    return replace(settings.policy, name=name or settings.policy.name)


def _what_matters(name: str) -> str:
    """The kind of file, and the date that Normattiva gives a version only in its name."""
    found = _SUFFIX.search(name.lower())
    version = version_in(name)
    return (f"@{version}" if version else "") + (found[0] if found else ".unknown")
