"""The real command line, which pauses at a chosen moment until the trial lets it go on.

Moments are counted, not timed, so a seed means the same on a busy machine. The batches are small, so that a
small corpus takes many transactions as a large one does.
"""

import os
import socket
import sys
import threading
from functools import wraps
from importlib import import_module
from importlib.abc import MetaPathFinder

from titolario.__main__ import main
from titolario.graph import connection, copying, journal

MOMENT, IMPORT = b"m", b"i"


def run() -> None:
    channel = socket.socket(fileno=int(sys.argv.pop(1)))
    os.set_inheritable(channel.fileno(), False)
    if sys.argv.pop(1) == "staged":
        journal.ONE_TRANSACTION_ROWS = copying.ONE_TRANSACTION_ROWS = 0
    journal._BATCH_ROWS = 200
    copying._DELETED_AT_ONCE = 100
    if sys.argv[1] == "ingest":
        import_module("titolario.jobs.ingesting")._TRANSACTION_ROWS = 40
    if sys.argv[1] == "restore":
        import_module("titolario.jobs.backing_up")._ROWS_AT_ONCE = 300

    def pause(kind: bytes) -> None:
        channel.sendall(kind)
        channel.recv(1)

    def pausing(function):
        @wraps(function)
        def paused(*arguments, **options):
            pause(MOMENT)
            return function(*arguments, **options)

        return paused

    class Imports(MetaPathFinder):
        def find_spec(self, *arguments):
            if threading.current_thread() is threading.main_thread():
                pause(IMPORT)

    transactions, connections = connection.Transaction, connection.Connection
    transactions._run = pausing(transactions._run)
    connections.run_alone = pausing(connections.run_alone)
    sys.meta_path.insert(0, Imports())
    main()


if __name__ == "__main__":
    run()
