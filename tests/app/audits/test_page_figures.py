"""What an audit says of a page whose shares of bots are known."""

import pytest

from friendprint.app.audits.results import stands_out
from friendprint.app.results.headline import Share
from friendprint.sandbox import Account, Comment, Page, State, WallPost, handwritten, with_pages
from tests.app.audits.known_shares import use_known_shares

MEMBERS = range(1, 21)
FIRST, SECOND = range(101, 121), range(201, 281)  # those who came to each of two posts


def audited(world, page, accounts=None, calls=300):
    _, user = world(with_pages(handwritten(accounts or {}, newest_id=2_000), {-5: page}))
    [found] = user.audit(["club5"], calls).pages
    return found


def test_the_real_audience_leaves_out_the_deleted_the_banned_and_the_bots(world, monkeypatch):
    use_known_shares(monkeypatch, dict.fromkeys(range(1, 51), 0.25))
    gone = {each: Account(state=State.DELETED if each > 44 else State.BANNED) for each in range(41, 51)}
    page = audited(world, Page(audience=range(1, 51)), gone)
    assert (page.size, page.followers.deleted, page.followers.banned) == (50, 6, 4)
    assert (page.bot_share_low, page.bot_share, page.bot_share_high) == (0.2, 0.25, 0.3)
    # 40 still exist, of whom 70%, 75% and 80% are people.
    assert (page.real_audience_low, page.real_audience, page.real_audience_high) == (28, 30, 32)


def test_the_real_audience_of_a_sample_is_that_of_the_whole_page(world, monkeypatch):
    use_known_shares(monkeypatch, dict.fromkeys(range(1, 1_001), 0.25))
    page = audited(world, Page(audience=range(1, 1_001)), calls=60)
    assert page.followers.accounts < 60
    assert (page.real_audience_low, page.real_audience, page.real_audience_high) == (700, 750, 800)


def test_too_few_members_give_no_real_audience_and_no_clean_bill(world):
    page = audited(world, Page(audience=range(1, 20)))
    assert (page.size, page.conclusion, page.real_audience, page.real_audience_low) == (
        19,
        "unclear",
        None,
        None,
    )


# With a margin of 0.05, a share of 0.08 or more is bots found, and one of 0.05 or less is no sign.
# The first post has a fifth of the accounts of both.
@pytest.mark.parametrize(
    ("came_to", "members", "first", "second", "conclusion", "stand_out"),
    [
        ("like", 0, 0, 0, "no_sign", [False, False]),
        ("like", 0.06, 0, 0, "unclear", [False, False]),
        ("like", 0.1, 0, 0, "bots_found", [False, False]),
        # Both posts have 0.02 together, but the first has at least 0.05 where the second has none.
        ("like", 0, 0.1, 0, "bots_found", [False, True]),
        # Bots in the first post, whose 0.04 at least is within the second's 0.05. Together they have 0.058.
        ("like", 0, 0.09, 0.05, "unclear", [False, False]),
        ("like", 0, 0.1, 0.1, "bots_found", [False, False]),
        # Bots among one post's commenters, and 0.02 among all the commenters.
        ("comment", 0, 0.1, 0, "unclear", [False, False]),
        ("comment", 0, 0.1, 0.1, "bots_found", [False, False]),
    ],
)
def test_a_pages_conclusion_covers_its_posts_and_its_share_does_not(
    world, monkeypatch, came_to, members, first, second, conclusion, stand_out
):
    chances = dict.fromkeys(MEMBERS, members) | dict.fromkeys(FIRST, first) | dict.fromkeys(SECOND, second)
    use_known_shares(monkeypatch, chances)
    posts = [
        WallPost(likers=ids) if came_to == "like" else WallPost(comments=list(map(Comment, ids)))
        for ids in (FIRST, SECOND)
    ]
    page = audited(world, Page(audience=MEMBERS, posts=posts))
    assert (page.conclusion, page.bot_share, page.missing) == (conclusion, members, [])
    assert [post.stands_out for post in page.posts] == stand_out  # newest first


def test_a_post_stands_out_above_the_median_of_the_others_that_have_a_share():
    post = Share(conclusion="bots_found", bot_share=0.3, familiar_low=0.2)
    for shares, expected in [
        ([0.19, 0.19, 0.9], True),
        ([0.0, 0.2, 0.2], False),
        ([None, None, 0.2], False),
        ([None], True),
    ]:
        assert stands_out(post, [Share(bot_share=each) for each in shares]) is expected
    assert not stands_out(None, [])


def test_a_posts_ratios_are_by_its_views_and_by_the_pages_size(world):
    posts = [
        WallPost(likers=range(1, 7), comments=[Comment(1), Comment(30)], views=300, date=86_400),
        WallPost(views=None, marked_as_ads=True),
    ]
    page = audited(world, Page(audience=MEMBERS, posts=posts))
    unseen, seen = sorted(page.posts, key=lambda post: post.likes)
    # 6 likes and 2 comments, by 300 views and by 20 members.
    assert (seen.likes_per_view, seen.comments_per_view) == (0.02, 0.006667)
    assert (seen.likes_per_follower, seen.comments_per_follower) == (0.3, 0.1)
    assert (seen.date.isoformat(), seen.is_advert) == ("1970-01-02T00:00:00+00:00", False)
    assert (unseen.likes_per_view, unseen.likes_per_follower, unseen.is_advert) == (None, 0, True)
    assert [(each.audience, each.size) for each in page.audiences][:2] == [("club5", 20), ("wall-5_1", 6)]
    assert len(page.audiences) == 3  # and the commenters, but not the two that pool the posts
