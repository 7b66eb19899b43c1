"""The `friendprint` program: its commands, and how errors reach the user."""

import gc
import io
import os
import sys
from typing import Annotated, Any

import typer

from friendprint.cli import batches, labels, sandbox, scans, service, tokens, watch
from friendprint.cli.language import Language, Program, chosen_language
from friendprint.cli.options import SEED_COMMAND
from friendprint.cli.research import commands as research
from friendprint.errors import FriendprintError
from friendprint.words import _, escape_controls, language

# Rich's tracebacks can print local variables, and so tokens.
app = typer.Typer(cls=Program, no_args_is_help=True, pretty_exceptions_enable=False)

PANELS: dict[str, list[Any]] = {
    "Scan": [sandbox.demo, tokens.login, scans.scan, scans.audit, scans.plan, scans.explain],
    "Batches": [
        batches.submit,
        batches.status,
        batches.export,
        batches.diff,
        batches.approve,
        batches.pause,
        batches.resume,
        batches.cancel,
        batches.retry,
    ],
    "Service": [service.up, service.serve, service.crawl, service.worker, service.rescore, service.migrate],
    "Research": [research.score, research.train, research.evaluate],
    "Care": [
        service.doctor,
        service.forget,
        service.backup,
        service.restore,
        sandbox.sandbox,
    ],
}
for panel, commands in PANELS.items():
    for command in commands:
        settings = SEED_COMMAND if "seeds" in command.__annotations__ else None
        app.command(rich_help_panel=panel, context_settings=settings)(command)
app.add_typer(watch.watch_app, name="watch", rich_help_panel="Service")
app.add_typer(labels.labels_app, name="labels", rich_help_panel="Research")
app.add_typer(research.data_app, name="data", rich_help_panel="Research")
app.add_typer(tokens.tokens_app, name="tokens", rich_help_panel="Care")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"friendprint {version('friendprint')}")
        raise typer.Exit


@app.callback()
def friendprint(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
    lang: Language = None,
) -> None:
    """Tell how likely a VK account is a bot from its friend list."""


def _error_line(error: Exception) -> str:
    if not isinstance(error, OSError):
        return _("Error: {error}", error=error)
    cause = f"{error.filename}: {_(str(error.strerror))}" if error.filename else error
    return _("Error: {error}.", error=cause)


def _use_utf8_output() -> None:
    """Write UTF-8 to pipes and files, where Windows would use a code page that lacks most characters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def main() -> None:
    _use_utf8_output()
    # Imports and VK's replies make tens of thousands of objects, none of them garbage.
    gc.set_threshold(100_000)
    # Our matrices are small. More threads only spin while they wait, on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app(prog_name="friendprint")
    except (FriendprintError, OSError) as error:
        with language(chosen_language(sys.argv[1:])):
            sys.exit(escape_controls(_error_line(error)))
    finally:
        gc.freeze()  # or the exit spends a tenth of a second searching them
