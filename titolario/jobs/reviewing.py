"""A person's review of one judgment before it is stored. The original stays in memory, and briefly."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Any

from titolario.errors import InputError, NotFoundError, UsageError
from titolario.graph.records import DocumentRecord, judgment_record
from titolario.ingest.anonymise import EntityKind, Policy, Redaction
from titolario.ingest.citations import link_judgment
from titolario.ingest.inputs import File, Input
from titolario.ingest.judgments.assembly import anonymise_pages, judgment_from_pages, pages_from_text
from titolario.ingest.judgments.pages import ReadOptions
from titolario.ingest.judgments.pages.layout import lay_out, to_pages
from titolario.ingest.judgments.pages.lines import Block, Sheet
from titolario.ingest.limits import MB
from titolario.jobs.judgments import facts_of
from titolario.jobs.reading import Reader, is_printed, read_each
from titolario.model.documents import Failure
from titolario.model.judgments import Element, ElementKind, Judgment, Mark, Page
from titolario.workers import processors, still_working

MOST_BYTES = 64 * MB
MOST_PAGES = 200
MOST_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class Edit:
    """What a reviewer changed in one element. The marks' offsets are into `text`, if that is given."""

    page: int  # from 1
    element: int  # from 0
    text: str | None = field(default=None, repr=False)
    kind: ElementKind | None = None
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True, repr=False)
class Review:
    """A judgment as it was read, with a policy and a reviewer's edits."""

    as_read: list[Page]
    sheets: list[Sheet]  # none for plain text
    blocks: list[list[Block]]
    source_digest: str | None
    policy: Policy
    edits: tuple[Edit, ...] = ()

    @classmethod
    def of(
        cls,
        data: bytes,
        plain_text: bool = False,
        policy: Policy | None = None,
        reading: ReadOptions | None = None,
    ) -> "Review":
        """Read a PDF, a scan or a text in a worker process."""
        if len(data) > MOST_BYTES:
            raise InputError(f"a file to review may have up to {MOST_BYTES // MB} MB")
        reader = Reader(None, policy or Policy(), reading or ReadOptions())
        file = File("judgment.txt" if plain_text else "judgment.pdf", data)
        [result] = read_each(partial(_read, reader), [file])
        if isinstance(result, Failure):
            raise InputError(result.cause)
        return result

    def revised(self, policy: Policy, edits: Sequence[Edit]) -> "Review":
        """The edits replace all earlier ones."""
        if len({(edit.page, edit.element) for edit in edits}) < len(edits):
            raise UsageError("an element may have only one edit")
        revised = replace(self, policy=policy, edits=tuple(edits))
        _check_size(revised._pages())
        return revised

    def shown(self) -> dict[str, Any]:
        """For the reviewer: the original text, what is hidden in it, and what was found but is spared."""
        pages = self._pages()
        hidden = anonymise_pages(pages, self.policy)
        unmarked = [_remarked(page, [()] * len(page.elements)) for page in pages]
        found = anonymise_pages(unmarked, replace(self.policy, threshold=0, always_keep=()))
        return facts_of(self._judgment(pages, hidden)) | {
            "policy": self.policy.name,
            "threshold": self.policy.threshold,
            "printed": bool(self.sheets),
            "pages": [
                {
                    "number": page.number,
                    "ocr": page.ocr,
                    "elements": list(map(_shown, page.elements, before.elements, *redactions)),
                }
                for page, before, *redactions in zip(pages, self.as_read, hidden, found, strict=True)
            ],
        }

    def anonymised(self) -> dict[str, Any]:
        """The pages with nothing of the original but what may be published."""
        pages = self._pages()
        hidden = anonymise_pages(pages, self.policy)
        return facts_of(self._judgment(pages, hidden)) | {
            "pages": [
                {
                    "number": page.number,
                    "elements": [
                        {"kind": element.kind, "box": element.box, "anonymised": redaction.text}
                        for element, redaction in zip(page.elements, redactions, strict=True)
                    ],
                }
                for page, redactions in zip(pages, hidden, strict=True)
            ]
        }

    def picture(self, page: int) -> bytes:
        """A JPEG of the original page, upright as its boxes are."""
        if not 1 <= page <= len(self.sheets):
            raise NotFoundError(f"the review has no picture of page {page}")
        return self.sheets[page - 1].picture

    def pdf(self) -> bytes:
        from titolario.ingest.judgments.pages.redaction import set_anew

        if not self.sheets:
            raise UsageError("a redacted PDF is made from a PDF or a scan")
        pages = self._pages()
        blocks = [
            [
                replace(
                    block if block.text == element.text else block.reworded(element.text), kind=element.kind
                )
                for block, element in zip(own, page.elements, strict=True)
            ]
            for own, page in zip(self.blocks, pages, strict=True)
        ]
        return set_anew(self.sheets, blocks, anonymise_pages(pages, self.policy))

    def record(self) -> DocumentRecord:
        pages = self._pages()
        judgment = self._judgment(pages, anonymise_pages(pages, self.policy))
        return judgment_record(link_judgment(judgment), self.source_digest)

    def _judgment(self, pages: list[Page], hidden: list[list[Redaction]]) -> Judgment:
        # Storing finds names again, without the footers. Marks hold it to all that was shown hidden.
        marked = [
            _remarked(
                page,
                [
                    (*element.marks, *(Mark(span.start, span.end, span.kind) for span in redaction.spans))
                    for element, redaction in zip(page.elements, redactions, strict=True)
                ],
            )
            for page, redactions in zip(pages, hidden, strict=True)
        ]
        return judgment_from_pages(marked, self.policy)

    def _pages(self) -> list[Page]:
        elements = [list(page.elements) for page in self.as_read]
        for edit in self.edits:
            if not (1 <= edit.page <= len(elements) and 0 <= edit.element < len(elements[edit.page - 1])):
                raise UsageError(f"page {edit.page} has no element {edit.element}")
            elements[edit.page - 1][edit.element] = _edited(elements[edit.page - 1][edit.element], edit)
        return [replace(page, elements=tuple(own)) for page, own in zip(self.as_read, elements, strict=True)]


def _read(reader: Reader, file: Input) -> Review:
    from titolario.ingest.judgments.pages.files import is_pdf, open_pdf, unwrap
    from titolario.ingest.judgments.pages.sheets import read_sheets

    done = count(1)

    def on_page() -> None:
        _check_pages(next(done))
        still_working()

    sheets = []
    if isinstance(file, File) and is_printed(file):
        if is_pdf(data := unwrap(file.data)):
            with open_pdf(data) as document:
                _check_pages(len(document))
        sheets = read_sheets(data, replace(reader.options, threads=processors(), pictures=True), on_page)
    blocks = lay_out(sheets)
    pages = to_pages(sheets, blocks) if sheets else pages_from_text(reader.text(file))
    _check_size(pages)
    # With ingest's digest of the file, loading it again does not undo the review.
    return Review(pages, sheets, blocks, reader.source_digest(file), reader.policy)


def _check_pages(pages: int) -> None:
    if pages > MOST_PAGES:
        raise InputError(f"a judgment to review may have up to {MOST_PAGES} pages")


def _check_size(pages: list[Page]) -> None:
    elements = [element for page in pages for element in page.elements]
    if sum(len(element.text) for element in elements) > MOST_CHARACTERS:
        raise InputError(f"a judgment to review may have up to {MOST_CHARACTERS:,} characters")
    if not any(element.text.strip() for element in elements if element.kind != ElementKind.PAGE_FOOTER):
        raise InputError("the judgment has no text")


def _edited(element: Element, edit: Edit) -> Element:
    text = element.text if edit.text is None else edit.text.replace("\n", " ")
    for mark in edit.marks:
        if not 0 <= mark.start < mark.end <= len(text):
            raise UsageError(f"a mark lies outside element {edit.element} of page {edit.page}")
        if mark.kind not in (None, *EntityKind):
            raise UsageError(f"a mark's kind must be one of {', '.join(EntityKind)}")
    if sum(mark.end - mark.start for mark in edit.marks) > 2 * len(text):
        raise UsageError(f"the marks on element {edit.element} of page {edit.page} cover it more than twice")
    kind = edit.kind or element.kind
    continues = element.continues and kind == element.kind
    return Element(kind, element.box, text, continues, edit.marks)


def _remarked(page: Page, marks: Sequence[tuple[Mark, ...]]) -> Page:
    pairs = zip(page.elements, marks, strict=True)
    return replace(page, elements=tuple(replace(element, marks=own) for element, own in pairs))


def _shown(element: Element, as_read: Element, hidden: Redaction, found: Redaction) -> dict[str, Any]:
    covered = {at for span in hidden.spans for at in range(span.start, span.end)}
    return {
        "kind": element.kind,
        "box": element.box,
        "text": element.text,
        "edited": (element.text, element.kind) != (as_read.text, as_read.kind),
        "marks": element.marks,
        "anonymised": hidden.text,
        "spans": hidden.spans,
        "spared": [span for span in found.spans if covered.isdisjoint(range(span.start, span.end))],
    }
