"""The Jinja environment that pages are drawn in."""

import math
from datetime import datetime

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from friendprint import words
from friendprint.app.results.rows import LABELS
from friendprint.files.exports.formats import in_utc
from friendprint.files.result_row import PROFILE_URL
from friendprint.words import N_, _

MOST_STEPS = 5  # on the axis of a plot
VERDICTS = {  # a terminal shows the keys
    N_("likely_bot"): N_("Likely bot"),
    N_("uncertain"): N_("Uncertain"),
    N_("likely_human"): N_("Likely human"),
    N_("unscored"): N_("Unscored"),
}


def environment(package: str) -> Environment:
    """Make an environment that finds templates in the package's `templates` folder, and then among the shared ones."""
    pages = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("friendprint.reports.pages")]),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.install_gettext_callables(_markup, words.ngettext)  # type: ignore[attr-defined]
    pages.filters.update(
        translated=_,  # for a code or a marked constant; unlike `_` in a template, it is escaped
        short=words.short_number,
        number=words.figure,
        percent=percent,
        probability=probability,
        counted=words.count,
        duration=words.duration,
        sentence=words.sentence,
        utc=utc,
    )
    pages.globals.update(PROFILE_URL=PROFILE_URL, VERDICTS=VERDICTS, LABELS=LABELS, ticks=ticks)
    pages.globals.update(CONFIDENCE=words.CONFIDENCE, language=words.current_language, plural=_plural_markup)
    return pages


def _markup(message: str, /, **values: object) -> Markup:
    """Translate a template's message. It may hold tags, while the values in it stay text."""
    return Markup(_(message)).format(**words.with_figures(values)) if values else Markup(_(message))


def _plural_markup(one: str, many: str, n: int, /, **values: object) -> Markup:
    return Markup(words.ngettext(one, many, n)).format(**words.with_figures(values | {"n": n}))


def ticks(highest: float, smallest_step: float) -> list[float]:
    """List round values from zero up to the first that reaches `highest`."""
    rough = max(highest / MOST_STEPS, smallest_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [step * index for index in range(max(1, math.ceil(highest / step)) + 1)]


def percent(share: float) -> str:
    """Format a share. One that is neither none nor all never reads as 0% or 100%."""
    if 0 < share < 0.001:
        return f"<{words.figure(0.001, '.1%')}"
    if 0.999 < share < 1:
        return f">{words.figure(0.999, '.1%')}"
    return words.figure(share, ".1%" if 0 < share < 0.01 or 0.99 < share < 1 else ".0%")


def probability(value: float) -> str:
    """Format a probability, so that rounding never makes it a certainty."""
    sign = ">" if value > 0.99 else "<" if value < 0.01 else ""
    return sign + words.figure(min(max(value, 0.01), 0.99), ".2f")


def utc(moment: datetime) -> str:
    return words.figure(in_utc(moment), f"{words.DAY} %H:%M UTC")
