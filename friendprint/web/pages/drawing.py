"""Draws the dashboard's templates."""

import re
import time
from datetime import UTC, datetime
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup

from friendprint import words
from friendprint.app.results.rows import LABELS
from friendprint.app.run.holds import sample_advice
from friendprint.files.exports.formats import iso_time
from friendprint.reports.pages.rendering import environment, utc
from friendprint.words import N_, _

LAST_SHOWN_MOMENT = 32_503_680_000  # the year 3000; an ETA can run past the last year that Python knows
LABEL_CHOICES = {"none": N_("Not reviewed"), "any": N_("Reviewed"), **LABELS}
_OWN_PAGE = re.compile(r"(/[\w-]+)+([?#][!-~]*)?", re.ASCII)  # //host would lead to another site


def when(moment: float | datetime) -> Markup:
    """Mark up a time in UTC, which the page's script turns into the reader's."""
    if not isinstance(moment, datetime):
        moment = datetime.fromtimestamp(min(moment, LAST_SHOWN_MOMENT), UTC)
    return Markup('<time datetime="{}">{}</time>').format(iso_time(moment), utc(moment))


def time_range(low: float, high: float) -> str:
    """Word a range of seconds, in one unit where that fits both ends: "4 to 6 hours"."""
    noun, size = _unit_for(high)
    if 1 <= low < size / 2:
        low_noun, low_size = _unit_for(low)
        return _(
            "{low} to {high}", low=words.count(low / low_size, low_noun), high=words.count(high / size, noun)
        )
    first, last = max(1, round(low / size)), max(1, round(high / size))
    if first == last:
        return _("about {time}", time=words.count(last, noun))
    return _("{first:,} to {time}", first=first, time=words.count(last, noun))


def _unit_for(seconds: float) -> tuple[str, float]:
    units = (("year", words.YEAR), *words.UNITS)
    return next((unit for unit in units if seconds >= 2 * unit[1]), units[-1])


templates = environment("friendprint.web")
templates.auto_reload = False
templates.filters.update(when=when)
templates.globals.update(LANGUAGES=words.LANGUAGES)
templates.globals.update(time_range=time_range, sample_advice=sample_advice, LABEL_CHOICES=LABEL_CHOICES)


def draw(
    request: Request, template: str, *, status_code: int = 200, simulated: bool = False, **values: Any
) -> HTMLResponse:
    page = templates.get_template(template).render(
        path=request.scope["path"],
        this_page=address_of(request),
        signed_in="signed_in" in request.scope,
        follows_a_click="referer" in request.headers,
        simulated=simulated,
        now=time.time(),
        **values,
    )
    return HTMLResponse(page, status_code)


def address_of(request: Request) -> str:
    """Give the address to come back to. It is "/" after a form, whose answer cannot be asked for again."""
    query = request.scope["query_string"].decode("latin-1")
    return f"{request.scope['path']}?{query}".removesuffix("?") if request.method == "GET" else "/"


def local_address(address: str, otherwise: str) -> str:
    """Return an address that came with a request if it is a page of this site, and else `otherwise`."""
    return address if _OWN_PAGE.fullmatch(address) else otherwise


def redirect(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)
