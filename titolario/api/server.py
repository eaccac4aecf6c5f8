"""Running the service."""

import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from titolario.api.app import create_app
from titolario.api.guard import is_loopback
from titolario.api.settings import Settings
from titolario.errors import TitolarioError
from titolario.interface import Graph

_SECONDS_TO_STOP = 5


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0].lower()
        raise TitolarioError(f"cannot listen on {host}, port {port}: {cause}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_exposed(listener: socket.socket) -> bool:
    return not is_loopback(listener.getsockname()[0])


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def server(app: FastAPI) -> uvicorn.Server:
    # No access log: an address holds what people search for.
    config = uvicorn.Config(
        app,
        access_log=False,
        log_level="warning",
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_STOP,
    )
    return uvicorn.Server(config)


def run(graph: Graph, settings: Settings, listener: socket.socket, announce: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    service = server(create_app(graph, settings))
    stopping = threading.Event()
    warming = threading.Thread(target=_warm, args=(graph, stopping), daemon=True)
    warming.start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the store is closed on the way out
    with suppress(KeyboardInterrupt):
        announce()
        service.run([listener])
    stopping.set()
    warming.join(_SECONDS_TO_STOP)  # the driver must not be closed under a thread that is reading


def _warm(graph: Graph, stopping: threading.Event) -> None:
    """Spare the first visitor the loading."""
    for look in (lambda: graph.search("legge"), lambda: graph.map("laws"), graph.documents, graph.labels):
        if stopping.is_set():
            return
        with suppress(Exception):  # whoever asks the same will be told
            look()
