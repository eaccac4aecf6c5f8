"""Joins the mentions of each person, and finds those that only the rest of the judgment gives away."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from titolario.ingest.anonymise.candidates import name_start
from titolario.ingest.anonymise.capitalised import Word, full_words, starts_sentence
from titolario.ingest.anonymise.cues import is_title
from titolario.ingest.anonymise.lexicon import lexicon, skeleton
from titolario.ingest.anonymise.lower_case import LowerCaseWords
from titolario.ingest.anonymise.mentions import Mention, MentionFinder
from titolario.ingest.anonymise.spelling import Role
from titolario.ingest.anonymise.tags import EntityKind, Finding

_NAMED = (Role.PRIVATE, Role.PERSON, Role.DOUBTFUL)
_CERTAINTY = {Role.DOUBTFUL: 0.5, Role.PERSON: 0.8, Role.PRIVATE: 1.0}
_AND = re.compile(
    r"(?:\s\([^()]{1,16}\))?(?:(?P<and>\s(?:ed?|ED?)\s)|,\s|\s[&-]\s|/|(?P<and_of>\se\s(?:d[ai]|ad?)\s))"
)
_SEVERAL = re.compile(r"(?i:\b(?:coniugi|signori|sigg\.(?:ri)?|testi|avv\.ti|avvocati)\s)$")
_BULLET = re.compile(r"[\n\f](?:[-•*]|\w{1,2}[.)])\s$")
_ITEM_CLOSES = re.compile(r"[,;\n]|\s[(-]|\.?$")
_LONGEST_ITEM = 80
# Bounds on the comparisons for one name, so that a list of thousands of parties takes linear time.
_MOST_NAMESAKES = 50
_MOST_SPELLINGS = 500

Name = frozenset[str]


def _name(words: list[Word]) -> Name:
    return frozenset(skeleton(word.key) for word in full_words(words) or words)


class _Register:
    """People by the words of their names."""

    def __init__(self, mentions: Iterable[Mention]) -> None:
        self._bearers: dict[str, list[Name]] = defaultdict(list)
        self._spellings: list[str] = []
        names = dict.fromkeys(_name(mention.words) for mention in mentions)
        # Two words are a whole name. A longer one may be the same with a middle name, or with a stray word.
        for name in sorted(names, key=lambda name: (len(name) < 2, len(name))):
            person = self.find(name) or name
            for word in sorted(name):
                if word not in self._bearers and len(self._spellings) < _MOST_SPELLINGS:
                    self._spellings.append(word)
                if person not in self._bearers[word][:_MOST_NAMESAKES]:
                    self._bearers[word].append(person)
            names[name] = person
        self._people = names

    def find(self, name: Name) -> Name | None:
        """The first person whose name holds this one or is held by it, allowing one misread letter."""
        words = {self._respelled(word) for word in name}
        for word in sorted(words):
            for person in self._bearers.get(word, ())[:_MOST_NAMESAKES]:
                if words <= person or len(words) == 1 or (len(person) > 1 and person <= words):
                    return person
        return None

    def identity(self, name: Name) -> str:
        return " ".join(sorted(self._people.get(name) or self.find(name) or name))

    def _respelled(self, word: str) -> str:
        # Mario and Maria are two people.
        if word in self._bearers or len(word) < 5 or word in lexicon().name_skeletons:
            return word
        near = process.extractOne(word, self._spellings, scorer=Levenshtein.distance, score_cutoff=1)
        return near[0] if near else word


def settle(finder: MentionFinder, name_cells: list[Finding]) -> tuple[list[Finding], list[Mention]]:
    """The private people, and the mentions that are left: the bench, places, firms and others."""
    mentions = finder.mentions()
    in_cells = {at for cell in name_cells for at in range(cell.start, cell.end)}
    for mention in mentions:
        if mention.start in in_cells and mention.role is not Role.FIRM:
            mention.role = Role.PRIVATE
    lower_case = LowerCaseWords(finder.text)
    mentions = sorted([*mentions, *_formal_partners(finder, mentions)], key=lambda mention: mention.start)
    _doubt_partners(finder.text, mentions)
    _doubt_items(finder.text, mentions)
    _explain_doubts(finder.text, mentions, lower_case.skeletons)
    _tell_bench_from_parties(mentions)

    hidden = [mention for mention in mentions if mention.role in _NAMED]
    for mention in hidden:
        lower_case.complete(mention)
    hidden += [*lower_case.after_titles(), *lower_case.before_particulars(), *lower_case.given_names()]
    people = _Register(hidden)
    found = [Finding(m.start, m.end, EntityKind.PERSON, people.identity(_name(m.words))) for m in hidden]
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
        name = _name(mention.words)
        if mention.role in (Role.OTHER, Role.FIRM) and len(name) < 4 and not telling.isdisjoint(name):
            mention.role = Role.PERSON
            found.append(
                Finding(mention.start, mention.end, EntityKind.PERSON, people.identity(name & telling))
            )
    found += _other_mentions(finder, mentions, people, telling)
    found += _prefixed_surnames(finder, hidden, people)
    found += [
        Finding(word.start, word.end, EntityKind.PERSON, people.identity(_name([word])))
        for word in lower_case.mentions_of(telling, [finding[:2] for finding in found])
    ]
    found = [f._replace(certainty=certainty.get(f.identity, _CERTAINTY[Role.DOUBTFUL])) for f in found]
    return found, [mention for mention in mentions if mention.role not in _NAMED]


def _telling_words(words: list[Word]) -> list[Word]:
    """A party called Di Stato or Della Corte is no ground for hiding "Stato" or "Corte"."""
    prefixed = {word for particle, word in pairwise(words) if particle.particle and word.formal}
    return [word for word in full_words(words) if word not in prefixed or word.listed]


def _doubt_partners(text: str, mentions: list[Mention]) -> None:
    """In "tra Nguyen e Ghirlanda" both are people, and in "i testi Zanchi, Pavia e Tegola" all three."""
    pairs = [(a, b, gap) for a, b in pairwise(mentions) if (gap := _AND.fullmatch(text, a.end, b.start))]
    for person, partner, gap in pairs + [(b, a, gap) for a, b, gap in reversed(pairs)]:
        key = partner.words[0].key
        if person.role not in _NAMED or len(full_words(partner.words)) > 2 or key in lexicon().terms:
            continue
        if gap["and"] and _SEVERAL.search(text, max(0, person.start - 12), person.start):
            is_open = partner.start > person.start and partner.role in (Role.OTHER, Role.DOUBTFUL, Role.PLACE)
            partner.role = Role.PERSON if is_open else partner.role
        is_likely = person.role is not Role.DOUBTFUL or key in lexicon().towns
        are_surnames = len(full_words(person.words)) == 1 and not partner.words[0].capitals
        is_small_town = (gap["and"] or gap["and_of"]) and key not in lexicon().major_places
        if (partner.role is Role.OTHER and ((gap["and"] or "").islower() or are_surnames)) or (
            partner.role is Role.PLACE and (are_surnames or is_small_town) and is_likely
        ):
            partner.role = Role.DOUBTFUL


def _formal_partners(finder: MentionFinder, mentions: list[Mention]) -> Iterator[Mention]:
    """In "Zanchi e Guida" a word of the courts' own is a surname like the one beside it."""
    surnames = {
        word.start: mention.role in _NAMED and len(full_words(mention.words)) == 1
        for mention in mentions
        for word in mention.words
    }
    for pair in pairwise(finder.words):
        for name, word in (pair, pair[::-1]):
            if surnames.get(name.start) and word.start not in surnames and finder.usage.may_be_surname(word):
                gap = finder.text[pair[0].end : pair[1].start]
                if gap == "-" or (_AND.fullmatch(gap) and not (gap == ", " and is_title(word.key))):
                    surnames[word.start] = True
                    yield Mention(word.start, word.end, [word], Role.DOUBTFUL)


def _doubt_items(text: str, mentions: list[Mention]) -> None:
    """Where most items of a list open with a name, so do the others."""
    items = [m for m in mentions if _BULLET.search(text, max(0, m.start - 6), m.start)]
    runs: list[list[Mention]] = []
    for item in items:
        if not runs or item.start - runs[-1][-1].end > _LONGEST_ITEM:
            runs.append([])
        runs[-1].append(item)
    for run in runs:
        if 2 * sum(item.role in _NAMED for item in run) >= len(run):
            for item in run:
                is_set_off = _ITEM_CLOSES.match(text, item.end) and len(full_words(item.words)) < 3
                if item.role in (Role.OTHER, Role.PLACE) and is_set_off and not item.words[0].capitals:
                    item.role = Role.DOUBTFUL


def _explain_doubts(text: str, mentions: list[Mention], lower_case: set[str]) -> None:
    """A word that the judgment also writes in lower case, or gives to a firm or a town, is no one's name."""
    explained = dict.fromkeys(lower_case, Role.OTHER)
    for mention in mentions:
        is_located = mention.role is Role.PLACE and text.endswith(" in ", 0, mention.start)
        if is_located or mention.role in (Role.FIRM, Role.SEAT):
            role = Role.FIRM if mention.role is Role.FIRM else Role.PLACE
            explained.update((skeleton(word.key), role) for word in mention.words)
    for mention in mentions:
        if mention.role is Role.DOUBTFUL:
            names = full_words(mention.words)
            roles = [explained.get(skeleton(word.key)) for word in [w for w in names if not w.plain] or names]
            is_marked = not starts_sentence(text, mention.start) or len(mention.words) > 1
            is_surname = is_marked and (len(mention.words) > len(names) or any(word.listed for word in names))
            is_surname = is_surname or (is_marked and all(word.key in lexicon().towns for word in names))
            if roles and roles[0] and all(roles) and not (is_surname and Role.OTHER in roles):
                mention.role = roles[0]


def _tell_bench_from_parties(mentions: list[Mention]) -> None:
    """A name that could be a judge's or a private person's is hidden."""
    private = _Register(mention for mention in mentions if mention.role is Role.PRIVATE)
    for mention in mentions:
        if mention.role is Role.BENCH and len(private.find(_name(mention.words)) or ()) > 1:
            mention.role = Role.PRIVATE
    bench = _Register(mention for mention in mentions if mention.role is Role.BENCH)
    whole = [m for m in mentions if m.role in _NAMED and len(_name(m.words)) > 1]
    others = _Register(m for m in whole if m.role is Role.PRIVATE or not bench.find(_name(m.words)))
    for mention in mentions:
        if mention.role in (Role.PERSON, Role.DOUBTFUL):
            name = _name(mention.words)
            is_given_name = len(name) == 1 and mention.words[-1].given
            judge = bench.find(name)
            if (
                judge
                and len(name) <= len(judge) + 1
                and not (is_given_name or others.find(name) or private.find(name))
            ):
                mention.role = Role.BENCH


def _other_mentions(
    finder: MentionFinder, mentions: list[Mention], people: _Register, telling: set[str]
) -> Iterator[Finding]:
    settled = {word.start for m in mentions if m.role in (*_NAMED, Role.BENCH, Role.SEAT) for word in m.words}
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
        yield Finding(name_start(text, first), word.end, EntityKind.PERSON, people.identity(_name([word])))


def _prefixed_surnames(finder: MentionFinder, hidden: list[Mention], people: _Register) -> Iterator[Finding]:
    """Every "Di Stato" of a party so called, but not that of "CONSIGLIO DI STATO"."""
    surnames = {(a.key, b.key) for m in hidden for a, b in pairwise(m.words) if a.particle and b.formal}
    words = finder.words
    for position, (particle, word) in enumerate(pairwise(words) if surnames else ()):
        before = words[position - 1]
        is_in_title = position > 0 and before.formal and particle.start - before.end == 1
        if (particle.key, word.key) in surnames and word.start - particle.end < 2 and not is_in_title:
            yield Finding(particle.start, word.end, EntityKind.PERSON, people.identity(_name([word])))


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
