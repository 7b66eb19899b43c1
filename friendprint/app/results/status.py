"""How a batch stands: progress, ETA, what holds it up, and the headline of its scores."""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from friendprint.app.config.secrets import token_kinds
from friendprint.app.config.settings import Settings
from friendprint.app.results.eta import Eta, Wait, eta_of, is_counted, read_wait
from friendprint.app.results.headline import AudienceResult, Headline, together
from friendprint.app.results.record import Record, record_of
from friendprint.app.results.tally import tally_of_finished, without_audiences
from friendprint.app.run.holds import Hold, audiences_among_accounts, hold_of
from friendprint.crawler.budget import forecast
from friendprint.crawler.budget.call_limit import is_mostly_read
from friendprint.crawler.budget.plan import read_capacity
from friendprint.crawler.collect.listing import NOBODY
from friendprint.crawler.vk.limits import Limits
from friendprint.errors import UserError
from friendprint.scorer.reasons import in_words
from friendprint.scorer.shares import NO_SIGN, UNCLEAR
from friendprint.store.batches import batches
from friendprint.store.batches.audiences import given_up
from friendprint.store.batches.batches import Batch, Shortfall
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import BatchState
from friendprint.store.scores import browsing
from friendprint.store.service import leases, spending
from friendprint.words import N_, N_forms, _, from_store, plural

FAILED_ROWS = N_("VK kept failing on some seeds, so the figures leave out the accounts that they stand for.")
# Codes, which `_` puts into words.
STATES = (N_("running"), N_("held"), N_("paused"), N_("cancelled"), N_("done"))
EMPTY = N_("No account came from {audience} ({why}).")
UNREAD = N_("No account came from {audience}: the audience could not be read ({why}).")
MOST_AUDIENCES_NAMED = 5


@dataclass(frozen=True, kw_only=True)
class Status(Headline):
    batch: int
    title: str
    depth: str
    state: str
    created_at: float
    counted: bool  # until then, each post, community or name stands for one account
    crawled: int
    failed: int  # accounts, names, posts and communities that a retry asks VK for again
    unread_audiences: list[str]  # hidden, missing or failed; they count as no account
    calls: int
    eta_seconds: int | None
    eta_low_seconds: int | None
    eta_high_seconds: int | None
    limit: str | None  # the one that decides the ETA
    waiting_for: str | None
    resumes_at: float | None
    vk_failure_rate: float | None = None  # while it runs: the share of all requests of the last five minutes
    record: Record | None
    hold: Hold | None = None  # of a batch that waits for consent


@dataclass
class BatchList:
    batches: list[Status]
    next: int | None  # the `before` of the next page


class NoSuchBatch(UserError):
    def __init__(self, batch_id: int) -> None:
        super().__init__(
            _("There is no batch {batch}. `friendprint status` lists the batches.", batch=batch_id)
        )


def get_batch(connection: Connection, batch_id: int) -> Batch:
    if batch := batches.get(connection, batch_id):
        return batch
    raise NoSuchBatch(batch_id)


def latest_statuses(
    connection: Connection,
    settings: Settings,
    *,
    most: int,
    states: Collection[BatchState] = tuple(BatchState),
    before: int | None = None,
) -> BatchList:
    found = browsing.newest_batches(connection, states, before=before, most=most + 1)
    return BatchList(_now(connection, settings, found[:most]), found[most - 1].id if found[most:] else None)


def current_statuses(connection: Connection, settings: Settings, batch_ids: Sequence[int]) -> list[Status]:
    return _now(connection, settings, [get_batch(connection, each) for each in batch_ids])


def _now(connection: Connection, settings: Settings, wanted: Sequence[Batch]) -> list[Status]:
    return read_statuses(
        connection, wanted, settings.limits, time.time(), own_tokens=token_kinds(connection, settings)
    )


def read_statuses(
    connection: Connection,
    wanted: Sequence[Batch],
    limits: Limits,
    now: float,
    *,
    own_tokens: Mapping[str, bool],
) -> list[Status]:
    """Read the batches' statuses. `own_tokens` stand in for those of the crawlers while none runs."""

    def at_rest(batch: Batch) -> Status:
        status = _status(connection, batch)
        if batch.state == BatchState.HELD:
            return replace(status, hold=hold_of(connection, batch, limits, own_tokens, now))
        return status

    running = {batch.id: batch for batch in wanted if batch.state == BatchState.RUNNING}
    if not running:
        return list(map(at_rest, wanted))

    in_use = leases.tokens_in_use(connection, now)
    capacity = read_capacity(connection, limits, in_use or own_tokens, now)
    queue = {batch.id: batch for batch in batches.matching(connection, queued=True, state=BatchState.RUNNING)}
    to_go = forecast.calls_to_go(connection, list((queue | running).values()))
    statuses = []
    for batch in wanted:
        if batch.id in running:
            rivals = [to_go[each] for each in queue if each != batch.id and batch.queued]
            wait = read_wait(connection, batch, now, has_crawler=bool(in_use))
            eta = eta_of(batch, forecast.with_rivals(to_go[batch.id], rivals), capacity, wait, now)
            status = _status(connection, batch, eta, wait)
            statuses.append(replace(status, vk_failure_rate=capacity.replies.failure_rate))
        else:
            statuses.append(at_rest(batch))
    return statuses


def _status(connection: Connection, batch: Batch, eta: Eta | None = None, wait: Wait | None = None) -> Status:
    eta = eta or (Eta(0, 0, 0) if batch.state == BatchState.DONE else Eta())
    wait = wait or Wait()
    to_crawl = forecast.accounts_to_crawl(connection, batch)
    summary = batch.summary
    audiences = [AudienceResult.read(vars(each)) for each in summary.audiences]
    left_out = given_up(connection, batch.id)
    counts = without_audiences(batch, left_out)
    if batch.state in (BatchState.PAUSED, BatchState.CANCELLED):  # so its summary may never catch up
        tally = tally_of_finished(connection, counts)
        summary = replace(
            summary, verdicts=dict(tally.verdicts), unscored=tally.unscored, scored=tally.scored
        )
    unscored = counts.done - summary.scored
    if summary.verdicts:  # it can be behind, and entries that it has not seen may have scores
        unscored = min(unscored, sum(summary.unscored.values()))
    unread = list(dict.fromkeys(each.name for each in left_out if each.reason != NOBODY))
    has_gaps = unread or any(each["why_nobody"] not in (None, NOBODY) for each in batch.shortfalls.values())
    return Status(
        batch=batch.id,
        title=from_store(batch.title),
        depth=batch.depth,
        state=batch.state,
        created_at=batch.created_at,
        counted=is_counted(batch),
        accounts=to_crawl + batch.crawled + counts.done + counts.failed,
        scored=summary.scored,
        rebuilt=summary.rebuilt,
        unscored=max(0, unscored) + counts.failed,
        pending=to_crawl + batch.crawled,
        crawled=batch.crawled + counts.done + counts.failed,
        failed=batch.failed,
        unread_audiences=unread,
        calls=sum(spending.of_batch(connection, batch.id).values()),
        eta_seconds=eta.seconds,
        eta_low_seconds=eta.low,
        eta_high_seconds=eta.high,
        limit=eta.limit,
        waiting_for=wait.cause,
        resumes_at=wait.until,
        record=record_of(connection, batch),
        population=batch.population,
        verdicts=summary.verdicts,
        audiences=audiences,
        **_answer(audiences, is_whole=not has_gaps and is_mostly_read(batch._replace(pending=0))),
        warnings=warnings_of(batch) + _names_of_communities(connection, batch),
    )


def _answer(audiences: Sequence[AudienceResult], *, is_whole: bool) -> dict[str, Any]:
    """Combine the audiences. A batch that was read in part is never called clean."""
    answer = together(audiences)
    return (
        answer | {"conclusion": UNCLEAR} if answer.get("conclusion") == NO_SIGN and not is_whole else answer
    )


def warnings_of(batch: Batch, *, with_empty_audiences: bool = True) -> list[str]:
    return (
        [in_words(each) for each in batch.summary.warnings]
        + _shortfall_warnings(batch, empty_audiences(batch) if with_empty_audiences else [])
        + _depth_warnings(batch)
        + ([_(FAILED_ROWS)] if batch.failed else [])
    )


def empty_audiences(batch: Batch) -> list[str]:
    """Write a sentence for each audience that yielded nobody."""
    return [
        _(
            EMPTY if each["why_nobody"] == NOBODY else UNREAD,
            audience=audience,
            why=from_store(each["why_nobody"]),
        )
        for audience, each in batch.shortfalls.items()
        if each["why_nobody"]
    ]


def _names_of_communities(connection: Connection, batch: Batch) -> list[str]:
    """Warn of names that proved to be communities, since whoever queued the batch could not be told before."""
    is_untold = batch.queued and batch.state != BatchState.HELD  # a hold says so itself
    return audiences_among_accounts(connection, batch.id, only_names=True) if is_untold else []


def _depth_warnings(batch: Batch) -> list[str]:
    if not batch.fell_back:
        return []
    return [
        _(
            "VK refuses friend lists to these tokens, so the accounts were judged by their own profiles alone. "
            "The result is much weaker: it misses old and well-kept bots. `friendprint doctor` says what to ask VK for."
        )
    ]


def _shortfall_warnings(batch: Batch, of_the_empty: list[str]) -> list[str]:
    warnings = of_the_empty + [
        _listed_in_part(audience, each, sampled=bool(batch.population))
        for audience, each in batch.shortfalls.items()
        if not each["why_nobody"]
    ]
    if (more := len(warnings) - MOST_AUDIENCES_NAMED) > 1:
        warnings[MOST_AUDIENCES_NAMED:] = [
            plural(
                "{n:,} more audience was listed in part or not at all.",
                "{n:,} more audiences were listed in part or not at all.",
                more,
            )
        ]
    return warnings


def _listed_in_part(audience: str, shortfall: Shortfall, *, sampled: bool) -> str:
    drawn = N_forms(
        "VK listed only {listed:,} of the {n:,} account drawn from {audience}, so the figures leave out the rest.",
        "VK listed only {listed:,} of the {n:,} accounts drawn from {audience}, so the figures leave out the rest.",
    )
    counted = N_forms(
        "VK listed only {listed:,} of the {n:,} account that it counted for {audience}, "
        "so the figures leave out the rest.",
        "VK listed only {listed:,} of the {n:,} accounts that it counted for {audience}, "
        "so the figures leave out the rest.",
    )
    wanted = shortfall["wanted"]
    return plural(
        *(drawn if sampled else counted), wanted, listed=wanted - shortfall["missing"], audience=audience
    )
