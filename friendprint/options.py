"""A batch's options and depths. The command line, HTTP, Python and the database all take them from here."""

import math
from collections.abc import Sequence
from dataclasses import Field, dataclass, field, fields
from typing import Any, NamedTuple, get_args

from friendprint.errors import ScorerError, UserError
from friendprint.words import N_, _

USUAL = "quick"
PROFILE = "profile"  # takes the usual one's place if VK refuses friend lists


class Depth(NamedTuple):
    """How much a scan collects about each friend."""

    name: str
    about: str
    most_counted: float  # open friends of an account whose seven counters it collects
    usually_counted: int  # of those, on the lists of the training data; the cost follows from it
    reads_friends: bool = True  # without their list, it has only the account's own profile

    def friends_to_count(self, open_friends: Sequence[int]) -> list[int]:
        """From friends in ascending order. They are evenly spaced, so old and new ones keep their shares."""
        count = len(open_friends)
        size = int(min(count, self.most_counted))
        return [int(open_friends[(2 * step + 1) * count // (2 * size)]) for step in range(size)]


# From the shallowest to the deepest. Every list of depths is made from this one.
DEPTHS = {
    depth.name: depth
    for depth in (
        Depth(
            PROFILE, N_("Only each account's own profile, for a weaker result."), 0, 0, reads_friends=False
        ),
        Depth(USUAL, N_("Friends' ages, followers and privacy."), 0, 0),
        Depth("sample", N_("Also all counters of up to 50 friends."), 50, 42),
        Depth("full", N_("Also all counters of every open friend."), math.inf, 255),
    )
}


def list_depths() -> dict[str, Depth]:
    """Those that read friend lists, and so have features and models."""
    return {name: depth for name, depth in DEPTHS.items() if depth.reads_friends}


def find_depth(name: str) -> Depth:
    """One of `list_depths`."""
    if name not in (depths := list_depths()):
        raise ScorerError(f"There is no depth {name!r} for friend lists. Choose from {', '.join(depths)}.")
    return depths[name]


# A batch's options. The command line, HTTP, Python and the database all take them from here.


def _option(default: Any, about: str, **details: Any) -> Any:
    """Declare an option.

    `details` may be a `flag` and a `metavar`, `choices` or `bounds`.

    With `same_request`, requests that differ in it still draw the same sample and resume one another.
    One that was `added_later` tells requests apart only if it is set, so older ones stay the same.
    """
    return field(default=default, metadata={"about": about, **details})


@dataclass(frozen=True, kw_only=True)
class Options:
    depth: str = _option(
        None,
        "How much to collect. By default quick, or profile if VK refuses friend lists.",
        choices=DEPTHS,
    )
    sample_size: int | None = _option(
        None,
        "Score a random sample of this many accounts from each audience.",
        flag="--sample",
        metavar="N",
        bounds=(1, 10**9),
    )
    reposts: bool = _option(False, "A post means those who reposted it, not its likers.")
    comments: bool = _option(False, "A post means those who commented on it.", added_later=True)
    followers: bool = _option(False, "A person means their followers and friends.", added_later=True)
    with_posts: bool = _option(False, "Also store open accounts' recent posts, at one call each.")
    fresh: bool = _option(False, "Fetch everything again, and use nothing that is stored.", same_request=True)
    # These two are for this batch alone. Current scores follow the settings.
    model: str | None = _option(None, "forest, boosted or a model file.", metavar="MODEL", same_request=True)
    base_rate: float | None = _option(
        None, "The share of bots that probabilities assume.", bounds=(0.001, 0.999), same_request=True
    )
    most_calls: int | None = None  # no call beyond it is granted; an audit or a watch sets it
    depth_given: bool = field(default=True, compare=False)  # follows from `depth`, and is no option itself

    def __post_init__(self) -> None:
        if vars(self)["depth"] is None:
            vars(self).update(depth=USUAL, depth_given=False)
        for option in OPTIONS.values():
            _check(option, getattr(self, option.name))
        if self.reposts and self.comments:
            raise UserError(_("reposts and comments each say what a post means, so give only one of them."))

    def of_the_crawl(self) -> list[object]:
        told = {name: option for name, option in OPTIONS.items() if "same_request" not in option.metadata}
        later = [name for name, option in told.items() if "added_later" in option.metadata]
        return [
            *(getattr(self, name) for name in told if name not in later),
            *({name: getattr(self, name)} for name in later if getattr(self, name)),
            *([self.most_calls, self.followers] if self.most_calls else []),
        ]


OPTIONS: dict[str, Field[Any]] = {option.name: option for option in fields(Options) if option.metadata}


def _check(option: Field[Any], value: Any) -> None:
    kinds: tuple[Any, ...] = get_args(option.type) or (option.type,)
    choices, bounds = option.metadata.get("choices"), option.metadata.get("bounds")
    if choices and value not in choices:
        raise UserError(
            _(
                "{name} is one of {choices}, not {value!r}.",
                name=option.name,
                choices=", ".join(choices),
                value=value,
            )
        )
    if not isinstance(value, kinds):
        raise UserError(
            _(
                "{name} takes a value of type {kind}, not {value!r}.",
                name=option.name,
                kind=kinds[0].__name__,
                value=value,
            )
        )
    if bounds and value is not None and not bounds[0] <= value <= bounds[1]:
        raise UserError(
            _(
                "{name} lies between {low:,} and {high:,}, not at {value}.",
                name=option.name,
                low=bounds[0],
                high=bounds[1],
                value=value,
            )
        )
