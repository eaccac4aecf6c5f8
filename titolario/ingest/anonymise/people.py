"""Joins the mentions of each person, and finds those that only the rest of the judgment gives away."""

from collections.abc import Iterator
from itertools import pairwise

from titolario.ingest.anonymise.candidates import name_start
from titolario.ingest.anonymise.capitalised import Word, full_words
from titolario.ingest.anonymise.doubts import weigh_doubts
from titolario.ingest.anonymise.lexicon import lexicon, skeleton
from titolario.ingest.anonymise.lower_case import LowerCaseWords
from titolario.ingest.anonymise.mentions import Mention, MentionFinder
from titolario.ingest.anonymise.register import Register, name_of
from titolario.ingest.anonymise.spelling import NAMED, Role
from titolario.ingest.anonymise.tags import EntityKind, Finding

_CERTAINTY = {Role.DOUBTFUL: 0.5, Role.PERSON: 0.8, Role.PRIVATE: 1.0}


def settle(finder: MentionFinder, name_cells: list[Finding]) -> tuple[list[Finding], list[Mention]]:
    """The private people, and the mentions that are left: the bench, places, firms and others."""
    mentions = finder.mentions()
    _name_by_column(mentions, name_cells)
    lower_case = LowerCaseWords(finder.text)
    mentions = weigh_doubts(finder, mentions, lower_case.skeletons)
    _tell_bench_from_parties(mentions)

    hidden = [mention for mention in mentions if mention.role in NAMED]
    for mention in hidden:
        lower_case.complete(mention)
    hidden += [*lower_case.after_titles(), *lower_case.before_particulars(), *lower_case.given_names()]
    people = Register(hidden)
    found = [Finding(m.start, m.end, EntityKind.PERSON, people.identity(name_of(m.words))) for m in hidden]
    # Each mention of a person is as certain as the best one.
    certainty = dict(sorted((f.identity, _CERTAINTY[m.role]) for f, m in zip(found, hidden, strict=True)))
    # One unexplained word is no ground for hiding the ordinary words that stood beside it.
    telling = {
        skeleton(word.key)
        for mention in hidden
        for word in _telling_words(mention.words)
        if mention.role is not Role.DOUBTFUL
        or not (word.plain or word.formal)
        or len(mention.words) == 1
        or (len(mention.words) == 2 and not word.formal and word.key not in lexicon().terms)
    }
    # "OCONNOR" and "Deluca".
    telling |= {
        skeleton(a.key + b.key) for m in hidden for a, b in pairwise(m.words) if a.particle and not b.plain
    }
    for mention in mentions:
        name = name_of(mention.words)
        if mention.role in (Role.OTHER, Role.FIRM) and len(name) < 4 and not telling.isdisjoint(name):
            mention.role = Role.PERSON
            found.append(
                Finding(mention.start, mention.end, EntityKind.PERSON, people.identity(name & telling))
            )
    found += _other_mentions(finder, mentions, people, telling)
    found += _prefixed_surnames(finder, hidden, people)
    found += [
        Finding(word.start, word.end, EntityKind.PERSON, people.identity(name_of([word])))
        for word in lower_case.mentions_of(telling, [finding[:2] for finding in found])
    ]
    found = [f._replace(certainty=certainty.get(f.identity, _CERTAINTY[Role.DOUBTFUL])) for f in found]
    return found, [mention for mention in mentions if mention.role not in NAMED]


def _name_by_column(mentions: list[Mention], cells: list[Finding]) -> None:
    in_cells = {at for cell in cells for at in range(cell.start, cell.end)}
    for mention in mentions:
        words = [word for word in mention.words if word.start in in_cells]
        if words and mention.role not in (*NAMED, Role.FIRM):
            mention.start, mention.end, mention.words = words[0].start, words[-1].end, words
            mention.role = Role.PRIVATE


def _telling_words(words: list[Word]) -> list[Word]:
    """A party called Di Stato or Della Corte is no ground for hiding "Stato" or "Corte"."""
    prefixed = {word for particle, word in pairwise(words) if particle.particle and word.formal}
    return [word for word in full_words(words) if word not in prefixed or word.listed]


def _tell_bench_from_parties(mentions: list[Mention]) -> None:
    """A name that could be a judge's or a private person's is hidden."""
    private = Register(mention for mention in mentions if mention.role is Role.PRIVATE)
    for mention in mentions:
        if mention.role is Role.BENCH and len(private.find(name_of(mention.words)) or ()) > 1:
            mention.role = Role.PRIVATE
    bench = Register(mention for mention in mentions if mention.role is Role.BENCH)
    whole = [m for m in mentions if m.role in NAMED and len(name_of(m.words)) > 1]
    others = Register(m for m in whole if m.role is Role.PRIVATE or not bench.find(name_of(m.words)))
    for mention in mentions:
        if mention.role in (Role.PERSON, Role.DOUBTFUL):
            name = name_of(mention.words)
            is_given_name = len(name) == 1 and mention.words[-1].given
            judge = bench.find(name)
            if (
                judge
                and len(name) <= len(judge) + 1
                and not (is_given_name or others.find(name) or private.find(name))
            ):
                mention.role = Role.BENCH


def _other_mentions(
    finder: MentionFinder, mentions: list[Mention], people: Register, telling: set[str]
) -> Iterator[Finding]:
    settled = {word.start for m in mentions if m.role in (*NAMED, Role.BENCH, Role.SEAT) for word in m.words}
    text, words = finder.text, finder.words
    for position, word in enumerate(words):
        if word.start in settled or word.particle or word.initial or skeleton(word.key) not in telling:
            continue
        if word.formal and _is_in_formula(text, words, position):
            continue
        first = word
        for before in reversed(words[max(0, position - 3) : position]):
            if not (before.particle or before.initial) or first.start - before.end > 1:
                break
            first = before
        yield Finding(name_start(text, first), word.end, EntityKind.PERSON, people.identity(name_of([word])))


def _prefixed_surnames(finder: MentionFinder, hidden: list[Mention], people: Register) -> Iterator[Finding]:
    """Every "Di Stato" of a party so called, but not that of "CONSIGLIO DI STATO"."""
    surnames = {(a.key, b.key) for m in hidden for a, b in pairwise(m.words) if a.particle and b.formal}
    words = finder.words
    for position, (particle, word) in enumerate(pairwise(words) if surnames else ()):
        before = words[position - 1]
        is_in_title = position > 0 and before.formal and particle.start - before.end == 1
        if (particle.key, word.key) in surnames and word.start - particle.end < 2 and not is_in_title:
            yield Finding(particle.start, word.end, EntityKind.PERSON, people.identity(name_of([word])))


def _is_in_formula(text: str, words: list[Word], position: int) -> bool:
    """ "Corte dei Conti" and "Giudice di pace" stay, even where a party is called Conti or Giudice."""
    word = words[position]
    before = text[max(0, word.start - 12) : word.start].lower()
    after = text[word.end : word.end + 16].lower()
    return before.endswith("corte dei ") or after.startswith(
        (
            " di ",
            " d'",
            " dei ",
            " del ",
            " rel",
            " est",
            " dott",
            " unico",
            " mono",
            " cost",
            " suprema",
            " territ",
        )
    )
