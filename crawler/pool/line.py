"""One token while this process holds it."""

from collections import defaultdict
from dataclasses import dataclass, field

from friendprint.crawler.pool.pacer import Pacer
from friendprint.crawler.pool.tokens import Token


@dataclass(eq=False)
class Line:
    token: Token
    pacer: Pacer
    closing: bool = False
    unsent: int = 0  # requests that are packed and wait for the database or the pacer
    unanswered: int = 0  # those, and the ones on the wire
    counters_given: int = 0
    counters_withheld: int = 0
    # For each method, the calls that have failed since one last succeeded.
    failing: defaultdict[str, set[object]] = field(default_factory=lambda: defaultdict(set))
