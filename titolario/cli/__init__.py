"""The command line: each command parses, calls the Python interface and prints."""

import atexit
import gc
import io
import sys

import typer

from titolario.cli import backup, curate, evaluate, export, fetch, files, jobs, looks, search, serve
from titolario.cli.output import warn
from titolario.errors import TitolarioError, UsageError
from titolario.graph.driver_imports import without_data_frames

_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # with the usual 700, collecting takes a fifth of a short command

app = typer.Typer(
    help="Italian laws and judgments as a graph to explore by subject.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # they print local variables, which can hold a judgment's text
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (jobs, fetch, looks, search, serve, curate, export, backup, evaluate, files):
    app.add_typer(commands.app)


def main() -> None:
    without_data_frames()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Spares the interpreter a last walk through every library. Torch's would then report leaks at length.
    atexit.register(lambda: None if "torch" in sys.modules else gc.freeze())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app()
    except TitolarioError as error:
        warn(f"error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
