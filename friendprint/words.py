"""Text for people: the one gettext layer, and numbers and times as they are said."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from pathlib import Path

LOCALES = Path(__file__).parent / "locales"
ENGLISH = gettext.NullTranslations()
_translations = ContextVar("translations", default=ENGLISH)

CONFIDENCE = 0.95  # of every interval; a placeholder, since gettext's tools take "% i" for one of their own
UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))
YEAR = 365.25 * 86_400


def _(message: str, /, **values: object) -> str:
    """Give it a whole sentence, with a named placeholder for each value."""
    text = _translations.get().gettext(message)
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translations.get().ngettext(singular, plural, number)


def plural(one: str, many: str, n: int, /, **values: object) -> str:
    """A sentence in the form that its number `{n}` calls for."""
    return ngettext(one, many, n).format(n=n, **values)


def N_forms(one: str, many: str) -> tuple[str, str]:
    """`N_` for the forms of a plural."""
    return one, many


def N_(message: str) -> str:
    """Marks a constant for translation. `_` translates it when it is shown."""
    return message


@contextmanager
def language(code: str) -> Iterator[None]:
    """Text is in this language inside the block, for this thread or task alone."""
    token = _translations.set(gettext.translation("friendprint", LOCALES, [code], fallback=True))
    try:
        yield
    finally:
        _translations.reset(token)


def current_language() -> str:
    return _translations.get().info().get("language", "en")


_COUNTED = {
    "account": N_forms("{n:,} account", "{n:,} accounts"),
    "bot": N_forms("{n:,} bot", "{n:,} bots"),
    "call": N_forms("{n:,} call", "{n:,} calls"),
    "human": N_forms("{n:,} human", "{n:,} humans"),
    "job": N_forms("{n:,} job", "{n:,} jobs"),
    "token": N_forms("{n:,} token", "{n:,} tokens"),
    "year": N_forms("{n:,} year", "{n:,} years"),
    "day": N_forms("{n:,} day", "{n:,} days"),
    "hour": N_forms("{n:,} hour", "{n:,} hours"),
    "minute": N_forms("{n:,} minute", "{n:,} minutes"),
    "second": N_forms("{n:,} second", "{n:,} seconds"),
}


def count(number: float, noun: str) -> str:
    """A figure that stands alone, or one of several in a sentence. A sentence about one number takes `plural`."""
    return plural(*_COUNTED[noun], round(number))


def short_number(number: float) -> str:
    """For the axis of a plot."""
    return _("{thousands:g}k", thousands=number / 1000) if number >= 1000 else str(int(number))


def exact_duration(seconds: int) -> str:
    return " ".join(_parts(seconds)) or count(0, "second")


def duration(seconds: float) -> str:
    """In at most two units."""
    if seconds > 3 * YEAR:
        return count(seconds / YEAR, "year")
    seconds = max(1, round(seconds))
    sizes = [size for _, size in UNITS if size <= seconds][:2]
    return " ".join(_parts(round(seconds / sizes[-1]) * sizes[-1]))


def moment(timestamp: float) -> str:
    """Local time, rounded up to the minute so that acting on it is never too early."""
    return f"{datetime.fromtimestamp(-(-timestamp // 60) * 60).astimezone():%Y-%m-%d %H:%M %Z}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:].rstrip(".") + "."


def _parts(seconds: int) -> list[str]:
    parts = []
    for noun, size in UNITS:
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(count(number, noun))
    return parts
