"""`--lang`, which every command takes, and Typer's help and errors in that language."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from friendprint.app.config.settings import read_env_file
from friendprint.errors import SettingsError
from friendprint.retelling import retold
from friendprint.words import ENGLISH, LANGUAGES, N_, _, current_language, language

FLAG, VARIABLE = "--lang", "FRIENDPRINT_LANG"
if TYPE_CHECKING:
    Language = str | None
else:
    Language = Annotated[
        Literal[tuple(LANGUAGES)] | None,
        typer.Option(FLAG, help=f"The language of messages and reports. By default {VARIABLE}, or English."),
    ]
# Typer keeps these in constants of its module `rich_utils`.
TYPER_WORDS = {
    "ARGUMENTS_PANEL_TITLE": N_("Arguments"),
    "OPTIONS_PANEL_TITLE": N_("Options"),
    "COMMANDS_PANEL_TITLE": N_("Commands"),
    "ERRORS_PANEL_TITLE": N_("Error"),
    "ABORTED_TEXT": N_("Aborted."),
    "DEFAULT_STRING": N_("[default: {}]"),
    "REQUIRED_LONG_STRING": N_("[required]"),
    "RICH_HELP": N_("Try [blue]'{command_path} {help_option}'[/] for help."),
}


def chosen_language(arguments: Sequence[str]) -> str:
    """Known before the arguments are parsed, since parsing prints help and errors. It reports a wrong code too."""
    options = takewhile(lambda each: each != "--", arguments)
    parts = [part for each in options for part in each.split("=", 1)]
    flags = [value for name, value in pairwise(parts) if name == FLAG]
    code = (flags[-1] if flags else os.environ.get(VARIABLE) or _from_env_file()).lower()
    return code if code in LANGUAGES else ENGLISH


def _from_env_file() -> str:
    try:
        return read_env_file().get(VARIABLE, "")
    except OSError, SettingsError:  # the settings say so, in a command that needs them
        return ""


def commands_in(command: Any) -> Iterator[Any]:
    yield command
    for each in getattr(command, "commands", {}).values():
        yield from commands_in(each)


class Program(TyperGroup):
    def __init__(self, **keywords: Any) -> None:
        super().__init__(**keywords)
        option = copy(next(each for each in self.params if FLAG in each.opts))
        option.expose_value = False
        for command in commands_in(self):
            if command is not self:
                command.params.append(option)

    def main(self, args: Sequence[str] | None = None, *others: Any, **keywords: Any) -> Any:
        with language(chosen_language(sys.argv[1:] if args is None else args)), _translated(self):
            return super().main(args, *others, **keywords)


@contextmanager
def _translated(program: Program) -> Iterator[None]:
    """Typer has no way to choose a language, so its texts are replaced while the program runs."""
    if current_language() == ENGLISH:
        yield
        return
    from typer import rich_utils

    for command in commands_in(program):
        _translate_help(command)
    english, show_error = dict(vars(rich_utils)), rich_utils.rich_format_error

    def show_retold(error: Any) -> None:
        message = retold(error.format_message())
        error.format_message = lambda: message
        show_error(error)

    vars(rich_utils).update(
        {name: _(text) for name, text in TYPER_WORDS.items()}, rich_format_error=show_retold
    )
    try:
        yield
    finally:
        vars(rich_utils).update(english)


def _translate_help(command: Any) -> None:
    for each in (command, *command.params):
        each.help = each.help and _(each.help)
    if isinstance(command.rich_help_panel, str):
        command.rich_help_panel = _(command.rich_help_panel)
    usage, help_option = command.get_usage, command.get_help_option

    def translated_help_option(context: typer.Context) -> Any:
        if option := help_option(context):
            option.help = _("Show this message and exit.")
        return option

    command.get_usage = lambda context: usage(context).replace("Usage:", _("Usage:"), 1)
    command.get_help_option = translated_help_option
