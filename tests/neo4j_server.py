"""A real Neo4j from Maven Central, for the tests and the benchmarks. It needs Java 17 and Maven."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

VERSION = "5.26.30"
LIBRARIES = Path(__file__).resolve().parent.parent / ".cache" / f"neo4j-{VERSION}"
POM = f"""<project><modelVersion>4.0.0</modelVersion>
<groupId>titolario</groupId><artifactId>neo4j-for-tests</artifactId><version>1</version>
<dependencies><dependency>
<groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{VERSION}</version>
</dependency></dependencies></project>"""
OPENS = [f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in ("java.nio", "java.io", "sun.nio.ch")]


def available():
    return bool(shutil.which("java") and shutil.which("mvn"))


def fetch():
    if not (LIBRARIES / "lib").is_dir():
        LIBRARIES.mkdir(parents=True, exist_ok=True)
        (LIBRARIES / "pom.xml").write_text(POM)
        command = ["mvn", "-q", "-B", "dependency:copy-dependencies", "-DoutputDirectory=partial"]
        subprocess.run(command, cwd=LIBRARIES, check=True)
        (LIBRARIES / "partial").rename(LIBRARIES / "lib")
    return LIBRARIES / "lib"


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    def __init__(self, home, port, heap):
        self._home, self._port, self._heap = home, port, heap

    @property
    def pid(self):
        return self._process.pid

    def java(self, *arguments):
        command = ["java", f"-Xmx{self._heap}", *OPENS, "-cp", f"{fetch()}/*", *arguments]
        environment = {**os.environ, "NEO4J_HOME": str(self._home), "NEO4J_CONF": str(self._home / "conf")}
        with (self._home / "console.log").open("ab") as log:
            streams = {"stdout": log, "stderr": log, "stdin": subprocess.DEVNULL}
            self._process = subprocess.Popen(command, env=environment, cwd=self._home, **streams)
        return self._process

    def start(self):
        folders = [f"--home-dir={self._home}", f"--config-dir={self._home}/conf"]
        self.java("org.neo4j.server.CommunityEntryPoint", *folders, "--console-mode")
        deadline = time.monotonic() + 240
        while not listening(self._port):
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise self.failure()
            time.sleep(0.2)

    def stop(self, how=signal.SIGKILL):
        self._process.send_signal(how)
        self._process.wait()

    def failure(self):
        return RuntimeError(f"Neo4j did not start:\n{(self._home / 'console.log').read_text()}")


@contextmanager
def neo4j_server(home, heap="1g", page_cache="256m"):
    """Yield the address, the password and the Server of a new, empty database."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    password = secrets.token_hex(16)
    (home / "conf").mkdir(parents=True)
    settings = {
        "server.default_listen_address": "127.0.0.1",
        "server.bolt.enabled": "true",
        "server.bolt.listen_address": f"127.0.0.1:{port}",
        "server.bolt.advertised_address": f"127.0.0.1:{port}",
        "server.http.enabled": "false",
        "server.https.enabled": "false",
        "server.memory.pagecache.size": page_cache,
        "dbms.usage_report.enabled": "false",
        "db.tx_log.preallocate": "false",
    }
    (home / "conf" / "neo4j.conf").write_text("".join(f"{key}={value}\n" for key, value in settings.items()))
    server = Server(home, port, heap)
    if server.java("org.neo4j.cli.AdminTool", "dbms", "set-initial-password", password).wait():
        raise server.failure()
    try:
        server.start()
        yield f"bolt://127.0.0.1:{port}", password, server
    finally:
        server.stop()
