"""How well judgments are anonymised and described: `python -m benchmarks.anonymisation [--split tune]`."""

import argparse
import json
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from benchmarks.judgments.generator import GeneratedJudgment, Truth, generate
from benchmarks.judgments.generator_names import NAMES
from benchmarks.judgments.generator_passages import passages
from benchmarks.tasks import DATA
from benchmarks.written import passage_rounds
from titolario.ingest.anonymise import Policy, Redaction, anonymise
from titolario.ingest.anonymise.capitalised import PARTICLES
from titolario.ingest.anonymise.lexicon import lexicon
from titolario.ingest.anonymise.reading import key_of
from titolario.ingest.judgments.assembly import judgment_from_pages, pages_from_text

PAGE = 2500  # characters
_MISREADINGS = {"l": "1I", "I": "l1", "i": "lí", "O": "0", "o": "0c", "0": "O", "1": "lI", "S": "5", "e": "c"}
_MISREADINGS |= {"c": "e", "a": "o", "n": "u", "t": "f", "B": "8", "E": "F", ".": ",", ",": ".", "'": "’"}


def share(part: int, whole: int) -> str:
    return f"{part / max(whole, 1):.2%} ({part}/{whole})"


@dataclass
class Score:
    """An entity is removed only when every letter and digit of every mention of it is hidden."""

    entities: Counter[str] = field(default_factory=Counter)
    removed: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)

    def add(self, text: str, redaction: Redaction, truths: Iterable[Truth], keep: Sequence[str]) -> None:
        hidden = {at for span in redaction.spans for at in range(span.start, span.end)}
        labelled = set()
        is_removed: dict[tuple[str, str], bool] = defaultdict(lambda: True)
        for truth in truths:
            labelled.update(range(truth.start, truth.end))
            is_gone = all(at in hidden or not text[at].isalnum() for at in range(truth.start, truth.end))
            is_removed[truth.kind, truth.identity] &= is_gone
            if not is_gone:
                self._note("leak", text, truth.start, truth.end)
        for (kind, _), is_gone in is_removed.items():
            self.entities[kind] += 1
            self.removed[kind] += is_gone
        for span in redaction.spans:
            is_right = not labelled.isdisjoint(range(span.start, span.end))
            self.counts.update(spans=1, right=is_right)
            if not is_right:
                self._note("extra", text, span.start, span.end)
        lost = [string for string in keep if string not in redaction.text]
        self.counts.update(keep=len(keep), kept=len(keep) - len(lost))
        self.errors += (f"lost  {string!r}" for string in lost)

    def _note(self, error: str, text: str, start: int, end: int) -> None:
        excerpt = f"{text[max(0, start - 40) : start]}⟦{text[start:end]}⟧{text[end : end + 20]}"
        self.errors.append(f"{error:5} {excerpt!r}")

    def __str__(self) -> str:
        others = (count.total() - count["PERSONA"] for count in (self.removed, self.entities))
        return (
            f"entities removed {share(self.removed.total(), self.entities.total())}, "
            f"people {share(self.removed['PERSONA'], self.entities['PERSONA'])}, "
            f"other data {share(*others)}, "
            f"precision {share(self.counts['right'], self.counts['spans'])}, "
            f"kept {share(self.counts['kept'], self.counts['keep'])}"
        )


def score_real() -> Score:
    """Its labels are incomplete, so its precision is a lower bound."""
    score = Score()
    for line in (DATA / "judgments" / "anonymisation.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        text = record["text"]
        truths = (
            Truth(s["start"], s["end"], s["type"].replace("person", "PERSONA"), text[s["start"] : s["end"]])
            for s in record["spans"]
        )
        score.add(text, anonymise(text, Policy()), truths, record["must_keep"])
    return score


def listed_names(split: str) -> set[str]:
    """The words of the split's names that the product has in its own lists of names."""
    names, known = NAMES[split], lexicon()
    words = re.split(r"[\s/'-]", " ".join(names.men + names.women + names.surnames + names.foreign))
    keys = {key for key in map(key_of, words) if len(key) > 1} - PARTICLES
    return keys & (known.given_names | known.surnames)


def wrapped(text: str, rng: random.Random) -> str:
    """Hard-wrapped at the same offsets, so that names and codes break over lines."""
    return re.sub(rf"([^\n]{{{rng.randrange(55, 90)}}}\S*) ", "\\1\n", text)


def misread(text: str, rng: random.Random, rate: float) -> str:
    """With about `rate` of all characters replaced as OCR replaces them."""
    chance = rate * len(text) / sum(character in _MISREADINGS for character in text)
    return "".join(
        rng.choice(_MISREADINGS[c]) if c in _MISREADINGS and rng.random() < chance else c for c in text
    )


def score_generated(judgments: Sequence[GeneratedJudgment], error_rate: float = 0) -> Score:
    """Whatever is hidden in the massime counts against precision, the real people that they name too."""
    score = Score()
    rng = random.Random(0)
    for position, judgment in enumerate(judgments):
        text = misread(judgment.text, rng, error_rate)
        printed = wrapped(text, rng) if position % 2 else text
        redaction = anonymise(printed, Policy())
        flat = Redaction(" ".join(redaction.text.split()), redaction.spans)
        score.add(printed, flat, judgment.spans, [string for string in judgment.keep if string in text])
    return score


def score_passages(labelled: Iterable[tuple[str, list[Truth], list[str]]]) -> Score:
    score = Score()
    for text, truths, keep in labelled:
        score.add(text, anonymise(text, Policy()), truths, keep)
    return score


def score_metadata(judgments: Sequence[GeneratedJudgment]) -> str:
    right: Counter[str] = Counter()
    for truth in judgments:
        judgment = judgment_from_pages(pages_from_text(truth.text), Policy())
        for name in ("court", "section", "type", "number", "date"):
            right[name] += str(getattr(judgment, name)).lower() == str(getattr(truth, name)).lower()
        right["ECLI given"] += judgment.id.startswith("ECLI:")
    return ", ".join(f"{name} {share(count, len(judgments))}" for name, count in right.items())


def pages_a_second(judgments: Sequence[GeneratedJudgment]) -> float:
    texts = [judgment.text for judgment in judgments]
    started = time.process_time()
    for text in texts:
        judgment_from_pages(pages_from_text(text), Policy())
    return sum(map(len, texts)) / PAGE / (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("tune", "report"), default="report")
    parser.add_argument("--judgments", type=int, default=450)
    parser.add_argument("--errors", action="store_true", help="list every leak, loss and needless tag")
    options = parser.parse_args()
    if options.split == "report" and (listed := listed_names("report")):
        parser.error(f"the report split must be unseen, but the product lists {sorted(listed)}")
    judgments = [generate(seed, options.split) for seed in range(options.judgments)]
    for name, score in (
        ("real", score_real()),
        ("generated", score_generated(judgments)),
        ("hard passages", score_passages(passages(options.split, 8))),
        *((name, score_passages(written)) for name, written in passage_rounds().items()),
        ("generated, 1% of characters misread", score_generated(judgments, 0.01)),
    ):
        print(f"{name}: {score}", *(score.errors if options.errors else ()), sep="\n")
    print(f"metadata: {score_metadata(judgments)}")
    print(f"text to Judgment: {pages_a_second(judgments):.0f} pages a second of CPU time")


if __name__ == "__main__":
    main()
