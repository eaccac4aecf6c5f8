"""Deciding whether an input is a law or a judgment, and reading it in a worker process."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from titolario.batching import batches
from titolario.errors import InputError, ModelError
from titolario.graph.records import DocumentRecord, judgment_record, law_record
from titolario.ingest.anonymise import Policy
from titolario.ingest.citations import link_judgment, link_law
from titolario.ingest.inputs import PAGE_SUFFIXES, Bundle, File, Input, Row
from titolario.ingest.judgments.assembly import judgment_from_pages, pages_from_text
from titolario.ingest.judgments.pages import ReadOptions, read_pages
from titolario.ingest.judgments.recognition import is_judgment
from titolario.ingest.laws import JudgmentInput, read_law
from titolario.model.documents import Failure, Kind, Law
from titolario.model.judgments import Judgment, Page
from titolario.workers import PATIENCE_SECONDS, processors, spread, still_working

R = TypeVar("R")

_BATCH_BYTES = 500_000
_XML = (".xml", ".akn", ".nir")


def is_printed(item: Input | Failure) -> bool:
    return isinstance(item, File) and item.suffix in PAGE_SUFFIXES


@dataclass(frozen=True)
class Reader:
    kind: Kind | None
    policy: Policy
    options: ReadOptions

    @classmethod
    def of(
        cls,
        paths: Sequence[Path | File],
        kind: Kind | None,
        policy: Policy | None,
        options: ReadOptions | None,
    ) -> "Reader":
        options = options or ReadOptions()
        if len(paths) == 1 and paths[0].suffix.lower() in PAGE_SUFFIXES:  # no other file needs the cores
            options = replace(options, threads=max(options.threads, processors()))
        return cls(kind, policy or Policy(), options)

    def record(self, item: Input) -> tuple[str, DocumentRecord]:
        """The item's source, and the item ready to store."""
        document = self._document(item)
        if isinstance(document, Law):
            return item.source, law_record(link_law(document))
        return item.source, judgment_record(link_judgment(document), self.source_digest(item))

    def source_digest(self, item: Input | Failure) -> str | None:
        """Lets an interrupted batch skip the scans that it has already read in the same way."""
        if not (isinstance(item, File) and is_printed(item)):
            return None
        way = repr((self.kind, self.policy, replace(self.options, threads=1)))
        return hashlib.sha256(item.data + way.encode()).hexdigest()

    def text(self, item: Input) -> str:
        if isinstance(item, Row):
            return item.text or "\n\n".join(article.text for article in item.articles)
        if isinstance(item, Bundle) or item.suffix in _XML:
            raise InputError("a judgment is read from a PDF, an image, plain text or a table")
        text = item.text()
        if "\0" in text:
            raise InputError("is not text, or is UTF-16 with no byte-order mark: save it as UTF-8")
        return text

    def pages(self, item: Input) -> list[Page]:
        if not (isinstance(item, File) and is_printed(item)):
            return pages_from_text(self.text(item))
        pages = read_pages(item.data, self.options, still_working)
        if not any(page.elements for page in pages):
            raise InputError("no text was found on its pages")
        return pages

    def judgment(self, item: Input, pages: list[Page]) -> Judgment:
        if not isinstance(item, Row):
            return judgment_from_pages(pages, self.policy)
        given = ("id", "title", "date", "labels", "court", "section", "type", "number", "year")
        return judgment_from_pages(pages, self.policy, **{name: getattr(item, name) for name in given})

    def _document(self, item: Input) -> Law | Judgment:
        if isinstance(item, File) and is_printed(item):
            return self._printed(item)
        if isinstance(item, Row):
            decision = item.id.upper().startswith("ECLI:") or self._is_judgment(
                f"{item.title}\n{self.text(item)}"
            )
        else:
            decision = (
                isinstance(item, File) and item.suffix not in _XML and self._is_judgment(self.text(item))
            )
        if decision:
            return self.judgment(item, self.pages(item))
        try:
            return read_law(item)
        except JudgmentInput as declared:
            return self.judgment(declared.row or item, pages_from_text(declared.text))

    def _is_judgment(self, text: str) -> bool:
        return self.kind == Kind.JUDGMENT if self.kind else is_judgment(text)

    def _printed(self, file: File) -> Law | Judgment:
        """A judgment, unless it plainly is an act: anonymising a law does less harm than the reverse."""
        pages = self.pages(file)
        text = "\n".join(element.text for page in pages for element in page.elements)
        if not self._is_judgment(text):
            law = read_law(File(f"{file.source}.txt", text.encode()))
            if self.kind == Kind.LAW or (law.id.startswith("urn:nir:") and len(law.articles) > 1):
                return law
        return self.judgment(file, pages)


def read_each(work: Callable[[Input], R], items: Iterable[Input | Failure]) -> Iterator[R | Failure]:
    """`work`'s result for each item, in order. One item's failure never stops the rest."""

    def lost(item: Input | Failure) -> R | Failure:
        return Failure(item.source, f"reading it crashed, or made no progress for {PATIENCE_SECONDS} seconds")

    return spread(partial(_attempt, work), batches(items, _BATCH_BYTES, _size), lost)


def _attempt(work: Callable[[Input], R], item: Input | Failure) -> R | Failure:
    if isinstance(item, Failure):
        return item
    try:
        return work(item)
    except InputError as error:
        return Failure(item.source, str(error))
    except ModelError:
        raise
    except Exception as error:
        # Another library's message could quote a judgment, so only the error's name is passed on.
        return Failure(item.source, f"could not be read ({type(error).__name__})")


def _size(item: Input | Failure) -> int:
    if is_printed(item) or isinstance(item, Bundle):
        return _BATCH_BYTES
    if isinstance(item, Row):
        return 500 + len(item.text) + sum(len(article.text) for article in item.articles)
    return 500 + len(item.data) if isinstance(item, File) else 0
