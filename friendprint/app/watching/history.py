"""What is known of each watched page, as figures and in words."""

import math
from dataclasses import dataclass, fields

from friendprint.app.results.headline import ONLY_YOUNG
from friendprint.app.watching.checks import ALLOWANCE_SPENT
from friendprint.crawler.audiences.followers import Followers
from friendprint.crawler.budget.forecast import calls_an_account
from friendprint.crawler.kinds.newcomers import QUIET_PAGES
from friendprint.crawler.kinds.night_check import pages_allowed
from friendprint.crawler.seeds import parse_seed
from friendprint.crawler.vk.limits import IDS_A_PAGE
from friendprint.options import Options
from friendprint.store.batches import batches, watches
from friendprint.store.batches.watches import Check, Watch
from friendprint.store.db.database import Connection
from friendprint.words import _, count, from_store, plural, sentence

CHECKS_SHOWN = 60


@dataclass(frozen=True, kw_only=True)
class CheckResult:
    started_at: float
    batch_id: int | None  # of its newcomers
    calls: int
    problem: str | None
    size: int | None
    listed: int | None  # in place of the rest, while the list is read for the first time
    came: int | None
    left: int | None
    partial: bool | None  # more may have come, in a part of the list that was not read
    judged: int | None
    bot_share: float | None
    usual_share: float | None
    wave: bool | None
    alert_id: str | None
    delivered_at: float | None

    @property
    def in_words(self) -> str:
        if self.size is None:
            return sentence(self.problem or "")
        if self.listed is not None:
            if self.partial:
                return _("The list is being read: {part:,} of {whole:,}.", part=self.listed, whole=self.size)
            return _("The list is read, and those who come from now on are newcomers.")
        change = (
            _("At least {came:,} came, and {left:,} left.")
            if self.partial
            else _("{came:,} came and {left:,} left.")
        )
        sentences = [
            change.format(came=self.came, left=self.left) if self.came or self.left else _("Nothing new.")
        ]
        if self.came and self.problem and not self.wave:
            sentences.append(_("They could not all be judged, so the next check judges them again."))
        elif self.bot_share is not None:
            share = (
                _("A wave: about {share:.0%} of the newcomers are bots, where {usual:.0%} is usual.")
                if self.wave
                else _("About {share:.0%} of the newcomers are bots, which is no wave.")
            )
            sentences.append(share.format(share=self.bot_share, usual=self.usual_share))
        elif self.judged:
            sentences.append(_(ONLY_YOUNG))
        elif self.came:
            sentences.append(_("They are too few for a share, and are judged again with the next."))
        if self.partial:
            sentences.append(_("A part of the list was not read."))
        return " ".join([*sentences, sentence(self.problem)] if self.problem else sentences)


@dataclass(frozen=True, kw_only=True)
class WatchedPage:
    page: str
    audience: str | None
    calls_a_night: int
    size: int | None
    ready: bool  # its list has been read once
    running_batch: int | None
    problem: str | None  # what its check waits for, or why the last one failed
    history: list[CheckResult]  # newest first

    @property
    def state(self) -> str:
        if self.running_batch:
            state = _("Batch {batch} waits: {cause}.") if self.problem else _("Batch {batch} is checking it.")
            return state.format(batch=self.running_batch, cause=self.problem)
        return self.history[0].in_words if self.history else _("It has not been checked yet.")


def watched_pages(connection: Connection, *, checks: int = CHECKS_SHOWN) -> list[WatchedPage]:
    return [page_of(connection, each, checks=checks) for each in watches.find(connection)]


def page_of(connection: Connection, watch: Watch, *, checks: int = CHECKS_SHOWN) -> WatchedPage:
    latest = watches.checks(connection, watch_id=watch.id, limit=checks + 1)
    finished = [check for check in latest if check.finished_at is not None][:checks]
    history = list(map(_result_of, finished))
    running = (
        batches.get(connection, latest[0].batch_id or 0) if latest and not latest[0].finished_at else None
    )
    failed = history[0].problem if finished and finished[0].problem != ALLOWANCE_SPENT else None
    return WatchedPage(
        page=watch.page,
        audience=watch.audience,
        calls_a_night=watch.calls_a_night,
        size=next((each.size for each in history if each.size is not None), watch.size),
        ready=watch.size is not None,
        running_batch=running and running.id,
        problem=from_store(running.waiting_for or "") or None if running else failed,
        history=history,
    )


def _result_of(check: Check) -> CheckResult:
    stored = {each.name: getattr(check, each.name) for each in fields(CheckResult)}
    stored["problem"] = check.problem and from_store(check.problem)
    return CheckResult(**stored)


def cost_in_words(page: WatchedPage) -> list[str]:
    """The allowance, and what the first night will take of it."""
    calls = page.calls_a_night
    allowance = plural(
        "The allowance is {n:,} call a night, which is never exceeded: at most {month:,} a month.",
        "The allowance is {n:,} calls a night, which is never exceeded: at most {month:,} a month.",
        calls,
        month=31 * calls,
    )
    usual = {"quiet": count(QUIET_PAGES, "call"), "each": calls_an_account(Options())}
    if page.size is None:
        return [allowance, _("The first night reads the list, at a call for 1,000 accounts.")]
    pages = math.ceil(page.size / IDS_A_PAGE)
    if page.ready:
        first = [
            _(
                "The first night, like any other, costs at most {quiet} if nothing is new, "
                "and about {each:.1f} for each newcomer.",
                **usual,
            )
        ]
    else:
        listed = next((each.listed for each in page.history if each.listed), 0)
        rest, a_night = pages - listed // IDS_A_PAGE + 2, pages_allowed(calls, first_reading=True)
        reading = plural(
            "The first night costs about {first}, to read the list. That is done in {n:,} night.",
            "The first night costs about {first}, to read the list. That is done in {n:,} nights.",
            math.ceil(rest / a_night),
            first=count(min(rest, a_night), "call"),
        )
        first = [
            reading,
            _(
                "Then a night costs at most {quiet} if nothing is new, and about {each:.1f} for each newcomer.",
                **usual,
            ),
        ]
    if pages > pages_allowed(calls, first_reading=False) and not isinstance(
        parse_seed(page.audience or ""), Followers
    ):
        first.append(
            _(
                "A night with changes all over this list shows only a part of its newcomers. "
                "An allowance of {calls} would reach them all.",
                calls=count(2 * pages + 20, "call"),
            )
        )
    return [allowance, *first]
