"""The errors that reach a user. Each message says what is wrong and what to do, and needs no traceback."""

from collections.abc import Mapping
from typing import Any

from friendprint.words import ENGLISH, N_, _, current_language

# By the type of pydantic's error. The placeholders are the names in its context.
_RULES = {
    "missing": N_("Field required"),
    "greater_than_equal": N_("Input should be greater than or equal to {ge}"),
    "less_than_equal": N_("Input should be less than or equal to {le}"),
    "greater_than": N_("Input should be greater than {gt}"),
    "less_than": N_("Input should be less than {lt}"),
    "int_parsing": N_("Input should be a valid integer, unable to parse string as an integer"),
    "float_parsing": N_("Input should be a valid number, unable to parse string as a number"),
    "finite_number": N_("Input should be a finite number"),
    "bool_parsing": N_("Input should be a valid boolean, unable to interpret input"),
    "time_parsing": N_("Input should be in a valid time format, {error}"),
    "string_too_long": N_("String should have at most {max_length} characters"),
    "too_short": N_("Value should have at least {min_length} items after validation, not {actual_length}"),
    **dict.fromkeys(["dict_type", "model_attributes_type"], N_("Input should be a valid dictionary")),
    **dict.fromkeys(["literal_error", "enum"], N_("Input should be {expected}")),
}
# The system's words for what is wrong with a file, which `_` translates.
N_("No such file or directory")
N_("Permission denied")
N_("Is a directory")
N_("Not a directory")
N_("No space left on device")
N_("File name too long")
N_("Read-only file system")
N_("Address already in use")


class FriendprintError(Exception):
    """The base of them all."""


class UserError(FriendprintError):
    """Something that the user can put right."""


class SettingsError(UserError):
    """A setting has a wrong value, or no token is set."""


class FileError(UserError):
    """A file or a table cannot be read or written."""


class ScorerError(UserError):
    """A model cannot be loaded, trained or used on this data."""


class OverBudget(UserError):
    """An audience would cost more than is left of the month's budget. Nothing was crawled."""


class CrawlError(FriendprintError):
    """The crawl cannot start or go on: VK is down, or refuses the tokens."""


class StoreError(FriendprintError):
    """The database cannot be used."""


class StoreUnavailable(StoreError):
    """The database did not answer or could not write; trying again later may work."""


class Deadlock(StoreUnavailable):
    """PostgreSQL undid this transaction to let another go on. It can be run again at once."""


def broken_rule(error: Mapping[str, Any]) -> str:
    """Put one of pydantic's errors into words. A type that has none here keeps pydantic's."""
    context = error.get("ctx", {})
    rule = _RULES.get(error["type"])
    # Our words for too short a value are about characters, so they do not suit a list.
    if not rule or current_language() == ENGLISH or context.get("field_type", "Value") != "Value":
        return str(error["msg"]).removeprefix("Value error, ")
    # As text, since a bound is typed with a point in every language.
    values = {name: str(each).removesuffix(".0") for name, each in context.items()}
    if " or " in values.get("expected", ""):
        first, last = values["expected"].rsplit(" or ", 1)
        values["expected"] = _("{first} or {second}", first=first, second=last)
    return _(rule, **values)
