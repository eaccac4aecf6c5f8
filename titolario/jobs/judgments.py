"""Reading and anonymising judgments with no store."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from titolario.errors import InputError, TitolarioError, UsageError
from titolario.ingest.anonymise import Policy
from titolario.ingest.anonymise import anonymise as anonymise_text
from titolario.ingest.inputs import PAGE_SUFFIXES, File, Input, as_sources, find_inputs
from titolario.ingest.judgments.assembly import anonymise_pages, judgment_from_pages
from titolario.ingest.judgments.pages import ReadOptions
from titolario.jobs.reading import Reader, is_printed, read_each
from titolario.model.documents import Failure, Kind
from titolario.model.judgments import ElementKind, Judgment, Page
from titolario.progress import Progress, silent
from titolario.workers import still_working

Result = dict[str, Any]


@dataclass
class Batch:
    results: list[Result] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)


def read(
    *paths: str | os.PathLike[str],
    policy: Policy | None = None,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
) -> Batch:
    """Each judgment's pages. This is the one result that holds the original text."""
    files = as_sources(paths)
    return _batch(partial(_read, Reader.of(files, Kind.JUDGMENT, policy, reading)), files, progress)


def anonymise(
    *paths: str | os.PathLike[str] | File,
    pdf: str | os.PathLike[str] | None = None,
    policy: Policy | None = None,
    reading: ReadOptions | None = None,
    progress: Progress = silent,
) -> Batch:
    """Each judgment's redacted text, and the spans hidden in the original.

    With `pdf`, a .pdf file or a folder, each PDF or scan is also written there as a redacted PDF.
    """
    files = as_sources(paths)
    reader = Reader.of(files, Kind.JUDGMENT, policy, reading)
    if pdf is None:
        return _batch(partial(_anonymise, reader), files, progress)
    target = Path(pdf)
    if target.suffix.lower() == ".pdf":
        if len(files) != 1 or files[0].suffix.lower() not in PAGE_SUFFIXES:
            raise UsageError(f"{target} can hold one PDF or scan: name a folder for anything else")
        if isinstance(files[0], Path) and target.resolve() == files[0].resolve():
            raise UsageError(f"{target} is the original: choose another name for the redacted copy")
    return _batch(partial(_redact, reader), files, progress, partial(_write, target))


def _batch(
    work: Callable[[Input], Result],
    files: list[Path | File],
    progress: Progress,
    finish: Callable[[Result], Result | Failure] | None = None,
) -> Batch:
    """`work` may run on another machine; `finish` runs here."""
    batch = Batch()
    for done, result in enumerate(read_each(work, find_inputs(files)), 1):
        if finish and not isinstance(result, Failure):
            result = finish(result)
        if isinstance(result, Failure):
            batch.failures.append(result)
        else:
            batch.results.append(result)
        progress("Reading judgments", done, None)
    return batch


def facts_of(judgment: Judgment) -> Result:
    return {
        name: getattr(judgment, name) for name in ("id", "court", "section", "type", "number", "date", "year")
    }


def _read(reader: Reader, item: Input) -> Result:
    pages = reader.pages(item)
    judgment = reader.judgment(item, pages)
    return {
        **facts_of(judgment),
        "pages": [
            {
                "number": page.number,
                "ocr": page.ocr,
                "elements": [
                    {
                        "kind": element.kind,
                        "box": element.box,
                        "text": element.text,
                        "anonymised": redaction.text,
                    }
                    for element, redaction in zip(page.elements, redactions, strict=True)
                ],
            }
            for page, redactions in zip(pages, anonymise_pages(pages, reader.policy), strict=True)
        ],
    }


def _anonymise(reader: Reader, item: Input, pages: list[Page] | None = None) -> Result:
    text = _running_text(pages or reader.pages(item)) if is_printed(item) else reader.text(item)
    redaction = anonymise_text(text, reader.policy)
    spans = [{"start": s.start, "end": s.end, "kind": s.kind, "tag": s.tag} for s in redaction.spans]
    return {"file": item.source, "text": redaction.text, "spans": spans}


def _running_text(pages: list[Page]) -> str:
    elements = (
        element for page in pages for element in page.elements if element.kind != ElementKind.PAGE_FOOTER
    )
    return "".join((" " if element.continues else "\n\n") + element.text for element in elements).lstrip()


def _redact(reader: Reader, item: Input) -> Result:
    from titolario.ingest.judgments.pages.redaction import redacted_pdf

    if not (isinstance(item, File) and is_printed(item)):
        raise InputError("a redacted PDF is made from a PDF or a scan")
    redacted, pages = redacted_pdf(item.data, reader.policy, reader.options, still_working)
    # Named by id, because the original's name can be a person's.
    name = re.sub(r"\W+", "-", judgment_from_pages(pages, reader.policy).id) + ".pdf"
    return _anonymise(reader, item, pages) | {"pdf": (name, redacted)}


def _write(target: Path, result: Result) -> Result | Failure:
    from titolario.drafts import whole_file

    name, redacted = result["pdf"]
    path = target if target.suffix.lower() == ".pdf" else target / name
    try:
        with whole_file(path) as draft:
            draft.write_bytes(redacted)
    except TitolarioError as error:
        return Failure(result["file"], str(error))
    return result | {"pdf": str(path)}
