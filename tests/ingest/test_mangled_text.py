import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import fuzzing
from benchmarks.citations import score
from benchmarks.written import citation_rounds
from titolario.model.identifiers import decision_ecli

TARGETS = fuzzing.targets()
ODD = st.sampled_from(fuzzing.ODDITIES)
NUMBER = st.integers(0, 3000).map(str) | ODD


@pytest.mark.parametrize("check", TARGETS)
def test_mutated_texts_pass_their_checks(check):
    rng = random.Random(1)
    for _ in range(200):
        check(fuzzing.mutated(TARGETS[check], rng))


@given(
    st.builds(
        "art. {}{}, comma {}, {} {} {} {}, n. {}".format,
        NUMBER,
        st.sampled_from(["", "-bis", " e ss."]) | ODD,
        NUMBER,
        st.sampled_from(["della legge", "del d.m.", "reg. UE", "c.c.; Cass.", "Cost.; T.A.R. Lazio"]),
        NUMBER,
        st.sampled_from(["febbraio", "/13/"]) | ODD,
        NUMBER,
        NUMBER,
    )
)
def test_a_citation_with_any_numbers_is_well_formed(text):
    fuzzing.check_citations(text)


@given(
    st.sampled_from(["ECLI:IT:CASS:{}:{}CIV", "urn:nir:stato:legge:{};{}", "/akn/eu/act/directive/eu/{}/{}"]),
    NUMBER,
    NUMBER,
)
def test_an_identifier_with_any_numbers_is_refused_or_survives_printing(form, year, number):
    fuzzing.check_identifier(form.format(year, number))


def test_numbers_at_the_limits_of_an_ecli():
    fuzzing.check_identifier("ECLI:IT:CASS:0000:123CIV")
    assert decision_ecli("Cassazione", 2020, "9" * 5000) is None


def test_the_written_citations_are_found():
    *mended, _unseen = citation_rounds().values()
    assert min(score([case for cases in mended for case in cases])) >= 0.97
