"""Text for people: the one gettext layer, the form in which text is stored, and numbers and times as they are said."""

import gettext
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime
from functools import cache, reduce
from io import BytesIO
from numbers import Real
from pathlib import Path
from typing import Any, Self

import orjson

LOCALES = Path(__file__).parent / "locales"
ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "ru": "Русский"}
_language = ContextVar("language", default=ENGLISH)

CONFIDENCE = 0.95  # of every interval; a placeholder, since gettext's tools take "% i" for one of their own
UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))
YEAR = 365.25 * 86_400
DAY = "%Y-%m-%d"

type Sentence = tuple[str, dict[str, Any]]  # a code and its values
CODED = '[["'  # how a stored list of sentences starts
_VERBATIM = "{text}"


def _(message: str, /, **values: object) -> str:
    """Give it a whole sentence, with a named placeholder for each value."""
    code = _language.get()
    # To gettext, an empty text means the catalogue's header.
    text = message if code == ENGLISH or not message else _Template.of(_catalogue(code).gettext(message))
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, number: int) -> str:
    if (code := _language.get()) == ENGLISH:
        return singular if number == 1 else plural
    return _Template.of(_catalogue(code).ngettext(singular, plural, number))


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
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def current_language() -> str:
    return _language.get()


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """Compiled in memory, so there is no file to build or to go stale."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with (LOCALES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source), use_fuzzy=False)
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))


def figure(value: Any, spec: str = ",") -> str:
    """`format` for a number or a date, as the language writes it."""
    if (code := _language.get()) == ENGLISH:
        return format(value, spec)
    if isinstance(value, date):
        from babel.dates import format_date

        return format(value, spec.replace(DAY, format_date(value, "short", code)))
    return format(value, spec).translate(_signs(code))


@cache
def _signs(code: str) -> dict[int, str]:
    from babel import numbers

    return str.maketrans({",": numbers.get_group_symbol(code), ".": numbers.get_decimal_symbol(code)})


class _Figure:
    def __init__(self, value: object) -> None:
        self._value = value

    def __format__(self, spec: str) -> str:
        return figure(self._value, spec)

    def __repr__(self) -> str:
        return repr(self._value)


def with_figures(values: Mapping[str, object]) -> dict[str, object]:
    """For `format`, which then writes their numbers and dates as the language does."""
    return {name: _Figure(each) if isinstance(each, Real | date) else each for name, each in values.items()}


class _Template(str):
    """A translation whose placeholders are yet to be filled."""

    @classmethod
    def of(cls, text: str) -> str:
        return cls(text) if "{" in text else text

    def format(self, /, *unnamed: object, **values: object) -> str:
        return super().format(*unnamed, **with_figures(values))

    def format_map(self, values: Any) -> str:
        return self.format(**values)


class Message(str):
    """Like the text from `_`, but it can be stored, and then read in any language."""

    source: tuple[str | Sequence[str], dict[str, object]]

    def __new__(cls, message: str | Sequence[str], /, **values: Any) -> Self:
        """The message may be the two forms of a plural, whose number is `n`."""
        if isinstance(message, str):
            text = _(message, **values)
        else:
            text = ngettext(message[0], message[1], values["n"]).format(**values)
        self = super().__new__(cls, text)
        self.source = message, values
        return self

    def __str__(self) -> Self:  # so it stays whole inside an exception
        return self

    def __reduce__(
        self,
    ) -> tuple[Any, ...]:  # or a copy would take its words for a message, and translate them
        return str, (self[:],)


def verbatim(text: str) -> Message:
    """Wrap the user's or VK's own text, so that it is neither translated nor taken for a code once stored."""
    return Message(_VERBATIM, text=text)


def edited(text: str, change: Callable[[str], str]) -> str:
    """Change a plain text, or the plain texts among a message's values."""
    if not isinstance(text, Message):
        return change(text)
    message, values = text.source
    changed = {name: edited(each, change) for name, each in values.items() if isinstance(each, str)}
    return Message(message, **values | changed)


def joined(separator: str, texts: Iterable[str]) -> str:
    """`join` that keeps messages storable. There is at least one text."""
    both = "{left}", "{right}"
    return reduce(lambda left, right: Message(separator.join(both), left=left, right=right), texts)


def to_store(text: str) -> str:
    """Code a message as a JSON list of sentences, such as [["VK error {code}",{"code":10}]].

    A message's code is its English. A value is a number, plain text, or a list of sentences.
    A constant with no values is stored as it is, so give any other plain text to `verbatim` first.
    """
    if not isinstance(text, Message):
        return text
    [(code, values)] = sentences = _sentences_of(text)
    return orjson.dumps(sentences).decode() if values else code


def _sentences_of(text: Message) -> list[Sentence]:
    message, values = text.source
    coded = {
        name: _sentences_of(each) if isinstance(each, Message) else each for name, each in values.items()
    }
    return [(message, coded) if isinstance(message, str) else (message[0], coded | {"plural": message[1]})]


def message_of(sentences: Sequence[Sentence]) -> Message:
    [(code, coded)] = sentences
    values: dict[str, Any] = {
        name: message_of(each) if isinstance(each, list) else each for name, each in coded.items()
    }
    many = values.pop("plural", None)
    return Message((code, many) if many else code, **values)


def from_store(stored: str, say: Callable[[Sequence[Sentence]], str] = message_of) -> str:
    """Put any stored text into words. The scorer's reasons have short codes, and bring their own `say`."""
    try:
        return say(orjson.loads(stored) if stored.startswith(CODED) else [(stored, {})])
    except AttributeError, LookupError, TypeError, ValueError:
        return stored  # such as the values of a later version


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


def exact_percent(share: float) -> str:
    return _("{percent:.3g}%", percent=100 * share)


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
    return figure(datetime.fromtimestamp(-(-timestamp // 60) * 60).astimezone(), f"{DAY} %H:%M %Z")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:].rstrip(".") + "."


def _parts(seconds: int) -> list[str]:
    parts = []
    for noun, size in UNITS:
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(count(number, noun))
    return parts


# All controls but tab and newline, the marks that reverse the direction of text, and undecodable bytes.
_CONTROLS = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def escape_controls(text: str) -> str:
    """In JSON's notation, so that JSON keeps its meaning."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
