"""With which models a file is read, and within which limits."""

from dataclasses import dataclass
from pathlib import Path

MAX_PAGES = 5000
MAX_PIXELS = 80_000_000  # of one image: A3 at 600 DPI has 70 million
MAX_PHOTO_PIXELS = 210_000_000  # of a JPEG, which can be decoded at half its size: phones take 200 million
MAX_PAGE_CHARACTERS = 100_000
MAX_PAGE_MARKS = 30_000  # letters and blots on a scanned page; dense print has 6,000


@dataclass(frozen=True, slots=True)
class ReadOptions:
    layout_weights: Path | None = None  # YOLO, with the four kinds of element as its classes
    line_weights: Path | None = None  # YOLO, finding lines of text
    trocr_model: str | None = None  # a folder, or a name on the Hugging Face hub
    threads: int = 1  # pages of one scan that are recognised at once
    pictures: bool = False  # keep a picture of each upright page, for a reviewer to see


DEFAULT_OPTIONS = ReadOptions()
