"""Acts on what came back from a request: answers calls, retries them, or pauses the token."""

import asyncio
import logging
import math
import random
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from friendprint.crawler.budget import quota
from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.errors import CallFailed, NotFound, Refused, VkIdRefused
from friendprint.crawler.pool.availability import ANY, Cause, Pool, describe
from friendprint.crawler.pool.keyring import Keyring
from friendprint.crawler.pool.queue import CallQueue
from friendprint.crawler.pool.tokens import LeasedToken, Token
from friendprint.crawler.vk.calls import COUNTERS, EXECUTE, Call, CountersWithheld, method_of
from friendprint.crawler.vk.errors import OTHER_ADDRESS_SUBCODE, Failure, Remedy
from friendprint.crawler.vk.limits import CAP_RETRY, FLOOD_RETRY, minute_of
from friendprint.store.db.database import Connection
from friendprint.store.service import leases, tokens
from friendprint.store.service.leases import Replies
from friendprint.store.service.tokens import Pause
from friendprint.words import N_, Message, to_store, verbatim

log = logging.getLogger(__name__)

# The other errors are answers: about the target, the token or a limit.
VKS_FAULT = (Remedy.RETRY, Remedy.SPLIT, Remedy.SEND_ALONE)

RETRIES_BEFORE_SPLITTING = 2
REFUSALS_BEFORE_RESTING = 8  # of error 6, in a row
FAILING_CALLS_BEFORE_RESTING = 100
RATIONED_CALLS, RATIONED_TRIES = 8, 30  # the same for a batch with a limit: more than one failed request
REST_SECONDS = 300
LONGEST_REST_SECONDS = 6 * 3_600
RENEWAL_RETRY_SECONDS = 30
WITHHELD_BEFORE_GIVING_UP = 3
NOTE_ABILITY_EVERY_SECONDS = 3_600
TRIES_A_TIMEOUT_COSTS = 3  # it has taken as long as several ordinary failures

_PAUSES = {  # the cause, its length in seconds, and whether it stops all of the token's methods
    Remedy.RENEW_TOKEN: (Cause.REJECTED, math.inf, True),
    Remedy.STOP_APP: (Cause.APP_BLOCKED, math.inf, True),
    Remedy.PARK_TOKEN: (Cause.NEEDS_PERSON, 3_600, True),
    Remedy.SLOW_DOWN: (Cause.TOO_FAST, REST_SECONDS, True),
    Remedy.STOP_METHOD: (Cause.FORBIDDEN, math.inf, False),
    Remedy.PAUSE_FOR_CAP: (Cause.CAP, CAP_RETRY.total_seconds(), False),
    Remedy.PAUSE_FOR_FLOOD: (Cause.FLOOD, FLOOD_RETRY.total_seconds(), False),
}

WITHHELD = Failure(Remedy.RETRY, N_("VK sent an open profile without its counters"))


class Outcomes:
    def __init__(
        self,
        pool: Pool,
        queue: CallQueue,
        lease: Lease,
        *,
        resubmit: Callable[[Call[Any]], object],
        keyring: Keyring,
    ) -> None:
        self.replies = ReplyLog()
        self._pool = pool
        self._queue = queue
        self._lease = lease
        self._resubmit = resubmit
        self._keyring = keyring

    async def handle(
        self, leased: LeasedToken, secret: str, calls: Sequence[Call[Any]], reply: Failure | list[Any]
    ) -> None:
        if isinstance(reply, Failure):
            self.replies.count(leased.token.fingerprint, [reply])
            await self._remedy(leased, secret, calls, reply)
            return
        leased.pacer.accepted()
        self._queue.reply_fitted(calls)
        failures = [(call, _answer(leased, call, result)) for call, result in zip(calls, reply, strict=True)]
        reply.clear()  # megabytes of JSON, no longer needed during the waits below
        self.replies.count(leased.token.fingerprint, (failure for _, failure in failures))
        answered = {call.ability for call, failure in failures if not failure}
        await self._end_trials(leased.token, answered)
        if not leased.counters_given:
            answered.discard(COUNTERS)  # a closed profile says nothing of whether the token gets them
        if len(calls) > 1:
            answered.add(EXECUTE)
        for call, failure in failures:
            if failure:
                await self._remedy(leased, secret, [call], _blame_withholding(leased, failure))
        await self._note_allowed(leased.token, answered)

    async def pause(
        self, token: Token, method: str, cause: Cause, seconds: float, *, code: int = 0, reason: str = ""
    ) -> None:
        now = time.time()
        if self._pool.pause_on(token, method, now):
            return
        subject = self._pool.cap_owner(token) if cause is Cause.CAP else token.fingerprint
        rests = self._pool.rests.get((subject, method), 0) + (cause is Cause.FAILING)
        if cause is Cause.FAILING:
            seconds = min(seconds * 2 ** (rests - 1), LONGEST_REST_SECONDS)
            self._pool.rests[subject, method] = rests
        pause = Pause(subject, method, cause, now + seconds, code, to_store(reason), rests)
        self._pool.add_pauses([pause])
        log.warning(
            describe(cause, method, token.label, pause.reason), extra={"token": token.label, "cause": cause}
        )
        await self._lease.write(tokens.pause, pause)
        if cause is Cause.CAP:
            await self._lease.write(quota.learn_cap, subject, method, now)
        if cause is Cause.FORBIDDEN:
            self._pool.last_allowed.pop((token.fingerprint, method), None)
            await self._lease.write(tokens.note_allowed, token.fingerprint, [method], 0)

    async def _note_allowed(self, token: Token, abilities: Iterable[str]) -> None:
        """Record what the token may do, which spares later jobs their probes."""
        now, noted = time.time(), self._pool.last_allowed
        due = [
            ability
            for ability in abilities
            if noted.get((token.fingerprint, ability), 0) < now - NOTE_ABILITY_EVERY_SECONDS
            and not self._pool.pause_on(token, ability, now)
        ]
        if due:
            noted |= {(token.fingerprint, ability): now for ability in due}
            await self._lease.write(tokens.note_allowed, token.fingerprint, due, now)

    async def _remedy(
        self, leased: LeasedToken, secret: str, calls: Sequence[Call[Any]], failure: Failure
    ) -> None:
        """Handle a failure of one call, or of a whole `execute` where there are several."""
        alone = len(calls) == 1
        if alone and failure.remedy in (Remedy.RETRY, Remedy.SPLIT, Remedy.GIVE_UP):
            await self._watch_for_broken_method(leased, calls[0])
        if alone and failure.remedy in (Remedy.RECORD_REFUSAL, Remedy.NOT_FOUND):
            # An answer about the target shows that the token may ask, though not that it gets counters.
            await self._note_allowed(leased.token, [calls[0].method])
        match failure.remedy:
            case Remedy.RECORD_REFUSAL if alone:
                calls[0].fail(Refused(failure.code, failure.text))
            case Remedy.NOT_FOUND if alone:
                calls[0].fail(NotFound(failure.text))
            case Remedy.GIVE_UP if alone:
                calls[0].fail(CallFailed(failure.text, failure.code))
            case Remedy.SEND_ALONE | Remedy.RECORD_REFUSAL | Remedy.NOT_FOUND | Remedy.GIVE_UP:
                # The error may be about just one of the calls, and must not be recorded for the others.
                for call in calls:
                    call.largest_batch = 1
                    self._resubmit(call)
            case Remedy.RETRY | Remedy.SPLIT:
                self._retry(calls, failure)
            case _:
                await self._blame_token(leased, secret, calls[0] if alone else None, failure)
                for call in calls:
                    self._resubmit(call)

    async def _watch_for_broken_method(self, leased: LeasedToken, call: Call[Any]) -> None:
        """Pause a method that fails for every target, or its retries would spend the whole budget."""
        tries = leased.failing[call.method]
        tries[call] += 1
        too_costly = call.rationed and len(tries) >= RATIONED_CALLS and tries.total() >= RATIONED_TRIES
        on_trial = self._pool.on_trial(leased.token, call.method)
        if on_trial or too_costly or len(tries) >= FAILING_CALLS_BEFORE_RESTING:
            del leased.failing[call.method]
            await self.pause(leased.token, call.method, Cause.FAILING, REST_SECONDS)

    async def _end_trials(self, token: Token, answered: Iterable[str]) -> None:
        for method in map(method_of, answered):
            if self._pool.on_trial(token, method) and not self._pool.pause_on(token, method, time.time()):
                await self._lease.write(tokens.forget_rests, token.fingerprint, method)
                self._pool.rests.pop((token.fingerprint, method), None)

    def _retry(self, calls: Sequence[Call[Any]], failure: Failure) -> None:
        setbacks = max(call.setbacks for call in calls) + 1
        too_large = failure.remedy is Remedy.SPLIT or (
            failure.may_be_too_large and self._queue.error_page_means_too_large(calls)
        )
        split = too_large or setbacks > RETRIES_BEFORE_SPLITTING
        if too_large:
            self._queue.reply_was_too_large(calls)
        # Halving is a remedy in itself, and needs little waiting.
        delay = back_off(1 if split and len(calls) > 1 else setbacks)
        for call in calls:
            call.setbacks += 1
            if len(calls) == 1:
                call.tries_left -= TRIES_A_TIMEOUT_COSTS if failure.timed_out else 1
            elif split:
                call.largest_batch = math.ceil(len(calls) / 2)
            if call.tries_left <= 0:
                call.fail(CallFailed(failure.text, failure.code))
        again = [call for call in calls if call.tries_left > 0]
        asyncio.get_running_loop().call_later(delay, self._resubmit_together, again)

    def _resubmit_together(self, calls: Iterable[Call[Any]]) -> None:
        for call in calls:
            self._resubmit(call)

    async def _blame_token(
        self, leased: LeasedToken, secret: str, call: Call[Any] | None, failure: Failure
    ) -> None:
        remedy, reason = failure.remedy, failure.text
        cause, seconds, whole_token = _PAUSES[remedy]
        if failure.subcode == OTHER_ADDRESS_SUBCODE and cause is Cause.REJECTED:
            cause = Cause.OTHER_ADDRESS
        if remedy is Remedy.SLOW_DOWN:
            leased.pacer.refused()
            if leased.pacer.refusals_in_a_row < REFUSALS_BEFORE_RESTING:
                return
        if remedy is Remedy.RENEW_TOKEN:
            try:
                if await self._keyring.renew(leased.token, secret):
                    return
            except CallFailed:
                cause, seconds = Cause.NOT_RENEWED, RENEWAL_RETRY_SECONDS
            except VkIdRefused as refusal:
                cause, reason = Cause.REFRESH_REFUSED, verbatim(str(refusal))
        if whole_token:
            method = ANY
        elif call is None:
            method = EXECUTE  # the token goes on with single calls, which show what else is stopped
        else:
            method = call.ability if cause is Cause.FORBIDDEN else call.method
        await self.pause(leased.token, method, cause, seconds, code=failure.code, reason=reason)


class ReplyLog:
    """Counts how VK answers each token, until the next heartbeat stores that."""

    def __init__(self) -> None:
        self._requests: Counter[str] = Counter()
        self._failed: Counter[str] = Counter()
        self._on_the_wire = 0
        self._answered_at: float | None = None
        self._unanswered_since: float | None = None

    def asked(self) -> None:
        self._on_the_wire += 1
        self._unanswered_since = self._unanswered_since or time.time()

    def ended(self, *, answered: bool) -> None:
        self._on_the_wire -= 1
        if answered:
            self._answered_at = time.time()
            self._unanswered_since = self._answered_at if self._on_the_wire else None

    def count(self, fingerprint: str, failures: Iterable[Failure | None]) -> None:
        self._requests[fingerprint] += 1
        self._failed[fingerprint] += any(each and each.remedy in VKS_FAULT for each in failures)

    async def save(self, lease: Lease) -> None:
        new = {token: Replies(requests, self._failed[token]) for token, requests in self._requests.items()}
        self._requests, self._failed = Counter(), Counter()

        def write(connection: Connection) -> None:
            leases.note_silence(
                connection,
                lease.crawler_id,
                answered_at=self._answered_at,
                unanswered_since=self._unanswered_since,
            )
            leases.add_replies(connection, new, minute_of(time.time()))

        await lease.write(write)


def back_off(setbacks: int) -> float:
    return min(0.1 * 2.0**setbacks, 4) * random.uniform(0.75, 1.25)


def _answer(leased: LeasedToken, call: Call[Any], result: msgspec.Raw | Failure) -> Failure | None:
    if isinstance(result, Failure):
        return result
    try:
        value = call.parse(msgspec.json.decode(result, type=call.shape))
    except CountersWithheld:
        leased.counters_withheld += 1
        return WITHHELD
    except LookupError, TypeError, ValueError, AttributeError:
        return Failure(Remedy.RETRY, Message("a reply to {method} that makes no sense", method=call.method))
    leased.failing.pop(call.method, None)
    leased.token.doubted_until = 0
    leased.counters_given += call.ability == COUNTERS and value is not None
    if not call.answer.done():
        call.answer.set_result(value)
    return None


def _blame_withholding(leased: LeasedToken, failure: Failure) -> Failure:
    """Blame the token if it gets nothing but profiles without counters. One such is an oddity of that profile."""
    if failure is WITHHELD and leased.counters_withheld >= WITHHELD_BEFORE_GIVING_UP + leased.counters_given:
        return replace(failure, remedy=Remedy.STOP_METHOD)
    return failure
