"""The program. It takes over Ctrl-C before it loads anything that takes time."""

import errno
import os
import signal
import sys
import threading
from contextlib import suppress

_SECONDS_TO_TIDY = 10
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def main() -> None:
    """Ctrl-C and SIGTERM unwind the command, which removes its drafts, and end it with one line."""
    received: list[int] = []

    def leave() -> None:
        _end("Stopped.", 128 + received[0])

    deadline = threading.Timer(_SECONDS_TO_TIDY, leave)
    deadline.daemon = True

    def stop(number: int, frame: object) -> None:
        received.append(number)
        if len(received) > 1:
            leave()
        # A library may swallow the interruption, or wait for a long statement. The store survives a kill.
        sys.unraisablehook = lambda failure: None
        threading.excepthook = lambda failure: None
        deadline.start()
        raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
    try:
        from titolario import cli

        try:
            cli.main()
        finally:
            with suppress(BrokenPipeError):
                sys.stdout.flush()
    except BaseException as ending:
        # A library may have made another error of it. For `serve` it is the normal end.
        if received and not (isinstance(ending, SystemExit) and not ending.code):
            leave()
        if isinstance(ending, OSError) and ending.errno in _NO_ROOM:
            _end(f"error: cannot write {ending.filename or 'the output'}: {ending.strerror}", 1)
        raise


def _end(message: str, code: int) -> None:
    """At once: the interpreter's own exit would wait for threads, and try a failed write again."""
    with suppress(OSError):
        os.write(2, f"{message}\n".encode(errors="backslashreplace"))
    os._exit(code)


if __name__ == "__main__":
    main()
