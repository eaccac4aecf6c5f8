import pytest

from tests.invented import invented_acts
from titolario import Policy

SECRET = "zafferaneto"
*OTHERS, _LAST = invented_acts(["school", "fishing"], 10)
# The longer word holds the secret, and must not be taken for it.
BYSTANDER = _LAST | {"text": f"{_LAST['text']} Lo {SECRET}ne resta."}
TELLING = [
    row | {"text": row["text"] + f" Il {SECRET} riceve i rifiuti del {SECRET}." * 4}
    for row in invented_acts(["waste"], 10)
]


@pytest.fixture
def judgments(graph, load):
    load(*TELLING, *OTHERS, BYSTANDER, kind="judgment")
    graph.enrich()
    return graph


def test_a_word_that_is_hidden_later_leaves_the_topics(judgments, load):
    [topic] = [topic for topic in judgments.topics() if SECRET in " ".join(topic["keywords"]).split()]
    judgments.rename_topic(topic["id"], "Ambiente")
    load(*TELLING, kind="judgment", policy=Policy(always_hide=(SECRET,)))
    assert judgments.enrich().corpora["judgments"]["action"] == "refitted: words were erased"
    shown = str(judgments.cypher("MATCH (n) WHERE n:Topic OR n:Label RETURN n")).lower()
    assert SECRET not in shown.replace(f"{SECRET}ne", "") and "ambiente" in shown


def test_any_other_change_is_only_placed(judgments, load):
    load(TELLING[0] | {"text": f"{TELLING[0]['text']} Si aggiunge una frase."}, kind="judgment")
    assert judgments.enrich().corpora["judgments"]["action"] == "placed 1"
