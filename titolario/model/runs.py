"""What a run writes into the graph."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple


class RankedLabel(NamedTuple):
    name: str
    display: str
    weight: float
    source: str
    keyword: str | None  # the topic's keyword that gave it this weight


class ElectedLabel(NamedTuple):
    name: str
    weight: float  # its votes as a share of the topic's ballots
    votes: int


class Assignment(NamedTuple):
    topic: str
    weight: float
    core: bool
    terms: list[str] | None = None  # the document's words that put it there
    neighbours: list[str] | None = None  # the members that it most resembles
    source: str | None = None  # "user": moved there by a person


@dataclass(frozen=True, slots=True)
class Profile:
    """A document's topics and labels, each best first."""

    topics: list[Assignment]
    labels: list[RankedLabel]
    parts: list[list[Assignment]] = field(default_factory=list)  # for each paragraph that was read


@dataclass(frozen=True, slots=True)
class Topic:
    id: str
    name: str
    keywords: list[str]
    keyword_weights: list[float]
    level: int
    parent: str | None
    born_in: str  # a run
    split_from: str | None = None
    merged_from: list[str] | None = None

    def keeping(self, is_wanted: Callable[[str], bool]) -> "Topic":
        """With only those of its keywords."""
        pairs = zip(self.keywords, self.keyword_weights, strict=True)
        kept = {keyword: weight for keyword, weight in pairs if is_wanted(keyword)}
        return replace(self, keywords=[*kept], keyword_weights=[*kept.values()])


@dataclass(frozen=True, slots=True)
class Standing:
    """A topic with what depends on its present members."""

    topic: Topic
    size: int
    labels: list[ElectedLabel]
    typical: dict[str, int]  # the documents that fit best, each with its unit that does
    summary: str = ""
    name_source: str = "labels"
    summary_source: str = "text"
