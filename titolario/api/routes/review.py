"""Reviewing a judgment before it is stored. These replies hold the original, so each needs the key."""

import datetime
from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, Header, Request, Response
from pydantic import BaseModel, Field

from titolario.api.context import NEEDS_KEY, TAKES_LONG, Configured, Served, binary
from titolario.errors import InputError
from titolario.ingest.anonymise import EntityKind, Span
from titolario.jobs.open_reviews import OpenReviews
from titolario.jobs.reviewing import Edit, Review
from titolario.model.judgments import Box, ElementKind, Mark

router = APIRouter(prefix="/reviews", tags=["review"], dependencies=[NEEDS_KEY])


async def _reviews(request: Request) -> OpenReviews:
    if not hasattr(request.app.state, "reviews"):
        request.app.state.reviews = OpenReviews()
    return request.app.state.reviews


Open = Annotated[OpenReviews, Depends(_reviews)]


class Facts(BaseModel):
    id: str = Field(examples=["ECLI:IT:CASS:2024:101CIV"])
    court: str
    section: str
    type: str
    number: str
    date: datetime.date | None
    year: int | None


class AnonymisedElement(BaseModel):
    kind: ElementKind
    box: Box | None
    anonymised: str = Field(examples=["Secondo [PERSONA_1], nulla era dovuto."])


class AnonymisedPage(BaseModel):
    number: int
    elements: list[AnonymisedElement]


class AnonymisedJudgment(Facts):
    pages: list[AnonymisedPage]


class ReviewedElement(AnonymisedElement):
    text: str = Field(description="The original. Offsets count its code points")
    edited: bool
    marks: list[Mark]
    spans: list[Span] = Field(description="What is hidden")
    spared: list[Span] = Field(description="What was found, but a mark or the threshold leaves readable")


class ReviewedPage(BaseModel):
    number: int
    ocr: bool
    elements: list[ReviewedElement]


class ShownReview(Facts):
    review: str
    policy: str
    threshold: float
    printed: bool = Field(description="Whether it has pictures, and can become a redacted PDF")
    pages: list[ReviewedPage]


class Revision(BaseModel):
    policy: Literal["default", "paper"] | None = None
    threshold: float = Field(0, ge=0, le=1, description="Findings less certain than this stay readable")
    edits: list[Edit] = Field([], description=f"A mark's kind is null, or one of {', '.join(EntityKind)}")


class StoredReview(BaseModel):
    id: str
    replaced: bool


def _shown(identifier: str, review: Review) -> dict[str, Any]:
    return {"review": identifier, **review.shown()}


@router.post("", status_code=201, response_model=ShownReview, dependencies=[TAKES_LONG])
def start_review(
    reviews: Open,
    settings: Configured,
    file: Annotated[bytes, Body(media_type="application/octet-stream")],
    content_type: Annotated[str, Header(include_in_schema=False)] = "",
) -> Any:
    """The body is a PDF, a signed PDF or a scan; or, sent as `text/plain`, a judgment's text."""
    is_text = content_type.startswith("text/plain")
    identifier = reviews.start(lambda: Review.of(file, is_text, settings.policy, settings.reading))
    return _shown(identifier, reviews.get(identifier))


@router.get("/{review}", response_model=ShownReview)
def get_review(reviews: Open, review: str) -> Any:
    return _shown(review, reviews.get(review))


@router.put("/{review}", response_model=ShownReview)
def revise_review(reviews: Open, review: str, revision: Revision) -> Any:
    """Set the policy and all the edits, in place of the earlier ones."""
    current = reviews.get(review)
    policy = replace(
        current.policy, name=revision.policy or current.policy.name, threshold=revision.threshold
    )
    return _shown(review, reviews.get(review, current.revised(policy, revision.edits)))


@router.get("/{review}/pictures/{page}", response_class=Response, responses=binary("image/jpeg"))
def get_review_picture(reviews: Open, review: str, page: int) -> Response:
    return Response(reviews.get(review).picture(page), media_type="image/jpeg")


@router.get("/{review}/json", response_model=AnonymisedJudgment)
def get_review_json(reviews: Open, review: str) -> Any:
    """The anonymised pages, without the original text."""
    return reviews.get(review).anonymised()


@router.get("/{review}/pdf", response_class=Response, responses=binary("application/pdf"))
def get_review_pdf(reviews: Open, review: str) -> Response:
    return Response(reviews.get(review).pdf(), media_type="application/pdf")


@router.post("/{review}/store")
def store_review(graph: Served, reviews: Open, review: str) -> StoredReview:
    """Store the anonymised judgment, and end the review."""
    reviewed = reviews.get(review)
    report = graph.store_review(reviewed)
    if report.failures:
        raise InputError(report.failures[0].cause)
    reviews.end(review)
    return StoredReview(id=reviewed.anonymised()["id"], replaced=not report.added)


@router.delete("/{review}", status_code=204)
def end_review(reviews: Open, review: str) -> None:
    """Drop the original, and store nothing."""
    reviews.end(review)
