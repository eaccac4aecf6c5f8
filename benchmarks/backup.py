"""Backup and restore of an embedded store, on both engines, beside the time that it took to build.

    python -m benchmarks.backup [--laws 10000 | --store FOLDER] [--stores embedded neo4j]

The memory is the command's own: the engine's is set by its heap.
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks.measure import titolario, write_rows
from benchmarks.scale import laws
from tests.neo4j_server import neo4j_server
from titolario import Graph


def measure(name: str, command: str, file: Path, store: object, *options: str) -> None:
    with Graph(str(store)) as held:  # so that the embedded server is no child of the command
        held.ingest()
        done = titolario(command, file, "--store", store, *options)
    counts = f"{done.output['nodes']:,} nodes, {done.output['relationships']:,} relationships"
    print(
        f"{' '.join([command, *options]):18}{name:9}{done.seconds:6.1f} s {done.gigabytes * 1000:5.0f} MB  "
        f"{counts}, file of {file.stat().st_size / 1e6:.0f} MB",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laws", type=int, default=10_000)
    parser.add_argument("--store", type=Path, help="a store to use in place of invented laws")
    parser.add_argument("--stores", nargs="+", choices=["embedded", "neo4j"], default=["embedded", "neo4j"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        source, file = options.store or folder / "source", folder / "graph.backup"
        if not options.store:
            rows = write_rows(folder / "laws.jsonl", laws(options.laws))
            built = titolario("run", rows, "--kind", "law", "--store", source)
            print(f"{'run':18}{'embedded':9}{built.seconds:6.1f} s", flush=True)
        measure("embedded", "backup", file, source)
        if "embedded" in options.stores:
            measure("embedded", "restore", file, folder / "copy")
            measure("embedded", "restore", file, folder / "copy", "--replace")
        if "neo4j" in options.stores:
            with neo4j_server(folder / "neo4j", heap="1g", page_cache="1g") as (address, password, _):
                os.environ.update(NEO4J_USERNAME="neo4j", NEO4J_PASSWORD=password)
                measure("neo4j", "restore", file, address)
                measure("neo4j", "backup", file, address)
                measure("neo4j", "restore", file, address, "--replace")


if __name__ == "__main__":
    main()
