"""Java's class-data archive, which takes a third off the start of the embedded server.

The engine's runtime comes without one, so the first server of an installation that runs a job makes it, in
the user's cache folder. It holds nothing of any store, and a server starts without it all the same.
"""

import os
import subprocess
import threading
import zlib
from contextlib import suppress
from pathlib import Path

import arcadedb_embedded
import jpype
from filelock import FileLock
from platformdirs import user_cache_path

from titolario.errors import TitolarioError

_LOOK_UP_SECONDS = 2  # a server that lasts longer has a job, beside which the archive can be made
_INSTALLATIONS_KEPT = 3
_MUST_MATCH = ("--add-", "--enable-", "-XX:+Use")


class ClassArchive:
    def __init__(self, loaded: Path) -> None:
        """`loaded` is where Java may list the classes that it loads."""
        homes = [Path(library.__path__[0]) for library in (arcadedb_embedded, jpype)]
        installation = zlib.crc32(
            repr([(home, (home / "__init__.py").stat().st_mtime) for home in homes]).encode()
        )
        self._file = user_cache_path("titolario") / f"classes-{installation:08x}.jsa"
        self._loaded = loaded
        self._maker = threading.Timer(_LOOK_UP_SECONDS, self._make)
        self._is_there = os.access(self._file, os.R_OK)

    def java_option(self) -> str:
        return (
            f"-XX:SharedArchiveFile={self._file}"
            if self._is_there
            else f"-XX:DumpLoadedClassList={self._loaded}"
        )

    def __enter__(self) -> None:
        if not self._is_there:
            self._maker.start()

    def __exit__(self, *error: object) -> None:
        if not self._is_there:
            self._maker.cancel()
            self._maker.join()
            self._loaded.unlink(missing_ok=True)

    def _make(self) -> None:
        from titolario.drafts import whole_file

        running = jpype.JClass("java.lang.management.ManagementFactory").getRuntimeMXBean()
        java = [f"{running.getSystemProperties()['java.home']}/bin/java", "-cp", str(running.getClassPath())]
        java += [option for option in map(str, running.getInputArguments()) if option.startswith(_MUST_MATCH)]
        with (
            suppress(OSError, TitolarioError, subprocess.SubprocessError),
            FileLock(self._file.with_name("classes.lock"), timeout=0),
            whole_file(self._file) as draft,
        ):
            listed = draft.with_name("classes")
            listed.write_bytes(self._loaded.read_bytes().rpartition(b"\n")[0])  # Java is still writing it
            java += ["-Xshare:dump", f"-XX:SharedClassListFile={listed}", f"-XX:SharedArchiveFile={draft}"]
            subprocess.run(java, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=120)
            draft.chmod(0o600)
            by_age = sorted(self._file.parent.glob("classes-*.jsa"), key=lambda file: -file.stat().st_mtime)
            for old in by_age[_INSTALLATIONS_KEPT - 1 :]:
                old.unlink()
