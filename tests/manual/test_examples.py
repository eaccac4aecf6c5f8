"""Runs the manual's examples, in a folder where the tutorial has been followed.

`sh`, `python` and `cypher` blocks must succeed. In a `console` block, each command must print what is shown
under it, where `…` stands for anything.
"""

import os
import re
import shutil
from contextlib import ExitStack, chdir
from pathlib import Path

import pytest

from benchmarks.judgments.printing import Style, print_judgment
from tests.api.test_serve import started
from tests.contract.test_judgments import PLANTED
from tests.contract.test_judgments import blocks as invented_judgment
from tests.invented import invented_acts
from tests.manual.pages import BLOCK, KEY, PAGES, bash, blocks, read
from tests.stores import act, write_rows
from titolario import Graph

# The lines that are left out, and why.
NOT_RUN = {
    r"^make |^\. \.venv|pip install": "it installs the project; .ci/run does that",
    r"^docker ": "it needs Docker",
    r"^ray start": "it needs a cluster; tests/workers starts one",
    r"bolt://": "tests/contract/test_deployment.py runs it, on a real Neo4j",
    r"^export ": "it holds the reader's own passwords and paths",
    r"^titolario fetch": "it needs Normattiva's service; tests/fetch replays its replies",
    r"--llm |--encoder |spacy download": "it needs a large model; tests/enrich and tests/jobs run small ones",
    r":9200|^for file in index|^done$": "it needs OpenSearch",
}


def is_run(line):
    return not any(re.search(pattern, line.partition("#")[0]) for pattern in NOT_RUN)


def lines_of(script):
    return script.replace("\\\n", "").splitlines()


class Reader:
    """Somebody who follows one page, in the current folder."""

    def __init__(self, graph, services):
        self._graph, self._services = graph, services
        self._address, self._names = "", {}

    def sh(self, script):
        lines = []
        for line in filter(is_run, lines_of(script)):
            if line.partition("#")[0].strip() == "titolario serve":
                _, printed = self._services.enter_context(started(key=KEY))
                self._address = re.search(r"127\.0\.0\.1:\d+", printed)[0]
            elif line.startswith("curl"):
                if not shutil.which("curl"):
                    pytest.skip("this example needs curl")
                lines.append(line.replace("127.0.0.1:8000", self._address) + " --fail --noproxy 127.0.0.1")
            else:
                lines.append(line)
        done = bash("\n".join(lines))
        assert done.returncode == 0, script + done.stdout

    def console(self, session):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.M):
            done = bash(command)
            pattern = "".join(
                r"(?:.*\n)*" if line == "…" else re.escape(line).replace("…", ".*") + r"\n"
                for line in shown.splitlines()
            )
            printed = re.sub(r" +\n", "\n", done.stdout)
            assert re.fullmatch(pattern, printed), f"{command}\n{printed}"
            assert done.returncode == ("error: " in shown), command

    def python(self, script):
        exec(script, self._names)

    def cypher(self, statement):
        self._graph.cypher(statement)  # tests/contract checks on a fuller store that each finds something


def follow(page, graph):
    with ExitStack() as services:
        reader = Reader(graph, services)
        for language, text in BLOCK.findall(read(page)):
            if example := getattr(reader, language, None):
                example(text)


def bring_own_files(folder, graph):
    """What the pages suppose that their reader has."""
    pdf, _ = print_judgment(invented_judgment(1, PLANTED[0]), Style())
    (folder / "sentenze").mkdir()
    for name in ("sentenza.pdf", "ordinanza.pdf", "sentenze/sentenza.pdf"):
        (folder / name).write_bytes(pdf)
    (folder / "voci.csv").write_text("id,label\n1,rifiuti\n2,pesca\n")
    laws = graph.documents(kind="law")["items"]
    (folder / "known.csv").write_text(
        "id,materia\n" + "".join(f"{law['id']},{law['type']}\n" for law in laws)
    )
    (folder / "graph.toml").write_text(*blocks("deployment.md", "toml"))
    graph.cypher(
        "UNWIND $rows AS row "
        "CREATE (:Legge {codice: row.id, titolo: row.title})-[:CONTIENE]->(:Articolo {testo: row.text})",
        rows=invented_acts(["waste", "school"], 3),
    )
    to_forget = [
        act("ECLI:IT:CASS:2025:30651CIV", "Il ricorso è respinto."),
        act("urn:nir:stato:legge:2001;7", "Caccia."),
    ]
    graph.ingest(write_rows(folder / "rows.jsonl", *to_forget))


@pytest.fixture(scope="module")
def graph(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("manual")
    shutil.copytree(examples, folder / "examples")
    with chdir(folder), pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("TITOLARIO_")]:
            patch.delenv(name)
        with Graph() as graph:
            graph.ingest()  # the store stays open, so that commands need not start it
            follow("tutorial.md", graph)
            bring_own_files(folder, graph)
            yield graph


def test_the_tutorial_leaves_what_it_says(graph):
    assert graph.show("laws-1")["name"] == "Ambiente"
    assert all(Path(name).stat().st_size for name in ("leggi.csv", "leggi.backup"))


@pytest.mark.parametrize("page", [page for page in PAGES if page != "tutorial.md"])
def test_the_examples_run(graph, page):
    follow(page, graph)


@pytest.mark.parametrize("session", ["$ echo a b\na c\n", "$ echo a; echo b\na …\n", "$ false\n…\n"])
def test_untrue_output_is_noticed(session):
    with pytest.raises(AssertionError):
        Reader(None, None).console(session)


def test_each_reason_for_leaving_a_line_out_still_applies():
    lines = [line for page in PAGES for script in blocks(page, "sh") for line in lines_of(script)]
    assert [pattern for pattern in NOT_RUN if not any(re.search(pattern, line) for line in lines)] == []
