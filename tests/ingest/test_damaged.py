import random
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from benchmarks.damage import damaged, outcome
from titolario.ingest.inputs import File
from titolario.ingest.laws import read_law

WORDS = st.lists(st.sampled_from(["pesca", "quota", "mare", "reti", "è", "attività"]), min_size=1).map(
    " ".join
)


def test_a_damaged_file_is_read_or_refused_and_never_crashes():
    outcomes = Counter(outcome(damaged(random.Random(seed))) for seed in range(300))
    assert min(outcomes["read"], outcomes["refused"]) > 30


@given(
    st.lists(WORDS, min_size=1, max_size=5),
    st.sampled_from([("a.txt", "Art. {}"), ("a.txt", "ARTICOLO {}."), ("a.md", "## **Art. {}**")]),
    st.sampled_from(["\n", "\r\n", "\r", " \n\n", "\xa0\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_no_way_of_saving_a_text_changes_its_articles(words, form, line_end, encoding):
    name, heading = form
    texts = [f"1. La {text}." for text in words]
    lines = (line for number, text in enumerate(texts, 1) for line in (heading.format(number), text))
    law = read_law(File(name, line_end.join(lines).encode(encoding)))
    assert [article.text for article in law.articles] == texts
