"""Approves, pauses, resumes, cancels, retries and rescores batches."""

import time
from dataclasses import replace
from typing import Any, Literal

from friendprint.app.audits.starting import start_page_again
from friendprint.app.config.secrets import token_kinds
from friendprint.app.config.settings import Settings
from friendprint.app.results.status import get_batch
from friendprint.app.run.holds import can_sample, sample_advice
from friendprint.app.run.planning import estimate_seeds
from friendprint.app.run.resuming import renew_freshness, resume_idle
from friendprint.app.scoring.summing_up import counts_of
from friendprint.crawler.budget import consent, forecast
from friendprint.crawler.budget.call_limit import can_be_topped_up
from friendprint.crawler.collect.sizing import size_samples
from friendprint.crawler.vk.limits import month_of
from friendprint.errors import UserError
from friendprint.options import Options
from friendprint.store.batches import audits, batches, records, seed_entries, work
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import BatchState, Stage
from friendprint.store.scores import results
from friendprint.store.service import jobs
from friendprint.words import N_, _, count


def copy_to_score(connection: Connection, batch: Batch, **columns: Any) -> int:
    """Copy a batch, so that its accounts are scored anew from the latest that is stored of them."""
    now = time.time()
    fresh_after = batch.fresh_after + now - batch.created_at
    copy_id = records.copy(connection, batch, created_at=now, fresh_after=fresh_after, **columns)
    records.take_later_findings(connection, copy_id, batch.depth)
    results.score_again(connection, copy_id)
    return copy_id


def latest_copy(connection: Connection, batch: Batch) -> Batch | None:
    copies = batches.matching(connection, origin_id=batch.id)
    return next((each for each in copies if each.state != BatchState.CANCELLED), None)


Action = Literal["pause", "resume", "cancel", "retry", "rescore"]

_TARGETS = {"pause": BatchState.PAUSED, "resume": BatchState.RUNNING, "cancel": BatchState.CANCELLED}
_REFUSALS = {
    "pause": N_("Batch {batch} is {state}, so there is nothing to pause."),
    "resume": N_("Batch {batch} is {state}, so there is nothing to resume."),
    "cancel": N_("Batch {batch} is {state}, so there is nothing to cancel."),
}


class WrongState(UserError):
    """The batch is past the point where that can be done."""


def steer(connection: Connection, settings: Settings, batch_id: int, action: Action) -> int:
    """Pause, resume, cancel, retry or rescore a batch.

    Returns the batch that goes on, which is a new one in place of a finished one.

    Asking for the state that a batch is in already is no error. A scan ends when its batch does or is paused,
    so one that goes on afterwards joins the queue.
    """
    batch = get_batch(connection, batch_id)
    if action == "retry":
        jobs.retry_now(connection, time.time())
        return _retry(connection, settings, batch)
    if action == "rescore":
        copy = latest_copy(connection, batch)
        if copy and copy.queued and copy.stored_only and copy.state != BatchState.DONE:
            return copy.id  # a second click
        options = replace(batch.options, model=None, base_rate=None)
        return copy_for_rescoring(connection, batch, options, queued=True)
    if batch.state == BatchState.HELD and action != "cancel":
        raise WrongState(_("Batch {batch} is held. Approve it or cancel it.", batch=batch_id))
    if batch.state != _TARGETS[action]:
        if not batches.switch(connection, batch_id, sources=batches.UNFINISHED, target=_TARGETS[action]):
            raise WrongState(_(_REFUSALS[action], batch=batch_id, state=_(batch.state)))
        if action == "resume":
            _join_the_queue(connection, settings, batch_id, anew=resume_idle(connection, batch, settings))
        elif batch.done != sum(batch.summary.verdicts.values()):
            # A scan that was killed left scores uncounted, and nothing may ever score this batch again.
            batches.change_summary(connection, batch_id, counts_of(connection, batch_id))
    return batch_id


def copy_for_rescoring(connection: Connection, batch: Batch, options: Options, *, queued: bool) -> int:
    if batch.state != BatchState.DONE:
        raise WrongState(
            _(
                "Batch {batch} is {state}, and only a finished batch can be scored again.",
                batch=batch.id,
                state=_(batch.state),
            )
        )
    return copy_to_score(connection, batch, options=options, queued=queued, stored_only=True)


def _retry(connection: Connection, settings: Settings, batch: Batch) -> int:
    # A copy has taken over the failures of its origin.
    while copy := latest_copy(connection, batch):
        batch = copy
    if batch.state == BatchState.DONE and (page := audits.page_of(connection, batch.id)):
        return (
            start_page_again(connection, settings, page, batch)
            if can_be_topped_up(connection, batch)
            else batch.id
        )
    if batch.state == BatchState.CANCELLED or not batch.failed:
        return batch.id
    stopped_scan = batch.state == BatchState.RUNNING and not batch.queued
    if finished := batch.state == BatchState.DONE:
        batch = batch._replace(id=copy_to_score(connection, batch, queued=True))
    if stage := work.retry_failed(connection, batch):
        earliest = min(stage, Stage(batch.stage), key=list(Stage).index)
        batches.change(connection, batch.id, stage=earliest, stored_only=False)
        anew = finished or (stopped_scan and resume_idle(connection, batch, settings))
        _join_the_queue(connection, settings, batch.id, anew=anew)
    return batch.id


def approve(
    connection: Connection, settings: Settings, batch_id: int, sample_size: int | None = None
) -> None:
    """Let a held batch go on. With an error, such as a sample that does not fit either, it stays held."""
    batch, now = get_batch(connection, batch_id), time.time()
    if batch.state != BatchState.HELD:
        # A second click finds the work of the first.
        if (
            batch.state == BatchState.CANCELLED
            or not batch.approved
            or sample_size not in (None, batch.options.sample_size)
        ):
            raise WrongState(
                _(
                    "Batch {batch} is {state}, so there is nothing to approve.",
                    batch=batch_id,
                    state=_(batch.state),
                )
            )
        return
    begun = not can_sample(connection, batch)
    if sample_size is not None:
        if begun:
            raise WrongState(_("Batch {batch} is under way, so it is too late for a sample.", batch=batch_id))
        batch = _with_sample(connection, batch, sample_size)
    tokens = token_kinds(connection, settings)
    calls = batch.calls_needed or 0
    left = consent.budget_of(connection, batch, calls, settings.limits, tokens, now).left
    fits = not consent.objection_to(calls, consent.Budget(left))
    if sample_size is not None and not fits:
        too_dear = _(
            "A sample of {size:,} needs about {calls}, which is more than is left.",
            size=sample_size,
            calls=count(calls, "call"),
        )
        raise WrongState(f"{too_dear} {sample_advice(forecast.sample_that_fits(connection, batch, left))}")
    batches.switch(connection, batch_id, sources=[BatchState.HELD], target=BatchState.RUNNING)
    if begun:  # starting over would cost more than the user was shown
        renew_freshness(connection, batch, settings)
    to_be_counted = (not begun and resume_idle(connection, batch, settings)) or batch.stage == Stage.SIZING
    batches.change(
        connection,
        batch_id,
        approved=True,
        options=batch.options,
        budget_month=month_of(now) if fits and not begun else None,
        # Its names and links may still hide more than the user was shown.
        calls_allowed=consent.allowance(calls) if to_be_counted else None,
    )


def _with_sample(connection: Connection, batch: Batch, size: int) -> Batch:
    batch = batch._replace(options=replace(batch.options, sample_size=size))
    if batch.stage != Stage.SIZING:
        size_samples(connection, batch)
    return batch._replace(calls_needed=consent.calls_needed(connection, batch))


def _join_the_queue(connection: Connection, settings: Settings, batch_id: int, *, anew: bool) -> None:
    """Put a batch that goes on into the queue.

    Asking it to go on is consent to what it is known to cost, from this month's budget.

    Consent to later months stands, unless it was for work that has ended or is now done `anew`.
    """
    batch, now = get_batch(connection, batch_id), time.time()
    any_month = batch.queued and not batch.budget_month
    if any_month and not batch.approved:  # it was submitted with a yes to any cost
        return
    unlisted = seed_entries.unlisted(connection, batch_id)
    uncounted = [each.audience for each in unlisted if each.audience_size is None]
    known = consent.calls_needed(connection, batch)
    allowed = 2 * known + estimate_seeds(connection, settings, uncounted, batch.options).held_above
    batches.change(
        connection,
        batch_id,
        queued=True,
        budget_month=None if any_month and not anew else month_of(now),
        calls_allowed=batch.calls_allowed or allowed,
        calls_needed=known,
    )
    tokens = token_kinds(connection, settings)
    consent.hold_unless_agreed(connection, get_batch(connection, batch_id), settings.limits, tokens, now)
