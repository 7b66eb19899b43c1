"""`--lang`, which every command takes, and Typer's help and errors in that language."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from friendprint.app.config.env_file import read_env_file
from friendprint.errors import SettingsError, broken_rule
from friendprint.words import ENGLISH, LANGUAGES, N_, _, current_language, escape_controls, language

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
# These errors have no class of their own in Typer, so only their English tells them apart.
USAGE_ERRORS = {
    r"Missing command\.": N_("Missing command."),
    r"No such command (?P<name>.*)\. Did you mean (?P<others>.*)\?": N_(
        "No such command {name}. Did you mean {others}?"
    ),
    r"No such command (?P<name>.*)\.": N_("No such command {name}."),
    r"Option (?P<option>.*) requires an argument\.": N_("Option {option} requires an argument."),
    r"Option (?P<option>.*) does not take a value\.": N_("Option {option} does not take a value."),
    r"Got unexpected extra argument\(s\) \((?P<arguments>.*)\)": N_(
        "Got unexpected extra argument(s) ({arguments})"
    ),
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

    def show_translated(error: Any) -> None:
        message = _in_words(error)
        error.format_message = lambda: message
        show_error(error)

    vars(rich_utils).update(
        {name: _(text) for name, text in TYPER_WORDS.items()}, rich_format_error=show_translated
    )
    try:
        yield
    finally:
        vars(rich_utils).update(english)


def _in_words(error: Any) -> str:
    from typer._click.exceptions import MissingParameter, NoSuchOption

    if isinstance(error, NoSuchOption):
        option = escape_controls(error.option_name)
        if others := ", ".join(sorted(error.possibilities or [])):
            return _("No such option: {option} (Possible options: {others})", option=option, others=others)
        return _("No such option: {option}", option=option)
    if isinstance(error, MissingParameter) and error.param:
        return _what_is_missing(error.param)
    if isinstance(error, typer.BadParameter):
        if option := str(error.param_hint or (error.param.get_error_hint() if error.param else "")):
            return _("Invalid value for {option}: {why}", option=option, why=_why_invalid(error))
        return _("Invalid value: {why}", why=_why_invalid(error))
    english: str = error.format_message()
    for pattern, message in USAGE_ERRORS.items():
        if found := re.fullmatch(pattern, english, re.DOTALL):
            return _(message, **found.groupdict())
    return english


def _what_is_missing(parameter: Any) -> str:
    name = parameter.get_error_hint()
    if parameter.param_type_name == "option":
        return _("Missing option {name}.", name=name)
    if choices := _choices_of(parameter):
        return _("Missing argument {name}. Choose from: {choices}", name=name, choices=choices)
    return _("Missing argument {name}.", name=name)


def _why_invalid(error: typer.BadParameter) -> str:
    from pydantic import ValidationError  # slow to import

    if not isinstance(error.__cause__, ValidationError):
        return error.message
    first = error.__cause__.errors()[0]
    if choices := error.param and _choices_of(error.param):
        return _("{value} is not one of {choices}.", value=repr(first["input"]), choices=choices)
    return escape_controls(broken_rule(first))


def _choices_of(parameter: Any) -> str:
    return ", ".join(repr(getattr(each, "value", each)) for each in parameter.type_descriptor.choices or [])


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
