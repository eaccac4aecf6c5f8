"""The paper's size on both stores: 75,000 laws of 4 articles and 850 words on average, then 100 more.

    python -m benchmarks.scale [--laws 75000] [--stores embedded neo4j]

Each law is new text: sentences drawn from one real act, one stretch of a code or one subject of the massime,
with a tenth of the words dropped. Its first article also cites an earlier law of the set.
"""

import argparse
import datetime
import os
import random
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.measure import stages, titolario, write_rows
from benchmarks.tasks import read_rows
from tests.neo4j_server import neo4j_server
from titolario.ingest.cleaning import clean_text

WORDS = 850
ARTICLES = 4
LAWS_A_YEAR = 1000
_SENTENCE_END = re.compile(r"(?<=[a-zà-ù]{3}[.;])\s")
PROFILES = (
    "MATCH (l:Law)-[r:HAS_TOPIC|RANKED_AS]->(t) WHERE l.year < $year "
    "RETURN count(r) AS links, sum(toInteger(round(r.weight * 10000)) * r.rank * size(t.name)) AS checksum"
)


def themes() -> list[tuple[list[str], list[list[str]]]]:
    """Each theme's headings, and its sentences as words."""
    groups = defaultdict(list)
    for act in read_rows("laws/acts.jsonl.gz"):
        for position, article in enumerate(act["articles"]):
            groups[act["id"], position // 40].append((article["heading"] or act["title"], article["text"]))
    for position, article in enumerate(read_rows("laws/code-articles.jsonl.gz")):
        groups[article["code"], position // 40].append((article["heading"], article["text"]))
    for massima in read_rows("judgments/massime.jsonl.gz"):
        groups[massima["subject"]].append((massima["subject"], massima["text"]))
    found = []
    for group in groups.values():
        sentences = [s.split() for _, text in group for s in _SENTENCE_END.split(clean_text(text or ""))]
        sentences = [words for words in sentences if 5 <= len(words) <= 120]
        if len(sentences) >= 30:
            found.append(([heading[:200] for heading, _ in group if heading] or [""], sentences))
    return found


def prose(sentences: list[list[str]], wanted: float, chance: random.Random) -> str:
    """At least so many words of these sentences, each with a tenth of its words dropped."""
    words: list[str] = []
    while len(words) < wanted:
        words += [word for word in chance.choice(sentences) if chance.random() > 0.1]
    return " ".join(words)


def laws(count: int) -> Iterator[dict[str, Any]]:
    chance = random.Random(0)
    sources = themes()
    for serial in range(count):
        headings, sentences = chance.choice(sources)
        articles = []
        for number in range(1, 2 + round(chance.expovariate(1 / (ARTICLES - 1)))):
            text = prose(sentences, chance.uniform(0.2, 1.8) * (WORDS / ARTICLES - 24), chance)
            articles.append({"number": str(number), "heading": chance.choice(headings), "text": text})
        year, number = divmod(serial, LAWS_A_YEAR)
        cited_year, cited = divmod(chance.randrange(serial + 1), LAWS_A_YEAR)
        articles[0]["text"] += f" Si applica l'articolo 1 della legge n. {cited + 1} del {1948 + cited_year}."
        day = datetime.date(1948 + year, 1, 1) + datetime.timedelta(number // 3)
        title = "; ".join(chance.choices(headings, k=2))
        yield {"id": f"urn:nir:stato:legge:{day};{number + 1}", "title": title, "articles": articles}


def measure(store: object, base: Path, more: Path, last_year: int, server: int | None = None) -> None:
    def profiles() -> Any:
        return titolario("cypher", PROFILES.replace("$year", str(last_year)), "--store", store).output

    ingest = titolario("ingest", base, "--kind", "law", "--store", store, server=server)
    print(f"  ingest      {ingest.seconds:6.1f} s  {ingest.gigabytes:.1f} GB", flush=True)
    enrich = titolario("enrich", "--store", store, server=server)
    print(
        f"  enrich      {enrich.seconds:6.1f} s  {enrich.gigabytes:.1f} GB\n"
        f"              {stages(enrich.output['seconds'])}"
    )
    status = titolario("status", "--store", store).output
    print(
        "  "
        + ", ".join(f"{status[name]:,} {name}" for name in ("laws", "articles", "links", "topics", "labels"))
    )
    before = profiles()
    added = titolario("run", more, "--kind", "law", "--store", store, server=server)
    full = ingest.seconds + enrich.seconds
    report = added.output["enrich"]
    print(f"  100 more    {added.seconds:6.1f} s  {added.seconds / full:.1%} of the full run's {full:.0f} s")
    print(f"              {report['corpora']['laws']['action']} ({stages(report['seconds'])})")
    print(f"  other laws  {'unchanged' if profiles() == before else 'CHANGED'}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laws", type=int, default=75_000, help="a multiple of 1000")
    parser.add_argument("--stores", nargs="+", choices=["embedded", "neo4j"], default=["embedded", "neo4j"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        rows = list(laws(options.laws + 100))
        base, more = (
            write_rows(folder / "base.jsonl", rows[:-100]),
            write_rows(folder / "more.jsonl", rows[-100:]),
        )
        words = sum(len(article["text"].split()) for row in rows for article in row["articles"])
        print(f"{options.laws:,} laws, {words / len(rows):.0f} words a law")
        del rows
        last_year = 1948 + options.laws // LAWS_A_YEAR
        if "embedded" in options.stores:
            print("embedded")
            measure(folder / "store", base, more, last_year)
        if "neo4j" in options.stores:
            print("neo4j")
            with neo4j_server(folder / "neo4j", heap="1g", page_cache="1g") as (address, password, process):
                os.environ.update(NEO4J_USERNAME="neo4j", NEO4J_PASSWORD=password)
                measure(address, base, more, last_year, process.pid)


if __name__ == "__main__":
    main()
