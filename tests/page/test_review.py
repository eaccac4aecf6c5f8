"""The review's back end, with no browser."""

import gc
import io
import threading
import weakref

import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from benchmarks.judgments.printing import Style, encode, photograph, print_judgment
from tests.contract.test_judgments import PLANTED, blocks
from tests.serving import KEYED, refused
from titolario import Policy
from titolario.errors import ConflictError, InputError, NotFoundError, UsageError
from titolario.ingest.anonymise import anonymise_pieces
from titolario.ingest.inputs import File
from titolario.ingest.judgments.pages import ReadOptions
from titolario.ingest.judgments.pages.lines import Block, Line
from titolario.jobs import reviewing
from titolario.jobs.open_reviews import MOST_OPEN, OpenReviews
from titolario.jobs.reading import Reader
from titolario.jobs.reviewing import Edit, Review
from titolario.model.judgments import ElementKind, Mark

PDF = print_judgment(blocks(7, PLANTED[0]), Style())[0]


@pytest.fixture(scope="module")
def review():
    return Review.of(PDF)


def find(review, words):
    """The page, the position and the text of the first element that has these words."""
    return next(
        (page["number"], position, element["text"])
        for page in review.shown()["pages"]
        for position, element in enumerate(page["elements"])
        if words in element["text"]
    )


def marking(review, words, kind):
    page, position, text = find(review, words)
    return Edit(page, position, marks=(Mark(text.index(words), text.index(words) + len(words), kind),))


def outputs(review):
    """The text that is stored, and those of the JSON and of the PDF."""
    pages = review.anonymised()["pages"]
    printed = " ".join(page.get_textpage().get_text_range() for page in pdfium.PdfDocument(review.pdf()))
    return (
        " ".join(part["text"] for part in review.record().parts),
        " ".join(element["anonymised"] for page in pages for element in page["elements"]),
        " ".join(printed.split()),
    )


def test_without_edits_it_stores_what_ingest_would(review):
    assert review.record() == Reader(None, Policy(), ReadOptions()).record(File("a.pdf", PDF))[1]
    assert not any(secret.lower() in str(review.anonymised()).lower() for secret in PLANTED[0])


def test_edits_reach_every_output(review):
    page, position, text = find(review, "La Corte rigetta")
    mended = text.replace("rigetta il ricorso", "accoglie, sentito il teste Ugo Bortolan, il ricorso intero")
    edits = [
        marking(review, "AGENZIA DELLE ENTRATE", "ORGANIZZAZIONE"),
        marking(review, PLANTED[0][3], None),
        Edit(page, position, text=mended),
        Edit(*find(review, "- ricorrente -")[:2], kind=ElementKind.SECTION_HEADER),
    ]
    revised = review.revised(Policy(), edits)
    for text in outputs(revised):
        assert "contro [ORGANIZZAZIONE_1], in persona" in text
        assert PLANTED[0][3] in text
        assert "accoglie, sentito il teste [PERSONA_2], il ricorso intero e condanna [PERSONA_1] al" in text
    assert {part["text"]: part["kind"] for part in revised.record().parts}[
        "- ricorrente -"
    ] == "section_header"


def test_a_mark_on_a_paragraph_that_began_on_the_page_before():
    text = "La questione " + "non è nuova e merita attenzione, " * 200 + "come dice il custode del faro."
    review = Review.of(print_judgment([*blocks(7, PLANTED[0]), (ElementKind.TEXT, text)], Style())[0])
    edit = marking(review, "custode", "PERSONA")
    assert review.as_read[edit.page - 1].elements[edit.element].continues
    assert all("il [PERSONA_2] del faro" in text for text in outputs(review.revised(Policy(), [edit])))


def test_the_threshold_spares_the_least_certain_first():
    text = "Udito l'avv. Ugo Bortolan. Il teste vide Marco Bianchi. Tace la nota Zerbinax, dice Bortolan."

    def hidden(threshold):
        [redaction] = anonymise_pieces([text], Policy(threshold=threshold))
        return [text[span.start : span.end] for span in redaction.spans]

    assert hidden(0) == ["Ugo Bortolan", "Marco Bianchi", "Zerbinax", "Bortolan"]
    assert hidden(0.7) == ["Ugo Bortolan", "Marco Bianchi", "Bortolan"]
    assert hidden(0.9) == ["Ugo Bortolan", "Bortolan"]


_SENTENCE = "L'avv. Ugo Bortolan, C.F. RSSMRA80A01H501U, e la sig.ra Ada Sordo."
_PLACE = st.integers(0, len(_SENTENCE) - 1)


@given(st.lists(st.tuples(_PLACE, _PLACE, st.sampled_from([None, "PERSONA", "ID"])), max_size=4))
def test_a_mark_changes_its_own_letters_and_no_others(drawn):
    def covered(spans):
        return {at for span in spans for at in range(span.start, span.end) if _SENTENCE[at] != " "}

    marks = [Mark(min(a, b), max(a, b) + 1, kind) for a, b, kind in drawn]
    [before], [after] = (anonymise_pieces([_SENTENCE], Policy(), marks=[own]) for own in ([], marks))
    spared, hidden = covered(m for m in marks if not m.kind), covered(m for m in marks if m.kind)
    assert covered(after.spans) == (covered(before.spans) - spared) | hidden


@given(st.lists(st.text("ab ", max_size=9), min_size=1).filter(any), st.text("xy ", max_size=40))
def test_a_reworded_block_keeps_every_offset(lines, text):
    block = Block(ElementKind.TEXT, [Line(line, 0, 1, 0, 1) for line in lines])
    assert block.reworded(text).text == text


def test_the_picture_of_a_turned_scan_is_upright_under_its_boxes():
    scan = photograph(PDF)[0].rotate(92, expand=True, fillcolor="white")
    review = Review.of(encode([scan], "PNG"))
    picture = Image.open(io.BytesIO(review.picture(1))).convert("L")
    assert picture.height > picture.width
    ink = sum(picture.histogram()[:128])
    for element in review.as_read[0].elements:
        picture.paste(
            255, [round(side * size) for side, size in zip(element.box, 2 * picture.size, strict=True)]
        )
    assert sum(picture.histogram()[:128]) < 0.1 * ink  # the signature in the margin has no box


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([Edit(9, 0)], "page 9 has no element 0"),
        ([Edit(1, -1)], "has no element -1"),
        ([Edit(1, 0, marks=(Mark(0, 999, None),))], "lies outside"),
        ([Edit(1, 0, marks=(Mark(0, 2, "Rossi"),))], "kind must be one of"),
        ([Edit(1, 0, marks=(Mark(0, 30, None),) * 9)], "more than twice"),
        ([Edit(1, 0), Edit(1, 0)], "only one edit"),
    ],
)
def test_wrong_edits_are_refused(review, edits, cause):
    with pytest.raises(UsageError, match=cause):
        review.revised(Policy(), edits)


def test_a_file_of_too_many_pages_is_refused():
    document, file = pdfium.PdfDocument.new(), io.BytesIO()
    for _ in range(reviewing.MOST_PAGES + 1):
        document.new_page(595, 842)
    document.save(file)
    with pytest.raises(InputError, match="up to 200 pages"):
        Review.of(file.getvalue())


def test_reviews_are_few_and_a_failed_one_takes_no_place(review):
    reviews = OpenReviews()
    with pytest.raises(InputError, match="truncated"):
        reviews.start(lambda: Review.of(PDF[:900]))
    started = [reviews.start(lambda: review) for _ in range(MOST_OPEN)]
    with pytest.raises(ConflictError, match="open already"):
        reviews.start(lambda: review)
    for identifier in started:
        reviews.end(identifier)
    reviews.end(reviews.start(lambda: review))


def test_an_idle_review_leaves_memory_by_itself(review):
    reviews, gone = OpenReviews(idle_seconds=0.01), threading.Event()
    copies = [review.revised(Policy(), [])]
    weakref.finalize(copies[0], gone.set)
    identifier = reviews.start(copies.pop)
    gc.collect()
    assert gone.wait(60)
    with pytest.raises(NotFoundError, match="has ended"):
        reviews.get(identifier)


def test_the_original_is_shown_only_with_the_key_and_is_never_cached(service):
    started = service.post("reviews", content=PDF, headers=KEYED | {"content-type": "application/pdf"})
    address = f"reviews/{started.json()['review']}"
    for path in (address, f"{address}/pictures/1", f"{address}/json", f"{address}/pdf"):
        refused(service.get(path), 401)
        reply = service.get(path, headers=KEYED)
        assert (reply.status_code, reply.headers["cache-control"]) == (200, "no-store")
    assert service.delete(address, headers=KEYED).status_code == 204
    refused(service.get(f"{address}/pictures/1", headers=KEYED), 404)
