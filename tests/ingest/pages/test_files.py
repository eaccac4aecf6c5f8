import base64
import random
import subprocess
import sys

import pytest
from asn1crypto import cms
from PIL import Image

from benchmarks.judgments.printing import encode
from benchmarks.packing import signed
from titolario.errors import InputError
from titolario.ingest.judgments.pages import read_pages
from titolario.ingest.judgments.pages.files import open_images


def streamed(pdf):
    """An envelope as signing programs write it: BER, with no lengths and the document in pieces."""
    pieces = b"".join(cms.OctetString(pdf[at : at + 1000]).dump() for at in range(0, len(pdf), 1000))
    enclosed = b"\x30\x80" + cms.ContentType("data").dump() + b"\xa0\x80\x24\x80" + pieces + bytes(6)
    data = b"\x30\x80\x02\x01\x01\x31\x00" + enclosed + b"\x31\x00" + bytes(2)
    return b"\x30\x80" + cms.ContentType("signed_data").dump() + b"\xa0\x80" + data + bytes(4)


@pytest.mark.parametrize(
    "wrap",
    [
        signed,
        streamed,
        lambda pdf: signed(pdf, times=2),
        lambda pdf: base64.encodebytes(signed(pdf)),
        lambda pdf: base64.b64encode(streamed(pdf)),
        lambda pdf: (
            b"-----BEGIN PKCS7-----\r\n" + base64.encodebytes(signed(pdf)) + b"-----END PKCS7-----\r\n"
        ),
    ],
)
def test_a_signed_pdf_reads_as_the_pdf(printed, wrap):
    assert read_pages(wrap(printed[0])) == read_pages(printed[0])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda pdf: pdf[: len(pdf) // 2], "truncated"),
        (lambda pdf: pdf + b"9 0 obj\n<< >>\nendobj\n10 0", "truncated"),
        (lambda pdf: b"%PDF-1.7\nScannapieco\n%%EOF", "damaged"),
        (lambda pdf: b"Scannapieco", "not a PDF"),
        (lambda pdf: b"", "not a PDF"),
        (lambda pdf: signed(pdf)[:900], "signed file is truncated"),
        (lambda pdf: signed(None), "without the signed document"),
        (lambda pdf: encode([Image.effect_noise((300, 300), 50)], "PNG")[:9000], "truncated"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(printed, spoil, cause):
    with pytest.raises(InputError, match=cause) as error:
        read_pages(spoil(printed[0]))
    assert "Scannapieco" not in str(error.value)


def test_a_phones_largest_photograph_is_read_at_half_its_size():
    [page] = open_images(encode([Image.new("L", (9000, 9000))], "JPEG"))
    assert page.size == (4500, 4500)


def test_an_encrypted_pdf_is_refused(draw):
    with pytest.raises(InputError, match="encrypted"):
        read_pages(draw(lambda canvas: canvas.drawString(60, 700, "testo"), encrypt="segreto"))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_damage_anywhere_gives_pages_or_an_input_error(printed):
    rng, outcomes = random.Random(0), set()
    for original in (signed(printed[0]), encode([Image.new("1", (40, 4), 1)] * 2, "TIFF")):
        for _ in range(25):
            data = bytearray(original)
            data[rng.randrange(130)] = rng.randrange(256)
            try:
                outcomes.add(type(read_pages(bytes(data))))
            except InputError:
                outcomes.add(InputError)
    assert outcomes == {list, InputError}


def test_a_text_layer_is_read_without_loading_ocr(printed):
    program = (
        "import sys; from titolario.ingest.judgments.pages import read_pages; "
        "read_pages(sys.stdin.buffer.read()); "
        "sys.exit(bool({'cv2', 'onnxruntime', 'torch'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], input=printed[0]).returncode == 0
