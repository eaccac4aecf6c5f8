"""Deciding whether an input is a law or a judgment, and reading it in a worker process."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

from titolario.batching import batches
from titolario.errors import InputError, ModelError
from titolario.graph.records import DocumentRecord, judgment_record, law_record
from titolario.ingest.anonymise import Policy
from titolario.ingest.citations import link_judgment, link_law
from titolario.ingest.formats import PAGE_SUFFIXES, XML_SUFFIXES, refuse_encoded
from titolario.ingest.items import Bundle, File, Input, Row
from titolario.ingest.judgments.assembly import judgment_from_pages, pages_from_text
from titolario.ingest.judgments.pages import ReadOptions, read_pages
from titolario.ingest.judgments.recognition import is_judgment
from titolario.ingest.laws import JudgmentInput, read_law
from titolario.ingest.markup import without_html, without_markup
from titolario.model.documents import Failure, Kind, Law
from titolario.model.judgments import Judgment, Page
from titolario.workers import PATIENCE_SECONDS, processors, spread, still_working

R = TypeVar("R")

_BATCH_BYTES = 500_000
_DECISIONS = ("sentenza", "decisione")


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
        """As it is given, so that spans point into the user's own text."""
        if isinstance(item, Row):
            text = max(_texts(item), key=len)
        elif _declares_its_kind(item):
            raise InputError("a judgment is read from a PDF, an image, plain text or a table")
        else:
            text = cast(File, item).text()
        refuse_encoded(text)
        return text

    def pages(self, item: Input) -> list[Page]:
        if not (isinstance(item, File) and is_printed(item)):
            return pages_from_text(without_markup(self.text(item)))
        pages = read_pages(item.data, self.options, still_working)
        if not any(page.elements for page in pages):
            raise InputError("no text was found on its pages")
        return pages

    def judgment(self, item: Input, pages: list[Page]) -> Judgment:
        if not isinstance(item, Row):
            return judgment_from_pages(pages, self.policy)
        names = ("id", "date", "labels", "court", "section", "type", "number", "year")
        given = {name: getattr(item, name) for name in names}
        return judgment_from_pages(pages, self.policy, title=without_html(item.title), **given)

    def _document(self, item: Input) -> Law | Judgment:
        if isinstance(item, File) and is_printed(item):
            return self._printed(item)
        if _declares_its_kind(item):
            return self._declared(item)
        text = self.text(item)
        if isinstance(item, Row):
            texts = (f"{item.title}\n{text}" for text in _texts(item) if text)
            decision = item.id.upper().startswith("ECLI:") or any(map(self._is_judgment, texts))
        else:
            decision = self._is_judgment(text)
        return self.judgment(item, self.pages(item)) if decision else read_law(item)

    def _declared(self, item: Input) -> Law | Judgment:
        """Converters mark whatever they are given as an act, so a doubtful one is judged by its words."""
        try:
            law = read_law(item)
        except JudgmentInput as declared:
            return self.judgment(declared.row or item, pages_from_text(declared.text))
        if self.kind == Kind.LAW or _is_plainly_an_act(law):
            return law
        parts = (text for article in law.articles for text in (article.heading, article.text, article.notes))
        text = "\n\n".join(filter(None, (law.title, law.preamble, *parts)))
        return self.judgment(item, pages_from_text(text)) if is_judgment(text) else law

    def _is_judgment(self, text: str) -> bool:
        return self.kind == Kind.JUDGMENT if self.kind else is_judgment(without_markup(text))

    def _printed(self, file: File) -> Law | Judgment:
        """A judgment, unless it plainly is an act: anonymising a law does less harm than the reverse."""
        pages = self.pages(file)
        text = "\n".join(element.text for page in pages for element in page.elements)
        if not self._is_judgment(text):
            law = read_law(File(f"{file.source}.txt", text.encode()))
            if self.kind == Kind.LAW or _is_plainly_an_act(law):
                return law
        return self.judgment(file, pages)


def _declares_its_kind(item: Input) -> bool:
    return isinstance(item, Bundle) or (isinstance(item, File) and item.suffix in XML_SUFFIXES)


def _is_plainly_an_act(law: Law) -> bool:
    return law.id.startswith("urn:nir:") and len(law.articles) > 1 and law.type not in _DECISIONS


def _texts(row: Row) -> tuple[str, str]:
    """A row may hold a summary in one of the two and the decision in the other."""
    return row.text, "\n\n".join(
        filter(None, (text for part in row.articles for text in (part.heading, part.text)))
    )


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
