import os
from pathlib import Path

import pytest
from hypothesis import settings

from titolario.workers import processors

# Unset, ultralytics makes it 1, and commands would then round their sums unlike the tests' own process.
os.environ.setdefault("OMP_NUM_THREADS", str(processors()))
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent


def pytest_make_parametrize_id(val, argname):
    """A compressed file holds the time, and every process must give a test the same name."""
    return argname if isinstance(val, bytes) else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a server, or a module's fixtures, run in one process."""
    for item in items:
        engine = item.callspec.params.get("open_store") if hasattr(item, "callspec") else None
        folder = item.path.parent.name
        item.add_marker(
            pytest.mark.xdist_group(engine or (folder if folder in ("api", "page") else item.path.stem))
        )


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real acts and judgments, which is kept outside the project."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real data set (../shared/data) is absent")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"
