"""What enrichment reads and what it finds."""

from dataclasses import dataclass

CORPORA = ("laws", "judgments")  # each has topics of its own


@dataclass(frozen=True, slots=True)
class Part:
    """An article, or any other stretch of a document that has its own subject."""

    heading: str
    text: str


@dataclass(frozen=True, slots=True)
class Text:
    """A document as the topic model and the labeller see it."""

    id: str
    title: str
    parts: tuple[Part, ...]
    labels: tuple[str, ...] = ()  # those that the input brought


@dataclass(frozen=True, slots=True)
class Keyword:
    term: str
    weight: float


@dataclass(frozen=True, slots=True)
class Membership:
    """A document's place in one topic."""

    topic: int  # the topic's position in its model
    weight: float  # 0..1: how well the document fits
    core: bool  # False: joined after clustering


@dataclass(frozen=True, slots=True)
class Label:
    name: str  # normalised: spelling variants share it
    display: str
    salience: float  # 0..1: how much the label matters in its document
    source: str  # "text" or "input"
