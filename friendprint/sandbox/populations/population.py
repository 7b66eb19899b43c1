"""Everything that one sandbox serves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from friendprint.sandbox.populations.accounts import Accounts


class Audience(Protocol):
    """Ids read a page at a time, so they need not all be in memory. A list or a range will do."""

    def __len__(self) -> int: ...

    def __getitem__(self, page: slice, /) -> Sequence[int]: ...


class Item(NamedTuple):
    """Something that can be liked, named as `likes.getList` names it."""

    type: str
    owner_id: int
    item_id: int


class Comment(NamedTuple):
    author: int  # negative for a community, and 0 if it is deleted
    replies: Sequence[int] = ()  # their authors


@dataclass(frozen=True, kw_only=True)
class WallPost:
    """None is hidden, or left out of the reply."""

    likers: Audience | None = field(default_factory=list)
    comments: Sequence[Comment] | None = ()
    views: int | None = None
    date: int | None = None  # by default a day after the post before
    is_pinned: bool = False
    marked_as_ads: bool = False
    first_author: tuple[int, int] | None = None  # of a co-authored post: the owner, and its number there

    def address(self, owner: int, number: int) -> tuple[int, int]:
        """The owner and number that VK gives the post, when it has this number on this owner's wall."""
        return self.first_author or (owner, number)


# Made-up and replayed populations both put their accounts of interest here: wall-1_1.
MAIN_POST = Item("post", -1, 1)
COMMUNITIES_THAT_LIKE = range(-101, -113, -1)


@dataclass(frozen=True, kw_only=True)
class Population:
    accounts: Accounts
    seeds: Sequence[int]
    names: Mapping[str, int] = field(default_factory=dict)  # a community's id is negative
    members: Mapping[int, Audience | None] = field(default_factory=dict)  # None: hidden
    followers: Mapping[int, Audience | None] = field(default_factory=dict)  # other people's are made up
    walls: Mapping[int, Sequence[WallPost] | None] = field(default_factory=dict)
    titles: Mapping[int, str] = field(default_factory=dict)
    likers: Mapping[Item, Audience | None] = field(default_factory=dict)  # a community is negative
    reposters: Mapping[Item, Audience] = field(default_factory=dict)
    bots: frozenset[int] = frozenset()  # the truth about the seeds, where it is known

    @cached_property
    def name_of(self) -> dict[int, str]:
        return {owner_id: name for name, owner_id in self.names.items()}

    @cached_property
    def seeds_and_pages(self) -> frozenset[int]:
        return frozenset([*self.seeds, *self.titles])
