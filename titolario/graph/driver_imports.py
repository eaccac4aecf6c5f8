"""Sparing a command the libraries that the driver loads only to accept their values as parameters."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

_DRIVERS_LIST = "neo4j._optional_deps"


def without_data_frames() -> None:
    """The driver will take pandas and pyarrow to be absent, which halves the time of a look-up.

    Only for a process that is Titolario's own: a user's program may pass their values.
    """
    sys.modules.setdefault(_DRIVERS_LIST, _OnlyNumpy(_DRIVERS_LIST))


class _OnlyNumpy(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module("numpy") if name == "np" else None
