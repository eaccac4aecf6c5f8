"""Words that their company turns into names, and those that the rest of the text explains away."""

import re
from collections.abc import Iterator
from itertools import pairwise

from titolario.ingest.anonymise.capitalised import full_words, starts_sentence
from titolario.ingest.anonymise.cues import is_title
from titolario.ingest.anonymise.lexicon import lexicon, skeleton
from titolario.ingest.anonymise.mentions import Mention, MentionFinder
from titolario.ingest.anonymise.spelling import NAMED, Role

_AND = re.compile(
    r"(?:\s\([^()]{1,16}\))?(?:(?P<and>\s(?:ed?|ED?)\s)|,\s|\s[&-]\s|/|(?P<and_of>\se\s(?:d[ai]|ad?)\s))"
)
_SEVERAL = re.compile(r"(?i:\b(?:coniugi|signori|sigg\.(?:ri)?|testi|avv\.ti|avvocati)\s)$")
_BULLET = re.compile(r"[\n\f](?:[-•*]|\w{1,2}[.)])\s$")
_ITEM_CLOSES = re.compile(r"[,;\n]|\s[(-]|\.?$")
_LONGEST_ITEM = 80


def weigh_doubts(finder: MentionFinder, mentions: list[Mention], lower_case: set[str]) -> list[Mention]:
    """`lower_case` has the skeletons of the words that the text writes without a capital."""
    mentions = sorted([*mentions, *_formal_partners(finder, mentions)], key=lambda mention: mention.start)
    _doubt_partners(finder.text, mentions)
    _doubt_items(finder.text, mentions)
    _explain_doubts(finder.text, mentions, lower_case)
    return mentions


def _doubt_partners(text: str, mentions: list[Mention]) -> None:
    """In "tra Nguyen e Ghirlanda" both are people, and in "i testi Zanchi, Pavia e Tegola" all three."""
    pairs = [(a, b, gap) for a, b in pairwise(mentions) if (gap := _AND.fullmatch(text, a.end, b.start))]
    for person, partner, gap in pairs + [(b, a, gap) for a, b, gap in reversed(pairs)]:
        key = partner.words[0].key
        if person.role not in NAMED or len(full_words(partner.words)) > 2 or key in lexicon().terms:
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
    surnames: dict[int, bool] = {}
    for mention in mentions:
        is_surname = mention.role in NAMED and len(full_words(mention.words)) == 1
        surnames |= {word.start: is_surname for word in mention.words}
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
        if 2 * sum(item.role in NAMED for item in run) >= len(run):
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
