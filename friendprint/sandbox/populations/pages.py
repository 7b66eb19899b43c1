"""Bloggers and communities, laid over any population: made up, handwritten or replayed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from friendprint.sandbox.populations.population import Audience, Comment, Item, Population, WallPost

FIRST_AUTHORS, COAUTHORED_LIKES = -900, 200


@dataclass(frozen=True, kw_only=True)
class Page:
    """A person's friends are those that the population gives the account. None is hidden."""

    title: str = "A simulated page"
    name: str | None = None
    audience: Audience | None = field(default_factory=list)  # the members, or the followers newest first
    posts: Sequence[WallPost] | None = ()  # oldest first, and numbered from 1


def with_pages(population: Population, pages: Mapping[int, Page]) -> Population:
    """By owner, which is negative for a community."""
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
