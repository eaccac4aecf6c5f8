import pytest

from benchmarks.limits import refusals
from benchmarks.oversized import CASES


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.what)
def test_a_file_past_a_limit_is_refused_for_that_cause(case, tmp_path):
    path = case.write(tmp_path)
    causes = refusals(path)
    path.unlink()
    assert case.cause in causes[-1]
