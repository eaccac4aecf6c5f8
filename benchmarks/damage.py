"""Damages the examples at random, and counts what the readers raise that is not an error of Titolario's.

`python -m benchmarks.damage [FILES]`
"""

import copy
import gzip
import io
import json
import random
import sys
import traceback
from collections import Counter
from functools import cache
from pathlib import Path

import pyarrow.parquet
from lxml import etree

from benchmarks.packing import signed, tarred, zipped
from titolario.errors import InputError
from titolario.ingest.inputs import File, find_inputs
from titolario.jobs.reading import Reader
from titolario.model.documents import Failure

_EXAMPLES = Path(__file__).parent.parent / "examples"
_WORDS = (
    *("", " ", "\n", "\r", "\0", "\ufeff", "\u2028", "²", "٣", "İ", "ß", "0", "-1", "9" * 5000, "1e999"),
    *("NaN", "((", "))", "«", "»", '"', "'", "\\", "[", "]", "{", "}", "[]", "{}", "null", *",;:#~@%"),
    *("\nArt. 1\n", "\nArt. unico\n", "\nAllegato A\n", "\n---\n", "\n## ", "&a", "*a", "<p>", "</p>"),
    *("0000-01-01", "2091-02-30", "urn:nir:", "urn:nir:::;", "/akn/it/act/", "ECLI:", "ARTICOLO ABROGATO"),
    *("&#0;", '<div class="bodyTesto">'),
)
_VALUES = (None, True, 1e300, -(10**30), [], [[]], [None], {}, {"text": []}, [{"number": {}}], *_WORDS)


@cache
def samples() -> dict[str, bytes]:
    found = {path.name: path.read_bytes() for path in sorted(_EXAMPLES.glob("*-*.*"))}
    found |= {name: (_EXAMPLES / name).read_bytes() for name in ("atti.csv", "atti.jsonl")}
    rows = [json.loads(line) for line in found["atti.jsonl"].splitlines()]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), parquet := io.BytesIO())
    act = {
        "_index.md": b"---\nid: a\n---\n[1](art-1.md)",
        "art-1.md": b"---\natto:\n  id: a\n---\n# Art. 1\nUno.",
    }
    return found | {
        "a.json": json.dumps(rows, indent=1).encode(),
        "a.parquet": parquet.getvalue(),
        "a.zip": zipped(act),
        "a.tar": tarred(act, "w"),
        "a.csv.gz": gzip.compress(found["atti.csv"], mtime=0),
        "a.txt.p7m": signed(b"Art. 1\nUno."),
    }


def damaged(chance: random.Random) -> File:
    name, data = chance.choice([*samples().items()])
    if name.endswith(".xml") and chance.random() < 0.8:  # most damage to bytes would stop at the parser
        return File(name, _damaged_tree(data, chance))
    if name == "a.json" and chance.random() < 0.8:
        columns = ("id", "text", "articles", "labels", "date", "year", "version", "number", "title", "type")
        cells = {column: chance.choice(_VALUES) for column in chance.sample(columns, 2)}
        return File(name, json.dumps(json.loads(data)[0] | cells).encode())
    for _ in range(chance.randint(1, 5)):
        start = chance.randrange(min(len(data), chance.choice((300, len(data)))) + 1)
        piece = chance.choice((chance.choice(_WORDS).encode(), chance.randbytes(1), data[start:][:80] * 2))
        data = data[:start] + piece + data[start + chance.choice((0, len(piece), len(piece), 40)) :]
    return File(name, data)


def _damaged_tree(data: bytes, chance: random.Random) -> bytes:
    root = etree.fromstring(data)
    for _ in range(chance.randint(1, 6)):
        element, other = chance.choices([*root.iter(etree.Element)], k=2)
        word = chance.choice(_WORDS).replace("\0", "")
        match chance.randrange(5):
            case 0 if element is not root:
                element.getparent().remove(element)
            case 1:
                element.append(copy.deepcopy(other))
            case 2:
                element.tag = other.tag
            case 3 if element.attrib:
                name, value = chance.choice(element.items())
                element.set(name, value[: chance.randint(0, len(value))] + word)
            case _:
                element.text = word
    return etree.tostring(root)


def outcome(file: File) -> str:
    """`read` or `refused`. Any other error is raised."""
    refused = False
    for item in find_inputs([file]):
        try:
            refused |= isinstance(item, Failure) or not Reader.of([], None, None, None).record(item)
        except InputError:
            refused = True
    return "refused" if refused else "read"


def main(files: int = 20_000) -> int:
    counts: Counter[str] = Counter()
    for seed in range(files):
        file = damaged(random.Random(seed))
        try:
            counts[outcome(file)] += 1
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
            if fault not in counts:
                print(f"seed {seed}, {file.source}: {fault}: {str(error)[:100]}")
            counts[fault] += 1
    print(dict(counts))
    return int(counts.total() > counts["read"] + counts["refused"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
