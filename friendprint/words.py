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

UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))
YEAR = 365.25 * 86_400


def _(message: str) -> str:
    return _translations.get().gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _translations.get().ngettext(singular, plural, number)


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


def count(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if round(number) == 1 else 's'}"


def exact_duration(seconds: int) -> str:
    return " ".join(_parts(seconds)) or "0 seconds"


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
