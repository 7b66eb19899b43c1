"""Two small pages: an honest community, and one that has bought members and one post's likes."""

from functools import cache

from friendprint.sandbox import Comment, Page, WallPost, made_up, with_pages

TITLE = '=1+1 <script>alert("x")</script> [red]\x1b[2J'


@cache
def two_pages():
    town = made_up(likers=150)
    bots, humans = sorted(town.bots), [each for each in town.seeds if each not in town.bots]
    talk = [Comment(each, [humans[0]]) for each in humans[:3]]
    posts = [
        WallPost(likers=humans[:25], comments=talk, views=500),
        WallPost(likers=[*humans[:15], *bots[:30]], comments=[Comment(each) for each in bots[:5]]),
        WallPost(likers=humans[5:30], comments=list(map(Comment, bots[:5]))),
    ]
    pages = {
        -9: Page(title=TITLE, name="padded", audience=sorted([*humans[:20], *bots[:25]]), posts=posts),
        -10: Page(title="Honest", name="honest", audience=sorted(humans[:30]), posts=posts[:1]),
    }
    return with_pages(town, pages)
