"""The program. It takes over Ctrl-C before it loads anything that takes time."""

import os
import signal
import sys
import threading

_SECONDS_TO_TIDY = 10


def main() -> None:
    """Ctrl-C and SIGTERM unwind the command, which removes its drafts, and end it with one line."""
    received: list[int] = []

    def leave() -> None:
        os.write(2, b"Stopped.\n")
        os._exit(128 + received[0])

    deadline = threading.Timer(_SECONDS_TO_TIDY, leave)
    deadline.daemon = True

    def stop(number: int, frame: object) -> None:
        received.append(number)
        if len(received) > 1:
            leave()
        # A library may swallow the interruption, or wait for a long statement. The store survives a kill.
        sys.unraisablehook = threading.excepthook = lambda failure: None
        deadline.start()
        raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
    try:
        from titolario import cli

        cli.main()
    except BaseException as ending:
        # A library may have made another error of it. For `serve` it is the normal end.
        if received and not (isinstance(ending, SystemExit) and not ending.code):
            leave()
        raise


if __name__ == "__main__":
    main()
