"""Giving a fit's topics their ids, and keeping those that people have worked on."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

from titolario.enrich import recipes
from titolario.enrich.corpus import split_words
from titolario.enrich.ledger import Ledger
from titolario.enrich.lineage import identify, trace
from titolario.model.runs import Topic
from titolario.model.topics import Keyword, Membership


def main_topics(memberships: Sequence[Sequence[Membership]]) -> list[int]:
    return [int(own[0].topic) if own else -1 for own in memberships]


def topics_before(found: Sequence[Membership | None]) -> list[int | None]:
    return [own.topic if own else None for own in found]


def keep_protected(
    memberships: list[list[Membership]],
    found: int,
    earlier: Sequence[Topic],
    before: Sequence[Membership | None],
    protected: Collection[str],
) -> list[Topic]:
    """The protected topics that the fit lost. Their members go back to them, numbered after the `found`."""
    old = topics_before(before)
    lasting = set(trace(old, main_topics(memberships)).heirs.values())
    lost = sorted(
        {at for at in set(old) - lasting if at is not None and at >= 0 and earlier[at].id in protected}
    )
    positions = {at: position for position, at in enumerate(lost, found)}
    for unit, own in enumerate(before):
        if own and own.topic in positions:
            memberships[unit] = [replace(own, topic=positions[own.topic])]
    return [earlier[at] for at in lost]


def with_words_among(topics: Sequence[Topic], forms: Sequence[str]) -> list[Topic]:
    """A kept topic's keywords come from an earlier corpus, of which documents may have been erased."""
    words = {form.lower() for form in forms} if topics else set()
    return [topic.keeping(lambda own: words.issuperset(split_words(own.lower()))) for topic in topics]


def settle_topics(
    ledger: Ledger,
    model: recipes.Model,
    kept: Sequence[Topic],
    parents: Sequence[int],
    earlier: Sequence[Topic],
    before: Sequence[int | None],
    now: Sequence[int],
    corpus: str,
    run: str,
) -> None:
    """Enter in `ledger`, still without names, the model's topics, those `kept`, and the subjects."""
    numbers = count(ledger.issued_ids + 1)
    fresh_ids = (f"{corpus}-{number}" for number in numbers)
    old_leaves = [topic for topic in earlier if topic.level == 0]
    old_subjects = earlier[len(old_leaves) :]
    positions = {subject.id: position for position, subject in enumerate(old_subjects)}
    old_parents = [positions.get(topic.parent or "", -1) for topic in old_leaves] + [-1]
    keywords = [*model.keywords, *([*map(Keyword, own.keywords, own.keyword_weights)] for own in kept)]

    leaves, ledger.changes = identify(old_leaves, before, now, len(keywords), fresh_ids, run)
    subjects, _ = identify(
        old_subjects,
        [None if topic is None else old_parents[topic] for topic in before],
        [parents[topic] if parents and topic >= 0 else -1 for topic in now],
        len(model.subject_keywords),
        fresh_ids,
        run,
    )
    ledger.issued_ids = next(numbers) - 1
    for position, (identity, own) in enumerate(
        zip([*leaves, *subjects], [*keywords, *model.subject_keywords], strict=True)
    ):
        is_leaf = position < len(leaves)
        ledger.topics.append(
            Topic(
                name="",
                keywords=[keyword.term for keyword in own],
                keyword_weights=[round(float(keyword.weight), 4) for keyword in own],
                level=0 if is_leaf else 1,
                parent=subjects[parents[position]].id if is_leaf and subjects else None,
                **vars(identity),
            )
        )


def parents_of(model: recipes.Model, kept: int, placed: Sequence[int], now: Sequence[int]) -> list[int]:
    """Each topic's subject. One that was kept joins the subject in which the model `placed` most of it."""
    parents = list(model.parents)
    for topic in range(len(parents), len(parents) + kept) if parents else ():
        votes = Counter(parents[own] for own, at in zip(placed, now, strict=True) if at == topic and own >= 0)
        parents.append(max(sorted(votes), key=votes.__getitem__, default=0))
    return parents
