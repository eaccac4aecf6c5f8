"""How well and how fast citations are found: `python -m benchmarks.citations`. Needs ../shared/data.

A third of the public cases was held out while the parser was written. Its errors have since been mended, so
its figure is no longer a blind one.
"""

import hashlib
import json
import re
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from benchmarks.tasks import DATA, read_rows
from benchmarks.written import citation_rounds
from titolario.ingest.citations import find_citations, link_judgment, link_law
from titolario.model.documents import Article, Law
from titolario.model.judgments import Judgment, Paragraph

Case = dict[str, Any]

_ARTICLE = re.compile(r"art\d+(?:-?(?!comma|let|num|punto|periodo)[a-z]+)?(?:\.\d+)?")


def read_cases(data: Path) -> list[Case]:
    """All but the `spans`, many of which cannot be resolved without the judgment they were cut from."""
    with (data / "laws" / "citations.jsonl").open(encoding="utf-8") as lines:
        return [case for case in map(json.loads, lines) if case["set"] != "spans"]


def score(cases: Iterable[Case]) -> tuple[float, float]:
    """Precision and recall by act and article. `manual` has incomplete lists, so it gives only recall."""
    recalled = expected = right = given = 0
    for case in cases:
        found = {_act_and_article(c.id) for c in find_citations(case["text"], case.get("context")) if c.id}
        gold = set(map(_act_and_article, case["expected"]))
        recalled, expected = recalled + len(found & gold), expected + len(gold)
        if case["set"] != "manual":
            right, given = right + len(found & gold), given + len(found)
    return right / given, recalled / expected


def _act_and_article(identifier: str) -> tuple[str, str]:
    act, _, provision = identifier.partition("~")
    article = _ARTICLE.match(provision)
    return re.sub(r"-\d\d-\d\d;", ";", act), article[0].replace("-", "") if article else ""


def _is_held_out(case: Case) -> bool:
    return int(hashlib.sha256(case["id"].encode()).hexdigest(), 16) % 3 == 0


def _report_speed(name: str, documents: int, texts: Iterable[str], seconds: float) -> None:
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    print(f"{name}: {documents} in {seconds:.1f} s of CPU, {megabytes / seconds:.1f} MB/s")


def main() -> None:
    cases = read_cases(DATA)
    groups = {
        "all cases": cases,
        "development": [case for case in cases if not _is_held_out(case)],
        "once held out": [case for case in cases if _is_held_out(case)],
        **citation_rounds(),
    }
    for name, chosen in groups.items():
        print("{} ({}): precision {:.3f}, recall {:.3f}".format(name, len(chosen), *score(chosen)))

    laws = [
        Law(
            row["id"],
            row["title"] or "",
            articles=tuple(
                Article(
                    article["number"], article["text"], article["heading"] or "", article.get("annex") or ""
                )
                for article in row["articles"]
            ),
        )
        for row in read_rows("laws/acts.jsonl.gz")
    ]
    start = time.process_time()
    for law in laws:
        link_law(law)
    seconds = time.process_time() - start
    _report_speed("acts", len(laws), (article.text for law in laws for article in law.articles), seconds)

    headnotes = read_rows("judgments/massime.jsonl.gz")
    start = time.process_time()
    for row in headnotes:
        link_judgment(Judgment(row["ecli"], paragraphs=(Paragraph(row["text"]),)))
    _report_speed(
        "headnotes", len(headnotes), (row["text"] for row in headnotes), time.process_time() - start
    )


if __name__ == "__main__":
    main()
