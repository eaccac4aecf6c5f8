"""A plain message where an optional library is missing."""

from importlib.util import find_spec

from titolario.errors import ModelError


def require(extra: str, purpose: str, *modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise ModelError(f'{purpose} needs {", ".join(missing)}: pip install ".[{extra}]"')
