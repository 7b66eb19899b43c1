"""The audiences of a page, and the numbers that they have in its batch."""

from collections.abc import Iterable, Sequence

from friendprint.store.audits import Post

FOLLOWERS = 0  # or members
# Everybody who liked, or commented on, any of the posts.
ALL_LIKERS, ALL_COMMENTERS = 1, 2
FIRST_POST = 4


def likers_of(post: int) -> int:
    """`post` is its place among the page's posts."""
    return FIRST_POST + 2 * post


def commenters_of(post: int) -> int:
    return likers_of(post) + 1


def post_of(number: int) -> int:
    return (number - FIRST_POST) // 2


def of_likers(numbers: Iterable[int]) -> list[int]:
    return [each for each in numbers if each >= FIRST_POST and each == likers_of(post_of(each))]


def of_commenters(numbers: Iterable[int]) -> list[int]:
    return [each for each in numbers if each >= FIRST_POST and each == commenters_of(post_of(each))]


def of_own_posts(numbers: Iterable[int], posts: Sequence[Post]) -> list[int]:
    """Without those of co-authored posts, whose likes the page does not answer for."""
    return [each for each in numbers if each < FIRST_POST or not posts[post_of(each)]["is_coauthored"]]


def pools(numbers: Iterable[int], posts: Sequence[Post]) -> dict[int, list[int]]:
    """The audiences that each of the two pools is made of."""
    own = of_own_posts(numbers, posts)
    return {ALL_LIKERS: of_likers(own), ALL_COMMENTERS: of_commenters(own)}


def page_name(owner_id: int) -> str:
    return f"id{owner_id}" if owner_id > 0 else f"club{-owner_id}"


def pool_name(owner_id: int, number: int) -> str:
    return f"{page_name(owner_id)}/{'likers' if number == ALL_LIKERS else 'commenters'}"
