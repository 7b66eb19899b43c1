"""Checks what a user asks to audit, plans it, and stores a batch for each page."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace

from friendprint import words
from friendprint.app.config.settings import Settings
from friendprint.app.run.planning import planned_capacity
from friendprint.app.run.resuming import starts_over_at
from friendprint.app.run.submitting import checked, submit_request
from friendprint.crawler.audiences.followers import Followers
from friendprint.crawler.audiences.members import Community
from friendprint.crawler.budget.consent import Budget, objection_to
from friendprint.crawler.budget.forecast import calls_at_most
from friendprint.crawler.budget.plan import estimate
from friendprint.crawler.kinds import AUDIT_PAGE
from friendprint.crawler.kinds.page_samples import scope_of
from friendprint.crawler.seeds import AccountId, ScreenName, Seed, as_meant, parse_seed
from friendprint.crawler.submit import TOKEN_SHAPED, KeyReused, Request
from friendprint.errors import OverBudget, UserError
from friendprint.options import USUAL, Options
from friendprint.store.batches import audits, batches
from friendprint.store.batches.audits import Page
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import BatchState
from friendprint.store.scores import findings, results
from friendprint.words import _, count, plural

CALLS_A_PAGE, LEAST_CALLS_A_PAGE, MOST_CALLS = 1_000, 30, 10**8
MOST_PAGES = 50


@dataclass(frozen=True)
class Order:
    pages: list[str]  # as they were given
    calls: int  # for them all
    yes: bool = False  # to more than the month has left

    @property
    def calls_a_page(self) -> int:
        return self.calls // len(self.pages)

    def requests(self) -> list[Request]:
        options = Options(followers=True, most_calls=self.calls_a_page)
        return [Request(seeds=[page], kind=AUDIT_PAGE, options=options) for page in self.pages]


@dataclass(frozen=True, kw_only=True)
class AuditPlan:
    pages: int
    calls: int  # the most that it spends
    posts: int  # of each page
    seconds: int | None  # None while no token can do the work
    month_left: int
    fits_month: bool

    @property
    def sentences(self) -> list[str]:
        cost = plural(
            "Plan for {n:,} page: at most {calls}.",
            "Plan for {n:,} pages: at most {calls}.",
            self.pages,
            calls=count(self.calls, "call"),
        )
        scope = plural(
            "Each page gets {calls} for its followers or members, and the likers and commenters of its last {n} post.",
            "Each page gets {calls} for its followers or members, and the likers and commenters of its last {n} posts.",
            self.posts,
            calls=count(self.calls // self.pages, "call"),
        )
        left = plural("{n:,} call is left this month.", "{n:,} calls are left this month.", self.month_left)
        takes = [_("That takes about {time}.", time=words.duration(self.seconds))] if self.seconds else []
        return [cost, *takes, left, scope]


def order_of(texts: Iterable[str], calls: int | None = None, *, yes: bool = False) -> Order:
    pages: dict[Seed, str] = {}
    for text in filter(None, map(str.strip, texts)):
        seed = parse_seed(text)
        if not isinstance(seed, AccountId | ScreenName | Community | Followers):
            raise UserError(
                _(
                    "{text!r} is not a person or a community. Give an id, a screen name or a link to a page.",
                    text=TOKEN_SHAPED.sub("[token]", text)[:80],
                )
            )
        pages.setdefault(as_meant(seed, Options(followers=True)), text)
    if not 0 < len(pages) <= MOST_PAGES:
        raise UserError(_("An audit takes from 1 to {most} people or communities.", most=MOST_PAGES))
    least, calls = LEAST_CALLS_A_PAGE * len(pages), CALLS_A_PAGE * len(pages) if calls is None else calls
    if type(calls) is not int or not least <= calls <= MOST_CALLS:
        raise UserError(
            _(
                "The limit of calls is for all pages together, and lies between {least:,} and {most:,} here.",
                least=least,
                most=MOST_CALLS,
            )
        )
    return Order(list(pages.values()), calls, yes)


def plan_audit(connection: Connection, settings: Settings, order: Order) -> AuditPlan:
    now, calls = time.time(), calls_at_most(order.calls, Options())
    ahead = estimate(calls, planned_capacity(connection, settings, now), now)
    left = round(ahead.capacity.month_left)
    return AuditPlan(
        pages=len(order.pages),
        calls=order.calls,
        posts=scope_of(order.calls_a_page).posts,
        seconds=round(ahead.seconds) if ahead.capacity.can_make(calls) else None,
        month_left=left,
        fits_month=not objection_to(order.calls, Budget(left)),
    )


def start_audit(
    connection: Connection, settings: Settings, order: Order, *, queued: bool, key: str | None = None
) -> int:
    """Store an audit and return its number. A second order with the same `key` gets the first one's."""
    requests = order.requests()
    if key and (earlier := batches.matching(connection, request_key=key)):
        if not _is_of(connection, earlier[0].id, requests):
            raise KeyReused(_("That key was used for other pages or another limit."))
        return earlier[0].id
    plan = plan_audit(connection, settings, order)
    if objection_to(order.calls, Budget(plan.month_left, any_month=order.yes)):
        raise OverBudget(
            _(
                "Nothing was crawled: the audit may take {calls}, and the month has {left:,} left. "
                "Set a lower limit of calls, or agree to go on in later months.",
                calls=count(order.calls, "call"),
                left=plan.month_left,
            )
        )
    audit, allowed = 0, order.calls_a_page if queued and not order.yes else None
    for place, request in enumerate(requests):
        request = checked(replace(request, key=None if audit else key), settings)
        batch_id = submit_request(connection, request, settings, queued=queued, calls_allowed=allowed)
        audit = audit or batch_id
        # As it is stored, with no secret in it.
        [(_position, given)] = findings.inputs(connection, batch_id, after=-1, most=1)
        audits.add_page(connection, batch_id, audit, place, given)
    return audit


def start_page_again(connection: Connection, settings: Settings, page: Page, batch: Batch) -> int:
    """Queue a new batch with the same limit, which takes the page's place in its audit."""
    request = Request(
        seeds=[page.input], kind=AUDIT_PAGE, options=replace(batch.options, depth=USUAL, depth_given=False)
    )
    batch_id = submit_request(
        connection, request, settings, queued=True, calls_allowed=batch.options.most_calls
    )
    audits.add_page(connection, batch_id, page.audit, page.place, page.input)
    batches.change(connection, batch_id, origin_id=batch.id)
    return batch_id


def resume_audit(connection: Connection, settings: Settings, order: Order) -> int | None:
    """The audit of the same order, if one was cut short and is still fresh."""
    cancel_stale_audits(connection, settings, time.time())
    # Pages are audited in turn, so only the first is begun.
    for batch in reversed(_stopped_pages(connection)):
        page = audits.page_of(connection, batch.id)
        if page and _is_of(connection, page.audit, order.requests()):
            results.score_again(connection, batch.id)
            batches.change(connection, batch.id, waiting_for=None, resumes_at=None)
            return page.audit
    return None


def cancel_stale_audits(connection: Connection, settings: Settings, now: float) -> None:
    """Cancel the pages that a command left unfinished, once they are too old to resume."""
    for batch in _stopped_pages(connection):
        if starts_over_at(connection, batch, settings) <= now:
            batches.switch(connection, batch.id, sources=[BatchState.RUNNING], target=BatchState.CANCELLED)


def _stopped_pages(connection: Connection) -> list[Batch]:
    return batches.matching(connection, kind=AUDIT_PAGE, queued=False, state=BatchState.RUNNING)


def _is_of(connection: Connection, audit: int, requests: list[Request]) -> bool:
    stored = [batches.get(connection, page.batch_id) for page in audits.pages_of(connection, audit)]
    return [each and each.fingerprint for each in stored] == [each.fingerprint() for each in requests]
