"""A crawler's pass through one batch, and how many accounts it takes next."""

import math
import sys
from dataclasses import dataclass
from typing import NamedTuple

from friendprint.crawler.budget.forecast import calls_an_account
from friendprint.crawler.errors import Blocked
from friendprint.crawler.vk.limits import IDS_A_PAGE
from friendprint.options import DEPTHS, Options

CALLS_A_CLAIM = 90  # enough of the cheapest accounts that their friends fill whole pages of users.get
# Beyond this many claims of a batch the database sets the pace, and larger ones take fewer trips to it.
SMALL_CLAIMS = 8
CALLS_A_LARGE_CLAIM = 3 * CALLS_A_CLAIM
# Work for this long is in flight, so that no token waits while claims are between their steps.
SECONDS_IN_FLIGHT = 20
# Where every friend is counted, a claim is a single account, which may turn out to need hardly any calls.
SECONDS_IN_FLIGHT_IF_ALL_COUNTED = 50
# These two bound the memory.
MOST_CLAIMS = 120
MOST_CALLS_IN_FLIGHT = 7_200
# Profiles alone are so cheap that the database sets the pace, and large writes would hold other batches up.
MOST_ACCOUNTS_A_CLAIM = 5 * IDS_A_PAGE
MOST_ACCOUNTS_IN_FLIGHT = 10 * MOST_ACCOUNTS_A_CLAIM
CLAIMS_AT_ONCE = 5  # each turn at the database can wait behind a large write


@dataclass
class BatchPass:
    """A crawler's pass through a batch. It passes by accounts that a limit holds up, and the next returns to them."""

    after_turn: int = -1
    blocked: Blocked | None = None
    halted: bool = False
    claims: int = 0
    last_served: int = 0

    def meet(self, block: Blocked, *, made_progress: bool) -> None:
        if self.blocked is None or block.until > self.blocked.until:
            self.blocked = block
        self.halted |= not made_progress or block.for_good

    def restart(self) -> None:
        self.after_turn, self.blocked, self.halted = -1, None, False


class InFlight(NamedTuple):
    """The work that a crawler has in flight."""

    claims: int
    own_claims: int  # those of the batch in question
    calls: float

    def has_room(self, options: Options, calls_per_second: float) -> bool:
        if self.own_claims * _accounts_a_claim(options) >= MOST_ACCOUNTS_IN_FLIGHT:
            return False
        all_counted = DEPTHS[options.depth].most_counted == math.inf
        most_calls = min(calls_per_second * SECONDS_IN_FLIGHT, MOST_CALLS_IN_FLIGHT)
        if all_counted:
            most_calls = calls_per_second * SECONDS_IN_FLIGHT_IF_ALL_COUNTED
        # Every batch may have two claims, so a small one is never stuck behind a large one.
        return self.claims < MOST_CLAIMS and (self.own_claims < 2 or self.calls < most_calls)


def _accounts_a_claim(options: Options, calls: int = CALLS_A_CLAIM) -> float:
    # The accounts of a claim are finished together, so a limit must not end inside a large one.
    calls = min(calls, max(1, (options.most_calls or sys.maxsize) // SMALL_CLAIMS))
    return min(calls / calls_an_account(options), MOST_ACCOUNTS_A_CLAIM)


def claim_sizes(
    options: Options, in_flight: InFlight, calls_per_second: float, *, month_left: float
) -> list[int]:
    """The accounts in each claim to take now."""
    cost = calls_an_account(options)
    sizes: list[int] = []
    while len(sizes) < CLAIMS_AT_ONCE and in_flight.has_room(options, calls_per_second):
        # Accounts begun when the budget ends have cost calls and give no score.
        affordable = (month_left - in_flight.calls) / cost
        if affordable < 1 and in_flight.claims:
            break
        calls = CALLS_A_CLAIM if in_flight.own_claims < SMALL_CLAIMS else CALLS_A_LARGE_CLAIM
        sizes.append(max(1, int(min(_accounts_a_claim(options, calls), affordable))))
        in_flight = InFlight(
            in_flight.claims + 1, in_flight.own_claims + 1, in_flight.calls + sizes[-1] * cost
        )
    return sizes
