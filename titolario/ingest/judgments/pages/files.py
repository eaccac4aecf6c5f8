"""Opening the bytes of a file as a PDF or as images, within the limits."""

import io
from collections.abc import Callable, Iterator

import pypdfium2 as pdfium
from PIL import Image, ImageOps
from PIL.BmpImagePlugin import BmpImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.TiffImagePlugin import TiffImageFile
from PIL.WebPImagePlugin import WebPImageFile

from titolario.errors import InputError
from titolario.ingest.judgments.pages.options import MAX_PAGES, MAX_PHOTO_PIXELS, MAX_PIXELS
from titolario.ingest.signatures import unwrap

__all__ = ["as_jpeg", "check_pixels", "is_pdf", "open_images", "open_pdf", "unwrap"]

# Not Image.open: ultralytics replaces it with one that tries to install a decoder for what it cannot read.
_DECODERS: dict[bytes, Callable[[io.BytesIO], Image.Image]] = {
    b"II": TiffImageFile,
    b"MM": TiffImageFile,
    b"\x89P": PngImageFile,
    b"\xff\xd8": JpegImageFile,
    b"BM": BmpImageFile,
    b"RI": WebPImageFile,
}
_PICTURE_PIXELS = 1600
_LOCKED = "the PDF is encrypted: open it with its password, and save a copy without one"
_TOO_MANY_PAGES = f"the file has more than {MAX_PAGES} pages"
_TOO_MANY_PIXELS = f"a page has an image of more than {MAX_PIXELS // 10**6} million pixels"


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def open_pdf(data: bytes) -> pdfium.PdfDocument:
    # PDFium repairs a file cut short and shows what is left as if it were the whole.
    if data.rfind(b"%%EOF") < max(data.rfind(b"endobj"), 0):
        raise InputError("the PDF is truncated")
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise InputError(_LOCKED if locked else "the PDF is damaged") from None
    if len(document) > MAX_PAGES:
        raise InputError(_TOO_MANY_PAGES)
    return document


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise InputError(_TOO_MANY_PIXELS)


def open_images(data: bytes) -> Iterator[Image.Image]:
    """The pages of an image file, in grey or RGB, with square pixels."""
    if data[:2] not in _DECODERS:
        raise InputError("the file is not a PDF, a signed PDF, or a TIFF, PNG, JPEG, BMP or WebP image")
    try:
        with _DECODERS[data[:2]](io.BytesIO(data)) as image:
            # The further frames of other formats are previews or animation.
            count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            if count > MAX_PAGES:
                raise InputError(_TOO_MANY_PAGES)
            if MAX_PIXELS < image.width * image.height <= MAX_PHOTO_PIXELS:
                image.draft(None, (image.width // 2, image.height // 2))
            for index in range(count):
                image.seek(index)
                check_pixels(*image.size)
                yield _as_printed(image)
    except Image.DecompressionBombError:
        raise InputError(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, TypeError, LookupError, SyntaxError, EOFError):
        raise InputError("the image is truncated or damaged") from None


def as_jpeg(page: Image.Image) -> bytes:
    """Small enough to keep in memory, and sharp enough to check a reading against."""
    file = io.BytesIO()
    ImageOps.contain(page, (_PICTURE_PIXELS, _PICTURE_PIXELS)).save(file, "JPEG", quality=70)
    return file.getvalue()


def _as_printed(image: Image.Image) -> Image.Image:
    across, down = (float(dots) for dots in image.info.get("dpi", (1, 1)))
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda value: value * (1 / 256))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image.convert("L" if image.mode in ("1", "L", "I") else "RGB")
    if down and 1.2 < across / down < 3:  # a fax has fewer dots down than across
        image = image.resize((image.width, round(image.height * across / down)))
    return ImageOps.exif_transpose(image)
