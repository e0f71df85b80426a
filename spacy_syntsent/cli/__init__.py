"""The `syntsent` command. Each command imports what it needs as it runs, so help is quick."""

import atexit
import codecs
import gc
import io
import os
import sys
import warnings
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import typer

from .. import __version__
from ..errors import InputError
from . import calibrate, evaluate, explain, fit, parse, report, score, topics
from .command import Command, with_groups
from .streams import GuardedStream, visible

_STAND_INS = dict(zip("−→★“”‘’…", "->*\"\"''.", strict=True))

app = typer.Typer(
    help="Sentiment analysis that you can check.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for module in (score, topics, parse, explain, report, evaluate, fit, calibrate):
    app.command(cls=Command)(with_groups(getattr(module, module.__name__.rpartition(".")[2])))


def _print_version(asked: bool) -> None:
    if asked:
        print(f"syntsent {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    _: bool = typer.Option(False, "--version", callback=_print_version, help="Show the version."),
) -> None:
    pass


def _stand_in(error: Any) -> tuple[str, int]:
    """Spell for a console that is not Unicode. A lost minus sign would change a score."""
    missing = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(char, "?") for char in missing), error.end


def main() -> None:
    warnings.formatwarning = lambda message, *args, **kwargs: f"syntsent: warning: {message}\n"
    atexit.register(gc.freeze)  # Python's last collections would take half a second
    # The libraries under numpy would each start a thread for every core, in every worker.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("syntsent", _stand_in)
        sys.stdout.reconfigure(errors="syntsent")
    try:
        with redirect_stdout(GuardedStream(sys.stdout)), redirect_stderr(GuardedStream(sys.stderr)):
            app(prog_name="syntsent")
    except (InputError, OSError) as error:
        message = str(error)
        if isinstance(error, OSError) and error.strerror:
            message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        sys.exit(visible(f"syntsent: {' '.join(message.split())}"))
