"""Packs waiting calls into requests and keeps every held token busy with them."""

import asyncio
import time
from collections.abc import Sequence, Set
from contextlib import AsyncExitStack
from typing import Any

from friendprint.crawler.budget import quota
from friendprint.crawler.engine.concurrency import Wakeup
from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.errors import Blocked, Stopped
from friendprint.crawler.pool.availability import Cause, Pool
from friendprint.crawler.pool.check_in import CHECK_IN_RANK, CheckIn
from friendprint.crawler.pool.keyring import Keyring
from friendprint.crawler.pool.outcomes import Outcomes
from friendprint.crawler.pool.queue import CallQueue
from friendprint.crawler.pool.tokens import LeasedToken, Token
from friendprint.crawler.vk.calls import EXECUTE, Call
from friendprint.crawler.vk.client import Client
from friendprint.crawler.vk.errors import AMBIGUOUS, Failure, Remedy
from friendprint.crawler.vk.limits import CALLS_AN_EXECUTE

MOST_UNSENT = 4  # recorded ahead of their turn, so a slow database write does not idle the token
MOST_UNANSWERED = 16
FAILURES_BEFORE_CHECKING_VK = 5
STOP_GRACE_SECONDS = 5
SECONDS_TO_RECORD = 0.01  # a request that is not full gathers calls until this long before its turn


class Dispatcher:
    def __init__(self, client: Client, pool: Pool, lease: Lease, keyring: Keyring) -> None:
        self.pool = pool
        self.changed = Wakeup()
        self.calls_sent = 0
        self.spent_batches: Set[int | None] = frozenset()  # those of the last request that are at their limit
        self._client = client
        self._lease = lease
        self._queue = CallQueue()
        self._outcomes = Outcomes(pool, self._queue, lease, resubmit=self.submit, keyring=keyring)
        self._check_in = CheckIn(pool, lease, self._outcomes, submit=self.submit, host=client.host)
        self.replies = self._outcomes.replies
        self._requests: set[asyncio.Task[None]] = set()
        self._withdrawn: Set[int] = frozenset()
        self._most_unsent = MOST_UNSENT
        self._failures_in_a_row = 0
        self._checking_vk = False
        self._month_is_spent = False
        self.stopped = False

    def submit[T](self, call: Call[T]) -> asyncio.Future[T]:
        if call.batch_id in self._withdrawn:
            call.fail(Stopped())
        else:
            self._queue.put(call)
        self.changed.send()
        return call.answer

    def withdraw(self, batch_ids: Set[int]) -> None:
        """Make no more calls for these batches, and make them again for any other."""
        newly, self._withdrawn = batch_ids - self._withdrawn, batch_ids
        if newly:
            for call in self._queue.drain():
                self.submit(call)

    def stop(self) -> None:
        """Send nothing new. Requests under way are paid for, so they get a moment to finish."""
        self.stopped = True
        self.changed.send()
        for request in self._requests:
            asyncio.get_running_loop().call_later(STOP_GRACE_SECONDS, request.cancel)

    async def fail_blocked_calls(self) -> None:
        while True:
            self._queue.fail_blocked(self.block_on)
            await self.changed.wait(1)

    async def serve(self, leased: LeasedToken) -> None:
        """Send requests with this token until its lease is given up."""
        async with asyncio.TaskGroup() as requests:
            while not leased.closing or leased.unanswered:
                time_to_fill = max(0, leased.pacer.until_next_turn() - SECONDS_TO_RECORD)
                if calls := self._next_request(leased, can_wait=bool(leased.unsent or time_to_fill)):
                    # What is recorded and not yet sent is lost to a kill.
                    self._most_unsent = 1 if any(call.rationed for call in calls) else MOST_UNSENT
                    leased.unsent += 1
                    leased.unanswered += 1
                    request = requests.create_task(self._request(leased, calls))
                    self._requests.add(request)
                    request.add_done_callback(self._requests.discard)
                    await asyncio.sleep(0)  # gives the other tokens their turn
                else:
                    await self.changed.wait(time_to_fill or 1)

    @property
    def in_outage(self) -> bool:
        return self._check_in.outages_in_a_row > 0

    async def check_in(self, leased: LeasedToken, batch_id: int | None) -> None:
        await self._check_in.run(leased.token, batch_id)
        self.changed.send()

    def block_on(self, ability: str, only_token: str | None = None) -> Blocked | None:
        if self.stopped:
            return Stopped()
        among = [token for token in self.pool.tokens.values() if only_token in (None, token.fingerprint)]
        return self.pool.blocked(ability, time.time(), among=among)

    def needs_another_token(self, held: Sequence[Token]) -> bool:
        """Whether a waiting call can be made only with a token that is held elsewhere."""
        return any(
            self.pool.blocked(ability, time.time(), among=[t for t in held if only in (None, t.fingerprint)])
            and not self.block_on(ability, only)
            for ability, only in self._queue.needs()
        )

    def _next_request(self, leased: LeasedToken, *, can_wait: bool) -> list[Call[Any]]:
        token, now = leased.token, time.time()
        if self.stopped or leased.unsent >= self._most_unsent or leased.unanswered >= MOST_UNANSWERED:
            return []
        # Until its owner is known, a token's calls could not be counted toward the right caps.
        open_to_all = token.fingerprint in self.pool.owners and not (
            leased.closing or self._checking_vk or self.in_outage
        )
        needs = [
            need
            for need in self._queue.needs()
            if (need.only_token == token.fingerprint or (open_to_all and need.only_token is None))
            and not self.pool.blocked(need.ability, now, among=[token])
        ]
        on_trial = [n for n in needs if not n.only_token and self.pool.on_trial(token, n.ability)]
        if on_trial and not leased.trial:
            leased.trial = self._queue.take_any(on_trial[0])
            return [leased.trial]
        needs = [need for need in needs if need not in on_trial]
        most = 1 if self.pool.pause_on(token, EXECUTE, now) else CALLS_AN_EXECUTE
        # A request that would have to wait anyway is better left to fill up.
        if can_wait and self._queue.count(needs) < most:
            return []
        return self._queue.take(needs, most, self.pool.limits.script_bytes)

    async def _request(self, leased: LeasedToken, calls: Sequence[Call[Any]]) -> None:
        try:
            await self._send(leased, calls)
            if self._failures_in_a_row >= FAILURES_BEFORE_CHECKING_VK and not self._checking_vk:
                await self._check_vk(leased, calls[0].batch_id)
        except asyncio.CancelledError:
            for call in calls:
                call.fail(Stopped())
            raise
        finally:
            leased.unanswered -= 1
            if leased.trial in calls:
                leased.trial = None
            self.changed.send()

    async def _send(self, leased: LeasedToken, wanted: Sequence[Call[Any]]) -> None:
        owner, reserved_at = self.pool.cap_owner(leased.token), time.time()
        try:
            calls = await self._reserve(owner, wanted, reserved_at)
            if not calls:
                return
            await leased.pacer.wait()
        finally:
            leased.unsent -= 1
            self.changed.send()

        if not self._may_still_send(leased, calls):
            await leased.pacer.sent()
            await self._refund(owner, calls, reserved_at)
            for call in calls:
                self.submit(call)
            return
        secret = leased.token.secret
        self.calls_sent += len(calls)
        for call in calls:
            call.times_sent += 1
        self.replies.asked()
        async with AsyncExitStack() as turn:  # ends once: when the request leaves, or when it fails to
            turn.push_async_callback(leased.pacer.sent)
            reply = await self._client.send(secret, calls, on_sent=turn.aclose)
        failed = isinstance(reply, Failure) and reply.remedy in (Remedy.RETRY, Remedy.SPLIT)
        self.replies.ended(answered=not failed)
        self._failures_in_a_row = self._failures_in_a_row + 1 if failed else 0
        if isinstance(reply, Failure) and reply.never_sent:
            await self._refund(owner, calls, reserved_at)
        if isinstance(reply, Failure) and await self._may_be_the_tokens_fault(leased, calls, reply):
            for call in calls:
                self.submit(call)
        else:
            await self._outcomes.handle(leased, secret, calls, reply)

    async def _may_be_the_tokens_fault(
        self, leased: LeasedToken, calls: Sequence[Call[Any]], failure: Failure
    ) -> bool:
        """Check the token, since a blocked app or a banned owner fails every call whatever its target."""
        if (
            failure.code not in AMBIGUOUS
            or failure.remedy is Remedy.STOP_APP
            or calls[0].rank == CHECK_IN_RANK
        ):
            return False
        if self._checking_vk:
            return True
        await self._check_vk(leased, calls[0].batch_id)
        return self.block_on("users.get", leased.token.fingerprint) is not None

    def _may_still_send(self, leased: LeasedToken, calls: Sequence[Call[Any]]) -> bool:
        """Check that no token or batch was stopped, and the lease did not end, while the request waited."""
        pauses = [
            self.pool.pause_on(leased.token, ability, time.time()) for ability in {c.ability for c in calls}
        ]
        # Calls that were granted before a cap filled up are inside it.
        stopped_by_vk = any(pause and pause.cause != Cause.OWN_COUNT for pause in pauses)
        withdrawn = any(call.batch_id in self._withdrawn for call in calls)
        return self._lease.valid and not (self.stopped or stopped_by_vk or withdrawn)

    async def _reserve(self, owner: str, calls: Sequence[Call[Any]], now: float) -> list[Call[Any]]:
        grant = await self._lease.write(quota.reserve, self.pool.limits, owner, _charges(calls), now)
        self._month_is_spent = grant.month_left <= 0
        self.spent_batches = grant.spent_batches
        self.pool.add_pauses(grant.caps_reached)
        if self._month_is_spent:
            self.pool.halt = quota.month_spent(self.pool.limits, now)
        for call, allowed in zip(calls, grant.allowed, strict=True):
            if not allowed and call.batch_id in grant.spent_batches:
                call.fail(Stopped())
            elif not allowed:
                self.submit(call)
        return [call for call, allowed in zip(calls, grant.allowed, strict=True) if allowed]

    async def _refund(self, owner: str, calls: Sequence[Call[Any]], reserved_at: float) -> None:
        await self._lease.write(quota.refund, self.pool.limits, owner, _charges(calls), reserved_at)
        if self._month_is_spent:
            self._month_is_spent, self.pool.halt = False, None

    async def _check_vk(self, leased: LeasedToken, batch_id: int | None) -> None:
        """Hold everything back while one cheap call tells a bad batch from an outage."""
        self._checking_vk = True
        try:
            await self.check_in(leased, batch_id)
        finally:
            self._checking_vk = False
            self._failures_in_a_row = 0


def _charges(calls: Sequence[Call[Any]]) -> list[quota.Charge]:
    return [quota.Charge(call.method, call.batch_id) for call in calls]
