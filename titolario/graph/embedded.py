"""Reaching the server of an embedded store, and starting it when nobody has."""

import secrets
import selectors
import shutil
import socket
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from titolario.errors import StoreError
from titolario.processes import child_python

LOOPBACK = "127.0.0.1"
DATABASE = "titolario"
USER = "root"
OPTIMISE_VARIABLE = "TITOLARIO_STORE_OPTIMISE"
FUNCTIONS = "time_limit"  # `time_limit.set(milliseconds)` binds a connection's later statements
COMMITS, DROP = b"?", b"x"  # what the holder of a lease can ask
_FULL_DISK_BYTES = 1 << 20


@dataclass(frozen=True)
class StoreFolder:
    """The engine's own folder, inside the one that the user names."""

    path: Path

    @property
    def server_lock(self) -> Path:
        return self.path / "server.lock"

    @property
    def writer_lock(self) -> Path:
        return self.path / "writer.lock"

    @property
    def lease_port(self) -> Path:
        return self.path / "server.port"

    @property
    def log(self) -> Path:
        return self.path / "server.log"

    def starting(self) -> FileLock:
        return FileLock(self.path / "start.lock")

    def trouble(self) -> str | None:
        with suppress(OSError):
            if shutil.disk_usage(self.path).free < _FULL_DISK_BYTES:
                return f"the disk of the store in {self.path.parent} is full: make room, then try again"
        return None

    def password(self) -> str:
        file = self.path / "password"
        if not file.exists():
            draft = file.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_hex(32))
            draft.replace(file)
        return file.read_text()


class Lease:
    """A claim on a folder's server, which stays up until every claim has ended. A dead one is replaced."""

    def __init__(self, folder: StoreFolder, memory: str) -> None:
        self.folder = folder
        self._memory = memory
        self._process: subprocess.Popen[bytes] | None = None
        self._asking = threading.RLock()
        self._address = ""
        self._is_released = False
        self._socket = self._connect()

    def bolt_address(self) -> str:
        """Wait until the server is ready."""
        with self._asking:
            if self._is_released:  # a thread that is still at work must not start another server
                raise StoreError(f"the store in {self.folder.path} has been closed")
            if self._address and self._is_cut():
                self._renew()
            while not self._address:
                if port := self._reply():
                    self._address = f"bolt://{LOOPBACK}:{port}"
                elif self._process is not None:
                    raise self._failure()
                else:  # somebody else's server was stopping as we arrived
                    time.sleep(0.05)
                    self._renew()
            return self._address

    def ask(self, request: bytes) -> str:
        """The answer differs after every transaction that wrote, and from one server to the next."""
        with self._asking:
            address = self.bolt_address()
            if count := self._reply(request):
                return f"{address} {count}"
        raise StoreError(self.folder.trouble() or f"the store has stopped or failed (see {self.folder.log})")

    def release(self) -> None:
        self._is_released = True
        with self._socket, suppress(OSError):
            self._socket.shutdown(socket.SHUT_WR)
            if self._process and self._process.stdin:
                self._process.stdin.close()
            while self._socket.recv(64):
                pass

    def _reply(self, question: bytes = b"") -> str:
        """Empty if the server has gone."""
        with suppress(OSError), self._socket.makefile() as reply:
            if question:
                self._socket.sendall(question)
            return reply.readline().strip()
        return ""

    def _is_cut(self) -> bool:
        """The server says nothing unasked, so anything to read is the end."""
        with selectors.DefaultSelector() as selector:
            selector.register(self._socket, selectors.EVENT_READ)
            return bool(selector.select(0))

    def _renew(self) -> None:
        self._process = None
        old, self._socket, self._address = self._socket, self._connect(), ""
        old.close()

    def _connect(self) -> socket.socket:
        with self.folder.starting():
            self.password = self.folder.password()
            while True:
                if not self._running():
                    self._start()
                try:
                    lease = socket.create_connection((LOOPBACK, int(self.folder.lease_port.read_text())))
                    lease.sendall(self.password.encode())
                except (ConnectionError, FileNotFoundError, ValueError):
                    if self._process is not None:
                        raise self._failure() from None
                    time.sleep(0.05)
                else:
                    return lease

    def _running(self) -> bool:
        try:
            with FileLock(self.folder.server_lock, timeout=0):
                return False
        except Timeout:
            return True

    def _start(self) -> None:
        self.folder.lease_port.unlink(missing_ok=True)
        with self.folder.log.open("wb") as log:
            self._process = child_python(
                "titolario.graph.embedded_server",
                str(self.folder.path),
                self._memory,
                cwd=self.folder.path,  # the engine writes its logs where it runs
                stdin=subprocess.PIPE,  # its end tells the server that we died before we took a lease
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,  # Ctrl-C on one command must not stop another's server
            )
        assert self._process.stdout is not None
        with self._process.stdout as announcement:
            if not announcement.readline():
                raise self._failure()

    def _failure(self) -> StoreError:
        assert self._process
        is_killed, self._process = self._process.wait() < 0, None  # so that the next call tries again
        lines = self.folder.log.read_text(errors="replace").strip().splitlines()
        cause = lines[-1] if lines and not is_killed else "it was killed, perhaps for lack of memory"
        where = f"the store in {self.folder.path}"
        return StoreError(self.folder.trouble() or f"{where} did not start: {cause} (see {self.folder.log})")
