"""A running `titolario serve`, and a client that times its replies."""

import http.client
import json
import os
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

KEY = secrets.token_hex(16)


class Client:
    def __init__(self, port: int) -> None:
        self.port = port

    def timed(self, address: str, body: object = None, cached: bool = False) -> tuple[float, int, bytes]:
        """Milliseconds, the status and the reply."""
        is_file = isinstance(body, bytes)
        kind = "application/octet-stream" if is_file else "application/json"
        headers = {"Authorization": f"Bearer {KEY}", "Content-Type": kind}
        headers |= {} if cached else {"Cache-Control": "no-cache"}
        start = time.perf_counter()
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            method, content = (
                ("GET", None) if body is None else ("POST", body if is_file else json.dumps(body))
            )
            connection.request(method, f"/api/v1/{address}", content, headers)
            reply = connection.getresponse()
            data = reply.read()
        return 1000 * (time.perf_counter() - start), reply.status, data

    def json(self, address: str, body: object = None) -> Any:
        _, status, data = self.timed(address, body)
        if status >= 300:
            raise RuntimeError(f"{address}: {data!r}")
        return json.loads(data)


@contextmanager
def served(store: str) -> Iterator[Client]:
    command = [sys.executable, "-m", "titolario", "serve", "--port", "0", "--store", store]
    environment = os.environ | {"TITOLARIO_API_KEY": KEY}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield Client(urlsplit(process.stdout.readline()).port)
        finally:
            process.terminate()


def at(path: str, **parameters: object) -> str:
    return f"{quote(path)}?{urlencode(parameters)}"
