"""The process that owns an embedded store's files: `python -m titolario.graph.embedded_server FOLDER`.

Each command holds a lease, which is an open loopback socket. The server stops when the last lease ends,
so it outlives the command that started it and never outlives them all, however they die.
"""

import hmac
import os
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from filelock import FileLock

from titolario.graph.embedded import DATABASE, DROP, FUNCTIONS, LOOPBACK, OPTIMISE_VARIABLE, StoreFolder

_JVM_OPTIONS = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    # On two cores the optimising compiler costs a command more than it saves. A service lives to gain by it.
    f"-XX:TieredStopAtLevel={4 if os.environ.get(OPTIMISE_VARIABLE) == '1' else 1}",
    # The engine's production mode hides why a query failed, so its two safeguards are set here instead.
    "-Darcadedb.opencypher.loadCsv.allowFileUrls=false",
    "-Darcadedb.txWalFlush=1",
    # Past these, 16 MB by default, the engine stops reading and the client waits for ever.
    f"-Darcadedb.bolt.maxMessageSize={1 << 30}",
    f"-Darcadedb.bolt.packstream.maxValueLength={1 << 30}",
    f"-Darcadedb.bolt.packstream.maxElements={1 << 24}",
]


class Server:
    def __init__(self, folder: StoreFolder, memory: str) -> None:
        self._folder = folder
        self._memory = memory
        self._password = folder.password()
        self._listener = socket.create_server((LOOPBACK, 0))
        self._changed = threading.Condition()
        self._dropping = threading.Lock()  # a killed restore's request may still be under way
        self._ready = threading.Event()
        self._leases = 0
        self._awaits_starter = True
        self._stopping = False
        self._bolt_port = 0
        self._database: Any = None

    def run(self) -> NoReturn:
        self._folder.lease_port.write_text(str(self._listener.getsockname()[1]))
        print("listening", flush=True)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        threading.Thread(target=self._accept, daemon=True).start()
        threading.Thread(target=self._watch_starter, daemon=True).start()
        sys.modules["numpy"] = None  # type: ignore[assignment]  # the Java bridge loads it if it can, for nothing
        from titolario.graph.class_archive import ClassArchive

        archive = ClassArchive(self._folder.path / "classes.txt")
        engine = self._start_engine(archive.java_option())
        self._ready.set()
        with archive, self._changed:
            self._changed.wait_for(lambda: not (self._leases or self._awaits_starter))
            self._stopping = True
        engine.stop()
        os._exit(0)  # the files are closed; the JVM's own teardown would only keep the last command waiting

    def _start_engine(self, *options: str) -> Any:
        from arcadedb_embedded.server import ArcadeDBServer

        with socket.create_server((LOOPBACK, 0)) as bolt, socket.create_server((LOOPBACK, 0)) as http:
            self._bolt_port, http_port = bolt.getsockname()[1], http.getsockname()[1]
        engine = ArcadeDBServer(
            str(self._folder.path),
            self._password,
            {
                "host": LOOPBACK,
                "mode": "test",
                "http_port": http_port,
                "bolt_port": self._bolt_port,
                "server_plugins": "Bolt:com.arcadedb.bolt.BoltProtocolPlugin",
                "serverMetrics": False,
                "server_saltIterations": 1,  # the password is 256 random bits: stretching adds only delay
            },
            {"heap_size": self._memory, "jvm_args": [*_JVM_OPTIONS, *options]},
        )
        engine.start()
        self._database = engine.create_database(DATABASE).get_java_database()
        _offer_time_limits(self._database)
        return engine

    def _watch_starter(self) -> None:
        os.read(sys.stdin.fileno(), 1)
        with self._changed:
            self._awaits_starter = False
            self._changed.notify_all()

    def _accept(self) -> None:
        while True:
            threading.Thread(target=self._lease, args=(self._listener.accept()[0],), daemon=True).start()

    def _lease(self, client: socket.socket) -> None:
        with client:
            secret = self._password.encode()
            if not hmac.compare_digest(client.recv(len(secret), socket.MSG_WAITALL), secret):
                return
            with self._changed:
                if self._stopping:
                    return
                self._leases += 1
                self._awaits_starter = False
            self._ready.wait()
            try:
                client.sendall(f"{self._bolt_port}\n".encode())
                while request := client.recv(1):
                    if request == DROP:
                        with self._dropping:
                            _drop_data(self._database)
                    client.sendall(f"{self._database.getStats().get('writeTx')}\n".encode())
            except Exception as error:  # the command has died or will be told: its lease ends like any other
                _log(error)
                with suppress(OSError):
                    client.shutdown(socket.SHUT_RDWR)
            with self._changed:
                self._leases -= 1
                last = self._stopping = self._leases == 0
                self._changed.notify_all()
            if last:
                threading.Event().wait()  # the last command returns only once the files are closed


def _drop_data(database: Any) -> None:
    """Removes the files. Deleting nodes takes quadratic time, because each is sought among its hub's."""
    schema = database.getSchema()
    types = sorted(schema.getTypes(), key=lambda kind: not kind.getSubTypes().isEmpty())
    for kind in types:  # that of a set of labels goes before those of its labels
        if kind.getSubTypes().isEmpty() and not kind.instanceOf("Titolario"):
            schema.dropType(kind.getName())


def _log(error: Exception) -> None:
    with suppress(OSError):
        print(f"{type(error).__name__}: {error}", file=sys.stderr, flush=True)


def _offer_time_limits(database: Any) -> None:
    """The engine ignores the driver's time-out, but has one for each thread, and a thread a connection."""
    from jpype import JClass, JLong

    limit = JClass("com.arcadedb.query.sql.executor.CommandTimeoutOverride").class_
    library = JClass("com.arcadedb.function.java.JavaMethodFunctionLibraryDefinition")
    database.getSchema().registerFunctionLibrary(library(FUNCTIONS, limit.getMethod("set", JLong.class_)))


if __name__ == "__main__":
    store_folder = StoreFolder(Path(sys.argv[1]))
    with FileLock(store_folder.server_lock):
        try:
            Server(store_folder, sys.argv[2]).run()
        except Exception as error:
            _log(error)
            os._exit(1)
