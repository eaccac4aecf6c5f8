"""Inputs of unusual shape through the command line, each beside a tenth of its size.

`python -m benchmarks.odd_inputs [--share 0.1] [--only scan]`. The words come from the real codes and massime.
"""

import argparse
import io
import random
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from itertools import cycle, islice
from pathlib import Path

import pypdfium2 as pdfium

from benchmarks.judgments.generator import generate
from benchmarks.judgments.printing import Style, degrade, encode, print_judgment
from benchmarks.measure import stages, titolario
from benchmarks.tasks import DATA, read_rows
from titolario.ingest.cleaning import clean_text

_NAME = "LEGGE 30 dicembre 2091, n. 200\nBilancio di previsione.\n\n"
_DISTINCT_PAGES = 50  # a longer scan repeats them: making a page takes as long as reading it


def _texts(words: int) -> Iterator[str]:
    for row in cycle(read_rows(DATA / "laws/code-articles.jsonl.gz")):
        if words <= 0:
            return
        text = clean_text(row["text"])  # the editors' notes are not stored as wording, so they must not count
        if len(text) > 100:  # not the notice of a repeal
            words -= len(text.split())
            yield text


def act_of_articles(folder: Path, words: int) -> Path:
    articles = (f"Art. {number}\n{text}\n" for number, text in enumerate(_texts(words), 1))
    (folder / "act.txt").write_text(_NAME + "\n".join(articles), encoding="utf-8")
    return folder / "act.txt"


def act_of_one_paragraph(folder: Path, words: int) -> Path:
    wording = " ".join(" ".join(_texts(words)).split())
    (folder / "act.txt").write_text(f"{_NAME}Art. 1\n{wording}", encoding="utf-8")
    return folder / "act.txt"


def tiny_files(folder: Path, files: int) -> Path:
    for number, text in enumerate(islice(_texts(10**9), files)):
        (folder / f"{number}.txt").write_text(f"Art. 1\n{' '.join(text.split()[:30])}", encoding="utf-8")
    return folder


@cache
def _scanned_page(number: int) -> bytes:
    chance = random.Random(number)
    picture = _printed()[number].render(scale=200 / 72, grayscale=True).to_pil()
    return encode([degrade(picture, chance, chance.uniform(-2.5, 2.5))], "PDF", resolution=200, quality=40)


@cache
def _printed() -> pdfium.PdfDocument:
    """The reasons of many judgments between the heading and the ruling of one."""
    first, *others = (generate(seed, headnotes=24) for seed in range(20))
    reasons = [
        block for it in others for block, part in zip(it.blocks, it.parts, strict=True) if part == "reasons"
    ]
    at = first.parts.index("ruling")
    return pdfium.PdfDocument(print_judgment([*first.blocks[:at], *reasons, *first.blocks[at:]], Style())[0])


def scan(folder: Path, pages: int) -> Path:
    with pdfium.PdfDocument.new() as document:
        for number in range(pages):
            with pdfium.PdfDocument(_scanned_page(number % _DISTINCT_PAGES)) as page:
                document.import_pages(page)
        document.save(file := io.BytesIO())
    (folder / "scan.pdf").write_bytes(file.getvalue())
    return folder / "scan.pdf"


_SHAPES: tuple[tuple[Callable[[Path, int], Path], int, str], ...] = (
    (act_of_articles, 400_000, "words"),
    (act_of_one_paragraph, 400_000, "words"),
    (scan, 500, "pages"),
    (tiny_files, 50_000, "files"),
)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--share", type=float, default=1, help="of the full sizes")
    parser.add_argument("--only", default="", help="part of a shape's name")
    arguments = parser.parse_args()
    print("| Input | Size | `titolario run` | Peak memory | Stages |\n|---|---|---|---|---|")
    for write, full_size, unit in (shape for shape in _SHAPES if arguments.only in shape[0].__name__):
        for size in (round(full_size * arguments.share * part) for part in (0.1, 1)):
            with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as store:
                run = titolario("run", write(Path(folder), size), "--store", Path(store, "store"))
            seconds = run.output["ingest"]["seconds"] | run.output["enrich"]["seconds"]
            cells = f"{size:,} {unit} | {run.seconds:.1f} s | {run.gigabytes:.2f} GB | {stages(seconds)}"
            print(f"| {write.__name__.replace('_', ' ')} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
