"""A court's archive: ten thousand to a million paragraphs of judgments, loaded and enriched.

    python -m benchmarks.archive [--paragraphs 10000 100000 1000000] [--keep FOLDER]

Each judgment has a heading, two parties, twenty paragraphs of reasoning and a ruling. Only the reasoning is
counted, because only that is clustered. It is new text, drawn as `scale` draws a law's, from two themes.
"""

import argparse
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from faker.providers.person.it_IT import Provider as Names

from benchmarks.measure import stages, titolario, write_rows
from benchmarks.scale import prose, themes

PARAGRAPHS = 20
WORDS = 45  # at least, on average: a paragraph ends with its sentence
JUDGMENTS_A_YEAR = 10_000


def judgments(count: int) -> Iterator[dict[str, Any]]:
    chance = random.Random(0)
    sources = [sentences for _, sentences in themes()]
    for serial in range(count):
        year, number = divmod(serial, JUDGMENTS_A_YEAR)
        appellant, respondent = (
            f"{chance.choice(Names.first_names)} {chance.choice(Names.last_names)}" for _ in range(2)
        )
        main, other = chance.choices(sources, k=2)
        reasons = [
            prose(main if chance.random() < 0.75 else other, chance.uniform(0.3, 1.7) * WORDS, chance)
            for _ in range(PARAGRAPHS)
        ]
        paragraphs = [
            "LA CORTE SUPREMA DI CASSAZIONE",
            "SEZIONE TERZA CIVILE",
            f"Sentenza n. {number + 1} del 15 giugno {2015 + year}",
            f"sul ricorso proposto da {appellant}, ricorrente, contro {respondent}, controricorrente.",
            "RAGIONI DELLA DECISIONE",
            *(
                f"{position}. {text[0].upper()}{text[1:].rstrip('.;,:')}."
                for position, text in enumerate(reasons, 1)
            ),
            "P.Q.M.",
            f"La Corte rigetta il ricorso e condanna {appellant} alle spese.",
        ]
        yield {"id": f"ECLI:IT:CASS:{2015 + year}:{number + 1}CIV", "text": "\n\n".join(paragraphs)}


def measure(folder: Path, paragraphs: int) -> dict[str, float]:
    """Seconds for each thousand paragraphs, by command."""
    source, store = folder / f"{paragraphs}.jsonl", folder / str(paragraphs)
    write_rows(source, judgments(paragraphs // PARAGRAPHS))
    print(f"{paragraphs:,} paragraphs, {source.stat().st_size / 1e6:.0f} MB of text", flush=True)
    pace = {}
    for command, *arguments in (("ingest", source, "--kind", "judgment"), ("enrich",)):
        done = titolario(command, *arguments, "--store", store)
        pace[command] = 1000 * done.seconds / paragraphs
        seconds = stages(done.output["seconds"])
        print(f"  {command}  {done.seconds:7.1f} s  {done.gigabytes:4.1f} GB  ({seconds})", flush=True)
    placed = "MATCH (:Paragraph)-[r:HAS_TOPIC]->() RETURN count(r) AS n"
    [found] = titolario("cypher", placed, "--store", store).output
    size = sum(file.stat().st_size for file in store.rglob("*") if file.is_file())
    topics = done.output["corpora"]["judgments"]["topics"]
    print(f"  {found['n']:,} paragraphs in {topics} topics; the store takes {size / 1e9:.2f} GB", flush=True)
    return pace


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--paragraphs", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the inputs and the stores")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        before = None
        for paragraphs in options.paragraphs:
            pace = measure(folder, paragraphs)
            if before:
                ratios = ", ".join(f"{name} {pace[name] / before[name]:.2f}x" for name in pace)
                print(f"  against linear growth from the size before: {ratios}", flush=True)
            before = pace


if __name__ == "__main__":
    main()
