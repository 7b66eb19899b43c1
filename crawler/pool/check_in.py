"""The cheap call that shows whose a token is, and tells a bad token or an outage from a bad request."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from friendprint.crawler.engine.lease import Lease
from friendprint.crawler.errors import Blocked, CallFailed, NotFound, Outage, Problem, Refused
from friendprint.crawler.pool.availability import ANY, Cause, Pool
from friendprint.crawler.pool.outcomes import Outcomes
from friendprint.crawler.pool.tokens import Token
from friendprint.crawler.vk.calls import OPEN_ACCOUNT, Call, Params
from friendprint.crawler.vk.errors import (
    BAD_REQUEST_OR_BLOCKED_APP,
    INVALID_PARAMETER,
    NOT_FOR_COMMUNITY_TOKENS,
)
from friendprint.crawler.vk.replies import an_id, of_type
from friendprint.store.service import tokens
from friendprint.words import N_, Message

log = logging.getLogger(__name__)

OUTAGE_RETRY_SECONDS = (10, 20, 40, 80, 160, 300, 600, 1_200, 1_800)
ASKS_FOR_AN_OWNER = 3
CHECK_IN_RANK = -1  # ahead of all work


class CheckIn:
    def __init__(
        self,
        pool: Pool,
        lease: Lease,
        outcomes: Outcomes,
        *,
        submit: Callable[[Call[Any]], object],
        host: str,
    ) -> None:
        self.outages_in_a_row = 0
        self._pool = pool
        self._lease = lease
        self._outcomes = outcomes
        self._submit = submit
        self._host = host

    async def run(self, token: Token, batch_id: int | None) -> None:
        """Ask VK whose token this is, which also shows whether VK is up."""
        try:
            users = await self._users_behind(token, batch_id)
        except NotFound:
            users = []
        except (CallFailed, Refused) as problem:
            # This call has no target and is well formed, so an error about either is about the token.
            if isinstance(problem, Refused) or problem.code == BAD_REQUEST_OR_BLOCKED_APP:
                cause = Cause.REJECTED if isinstance(problem, Refused) else Cause.APP_BLOCKED
                await self._outcomes.pause(
                    token, ANY, cause, math.inf, code=problem.code, reason=str(problem)
                )
                return
            # Without a user behind the token, VK may miss the ids that this call leaves out.
            if problem.code != INVALID_PARAMETER:
                self._halt_for_outage(problem)
                return
            users = []
        except Blocked:
            return
        self.outages_in_a_row = 0
        if users or token.is_service:
            owner = f"user {users[0]}" if users else token.fingerprint
            await self._lease.write(tokens.set_owner, token.fingerprint, owner)
            self._pool.owners[token.fingerprint] = owner
        else:
            await self._outcomes.pause(token, ANY, await self._wrong_kind(token, batch_id), math.inf)

    async def _users_behind(self, token: Token, batch_id: int | None) -> list[int]:
        # Nobody is behind a service key. For any other token, that may be a short reply.
        for _ask in range(ASKS_FOR_AN_OWNER):
            call = Call("users.get", {}, lambda users: [an_id(user["id"]) for user in users])
            if (users := await self._ask_alone(call, token, batch_id)) or token.is_service:
                return users
        # A key gets a known profile, and gets it without counters. Anything else puts the fault with VK.
        known: Params = {"user_ids": OPEN_ACCOUNT, "fields": "counters"}
        as_for_a_key = Call(
            "users.get", known, lambda users: any("counters" not in of_type(dict, user) for user in users)
        )
        if not await self._ask_alone(as_for_a_key, token, batch_id):
            raise CallFailed(N_("users.get keeps coming back empty"))
        return []

    def _ask_alone[T](self, call: Call[T], token: Token, batch_id: int | None) -> asyncio.Future[T]:
        call.only_token, call.batch_id, call.rank, call.largest_batch = (
            token.fingerprint,
            batch_id,
            CHECK_IN_RANK,
            1,
        )
        call.tries_left = 1 if self.outages_in_a_row else 6
        self._submit(call)
        return call.answer

    async def _wrong_kind(self, token: Token, batch_id: int | None) -> Cause:
        """Tell a service key from a community token. Neither has a user, but only the first may read a wall."""
        with suppress(Problem):
            await self._ask_alone(Call("wall.get", {"owner_id": -1, "count": 1}, bool), token, batch_id)
        pause = self._pool.pause_on(token, "wall.get", time.time())
        return Cause.COMMUNITY_TOKEN if pause and pause.code == NOT_FOR_COMMUNITY_TOKENS else Cause.WRONG_KIND

    def _halt_for_outage(self, failure: CallFailed) -> None:
        """Stop all calls but a check-in, which goes out ever more rarely, since failed requests are charged too."""
        if self._pool.halt and self._pool.halt.until > time.time():
            return
        why = Message("VK cannot be reached at {host}: {why}", host=self._host, why=failure.why)
        log.warning(why)
        wait = OUTAGE_RETRY_SECONDS[min(self.outages_in_a_row, len(OUTAGE_RETRY_SECONDS) - 1)]
        self._pool.halt = Outage(why, time.time() + wait)
        self.outages_in_a_row += 1
