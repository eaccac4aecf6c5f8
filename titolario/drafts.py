"""Writing a file or a folder whole or not at all: it is drafted beside its place, then renamed."""

import ctypes
import glob
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from titolario.errors import TitolarioError, UsageError

# Lists an exported folder's files, so that a later export can tell that it would destroy nothing else.
MANIFEST = ".titolario-export"
_DRAFT = "draft"
_LITTER = {".DS_Store", "Thumbs.db"}
_HERE, _EXCHANGE = -100, 2  # Linux's AT_FDCWD and RENAME_EXCHANGE


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` if the block ends well."""
    with _own_errors(path):
        if path.is_dir():
            raise UsageError(f"{path} is a folder: name the file to write")
        if path.exists() and not path.is_file():  # a pipe or a device, which must be fed and not replaced
            with tempfile.TemporaryDirectory() as folder:
                yield (draft := Path(folder, _DRAFT))
                with draft.open("rb") as source, path.open("wb") as sink:
                    shutil.copyfileobj(source, sink)
            return
        target = path.resolve()
        with _draft_beside(target) as draft:
            draft.touch()
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            _keep_mode(target, draft)
            draft.replace(target)


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """An empty folder to fill, which takes the place of `path`: nothing, or an earlier export."""
    with _own_errors(path):
        target = path.resolve()
        _check_replaceable(target)
        with _draft_beside(target) as draft:
            draft.mkdir()
            yield draft
            (draft / MANIFEST).write_text("\n".join(sorted(_files(draft))), encoding="utf-8")
            _check_replaceable(target)  # again, because the work may have taken minutes
            _keep_mode(target, draft)
            if not target.exists():
                draft.rename(target)
            elif not _exchange(draft, target):
                earlier = target.rename(draft.with_name("earlier"))
                try:
                    draft.rename(target)
                except OSError:
                    earlier.rename(target)
                    raise


@contextmanager
def _own_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise TitolarioError(f"cannot write {path}: {cause}") from error


@contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    """First clears the drafts of killed exports, which are those whose lock nobody holds."""
    prefix = f".{target.name[:50]}.titolario-"
    target.parent.mkdir(parents=True, exist_ok=True)
    for left in target.parent.glob(f"{glob.escape(prefix)}*/"):
        with suppress(OSError), FileLock(left / "lock", timeout=0):
            shutil.rmtree(left)
    with (
        tempfile.TemporaryDirectory(prefix=prefix, dir=target.parent, ignore_cleanup_errors=True) as folder,
        FileLock(Path(folder, "lock")),
    ):
        yield Path(folder, _DRAFT)


def _files(folder: Path) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        yield from (Path(parent, name).relative_to(folder).as_posix() for name in files + links)


def _check_replaceable(target: Path) -> None:
    if not target.exists():
        return
    if not target.is_dir():
        raise UsageError(f"{target} is a file, and this format is a folder")
    if target == Path.cwd() or target.is_mount():
        raise UsageError(f"{target} is in use and cannot be replaced: name a new folder inside it")
    manifest = target / MANIFEST
    own = {MANIFEST, *manifest.read_text("utf-8", "replace").split("\n")} if manifest.is_file() else set()
    for name in _files(target):
        if name not in own and Path(name).name not in _LITTER:
            raise UsageError(f"{target} holds {name}, which no export wrote: name a new or empty folder")


def _keep_mode(target: Path, draft: Path) -> None:
    with suppress(OSError):
        shutil.copymode(target, draft)


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, where the system can."""
    swap = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    return swap is not None and swap(_HERE, bytes(first), _HERE, bytes(second), _EXCHANGE) == 0
