"""The Jinja environment that pages are drawn in."""

from datetime import datetime

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from friendprint import words
from friendprint.files.exports.values import in_utc
from friendprint.reports.pages.axes import ticks

PROFILE_URL = "https://vk.com/id"
VERDICTS = {
    "likely_bot": "Likely bot",
    "uncertain": "Uncertain",
    "likely_human": "Likely human",
    "unscored": "Unscored",
}


def environment(package: str) -> Environment:
    """Finds templates in the package's `templates` folder, and then among the shared ones."""
    pages = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("friendprint.reports.pages")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(
        number="{:,}".format,
        percent=percent,
        probability=probability,
        counted=words.count,
        duration=words.duration,
        sentence=words.sentence,
        utc=utc,
    )
    pages.globals.update(PROFILE_URL=PROFILE_URL, VERDICTS=VERDICTS, ticks=ticks)
    return pages


def percent(share: float) -> str:
    """A share that is neither none nor all never reads as 0% or 100%."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{share:.1%}" if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:.0%}"


def probability(value: float) -> str:
    """Rounding must not turn a score into a certainty."""
    return ">0.99" if value > 0.99 else "<0.01" if value < 0.01 else f"{value:.2f}"


def utc(moment: datetime) -> str:
    return f"{in_utc(moment):%Y-%m-%d %H:%M} UTC"
