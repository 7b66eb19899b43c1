"""What VK does with long ids: stubs for a client that does not ask for them, and their place among members."""

from bisect import bisect_left
from typing import Any

from friendprint.sandbox.calls import Call
from friendprint.sandbox.errors import Refusal
from friendprint.sandbox.populations.id_ranges import LONG_IDS
from friendprint.sandbox.populations.population import Audience

STUB_USER, STUB_COMMUNITY = 651_622_024, -204_255_825


def refuse_long_target(call: Call) -> None:
    """Raise error 35 for a call about one long id, where a stub cannot stand in."""
    for name in ("user_id", "owner_id", "group_id"):
        digits = str(call.params.get(name, "")).removeprefix("-")
        if digits.isdecimal() and int(digits) >= LONG_IDS:
            raise Refusal(35)


def with_stubs(reply: Any) -> Any:
    """Put a stub in the place of each long id. No other number in a reply is that large."""
    match reply:
        case {"type": "group" | "page", "id": int(community)} if community >= LONG_IDS:
            return {**reply, "id": -STUB_COMMUNITY}
        case dict():
            return {key: with_stubs(part) for key, part in reply.items()}
        case list():
            return [with_stubs(part) for part in reply]
        case int() if abs(reply) >= LONG_IDS:
            return STUB_USER if reply > 0 else STUB_COMMUNITY
    return reply


def page_with_long_ids_first(members: Audience, page: slice) -> list[int]:
    """Read a page of members, given in rising order, as if the long ids stood before the others."""
    size = len(members)
    short = bisect_left(range(size), LONG_IDS, key=lambda at: members[at : at + 1][0])
    start, stop = (short + min(place, size) for place in (page.start, page.stop))
    return [*members[start:stop], *members[max(start - size, 0) : max(stop - size, 0)]]
