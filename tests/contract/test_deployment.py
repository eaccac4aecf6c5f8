import re

import pytest

from tests.manual.pages import PAGES, bash, blocks
from tests.stores import wipe

ADDRESS = "bolt://localhost:7687"


def commands_for_a_server(page):
    return "\n".join(line for script in blocks(page, "sh") for line in script.splitlines() if ADDRESS in line)


@pytest.mark.parametrize("open_store", ["neo4j"], indirect=True)
@pytest.mark.parametrize("page", list(filter(commands_for_a_server, PAGES)))
def test_the_manuals_commands_for_a_server_run(graph, page, examples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(examples)
    script = commands_for_a_server(page)
    graph.ingest(examples / "atti.csv")
    for name in re.findall(r"\w+\.backup", script):
        graph.backup(name)
    wipe(graph)
    done = bash(script.replace(ADDRESS, graph.location))
    assert done.returncode == 0, done.stdout
    assert graph.status()["laws"] == (18 if "run examples" in script else 2)
