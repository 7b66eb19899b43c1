"""Co-authored posts, and communities that VK makes up."""

import pytest

from friendprint.errors import UserError
from friendprint.sandbox import Page, WallPost, made_up, with_pages
from tests.harness import fast_rules


def test_a_co_authored_post_is_judged_by_its_own_likes_and_never_accuses_the_page(world):
    town = made_up(likers=150)
    bots, humans = sorted(town.bots), [each for each in town.seeds if each not in town.bots]
    posts = [
        WallPost(likers=bots[:30], first_author=(-20, 7)),
        WallPost(likers=humans[:25], first_author=(-20, 3)),  # the page's own post 3 has other likers
        WallPost(likers=humans[10:50]),
    ]
    _, user = world(with_pages(town, {-9: Page(audience=sorted(humans[:45]), posts=posts)}))
    [page] = user.audit(["club9"]).pages
    assert [(post.post, post.is_coauthored, post.likers.size, post.not_following) for post in page.posts] == [
        ("wall-9_3", False, 40, 0.125),
        ("wall-20_3", True, 25, None),
        ("wall-20_7", True, 30, None),
    ]
    assert page.posts[2].likers.conclusion == "bots_found"
    assert not any(post.stands_out for post in page.posts)
    assert (page.conclusion, page.likers.size, page.recurring_suspects) == ("unclear", 40, 0)
    assert "wall-20_7 is co-authored" in user.call("audit", "club9")


def test_a_nameless_community_is_not_audited(world):
    vk, user = world(made_up(likers=20), rules=fast_rules(nameless_communities=True))
    with pytest.raises(UserError, match=r"club987654 could not be audited \(not found\)"):
        user.audit(["club987654"])
    assert not vk.stats.calls_by_method["wall.get"]
