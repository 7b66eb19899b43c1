"""Everything that one sandbox serves, and the pages that can be laid over it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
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
    """A post on a page's wall. None is hidden, or left out of the reply."""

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
FIRST_AUTHORS, COAUTHORED_LIKES = -900, 200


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


@dataclass(frozen=True, kw_only=True)
class Page:
    """A blogger or a community. None is hidden. A blogger's friends are those that the population gives."""

    title: str = "A simulated page"
    name: str | None = None
    audience: Audience | None = field(default_factory=list)  # the members, or the followers newest first
    posts: Sequence[WallPost] | None = ()  # oldest first, and numbered from 1


def with_pages(population: Population, pages: Mapping[int, Page]) -> Population:
    """Add pages to a population, by owner, which is negative for a community."""
    likers = {
        Item("post", *post.address(owner, number)): post.likers
        for owner, page in pages.items()
        for number, post in enumerate(page.posts or (), 1)
    }
    return replace(
        population,
        names={**population.names, **{page.name: owner for owner, page in pages.items() if page.name}},
        titles={**population.titles, **{owner: page.title for owner, page in pages.items()}},
        members={**population.members, **{-owner: pages[owner].audience for owner in pages if owner < 0}},
        followers={**population.followers, **{owner: pages[owner].audience for owner in pages if owner > 0}},
        walls={**population.walls, **{owner: page.posts for owner, page in pages.items()}},
        likers={**population.likers, **likers},
    )


def with_coauthored_posts(population: Population) -> Population:
    """Add a co-authored post to each wall that has several posts. The humans among the seeds like it.

    Its number on the first author's wall is 1, which on this wall is another post's.
    """
    humans = [seed for seed in population.seeds if seed not in population.bots][-COAUTHORED_LIKES:]
    walls, likers = dict(population.walls), dict(population.likers)
    for at, (owner, wall) in enumerate(population.walls.items()):
        if wall and len(wall) > 1:
            address = (FIRST_AUTHORS - at, 1)
            post = WallPost(
                likers=humans, comments=[Comment(each) for each in humans[:5]], first_author=address
            )
            walls[owner], likers[Item("post", *address)] = [*wall, post], humans
    return replace(population, walls=walls, likers=likers)
