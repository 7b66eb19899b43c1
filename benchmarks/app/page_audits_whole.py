"""One whole audit of five pages against replayed real accounts, and then a scan of everyone on four of them.

python -m benchmarks.app.page_audits_whole DATASET

The shipped model has seen these accounts, so this checks the calls and the samples, and not the accuracy.
The million members are blank accounts, since no data set has that many.
"""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import friendprint
from friendprint.files.datasets import load_dataset
from friendprint.sandbox import Comment, Page, Rules, Sandbox, WallPost, with_pages
from friendprint.sandbox.populations.replay import replay
from friendprint.scorer.training.audience import ORDINARY_PEOPLE, set_names

BOTS_AMONG_MEMBERS = (0, 100, 200, 400)
BOUGHT_POST = 4


def pages_of(dataset):
    random, ids, sets = np.random.default_rng(0), dataset.lists.account_ids, set_names(dataset)
    sold = dataset.is_bot & (sets != ORDINARY_PEOPLE)
    humans, sellers = ids[~dataset.is_bot], sorted(set(sets[sold]))

    def some(accounts, count):
        return random.permutation(accounts)[:count].tolist()

    def wall(seller):
        posts = [
            WallPost(likers=some(humans, 300), comments=list(map(Comment, some(humans, 15))))
            for _ in range(10)
        ]
        bought = [*some(ids[sets == seller], 100), *some(humans, 200)]
        posts[BOUGHT_POST - 1] = replace(posts[BOUGHT_POST - 1], likers=bought)
        return posts

    members = [sorted([*some(humans, 1_500), *some(ids[sold], bots)]) for bots in BOTS_AMONG_MEMBERS]
    return {
        -number: Page(audience=audience, posts=wall(sellers[number % len(sellers)]))
        for number, audience in enumerate([range(1, 500_000_001, 500), *members], 11)
    }


if __name__ == "__main__":
    dataset = load_dataset(Path(sys.argv[1]))
    pages = pages_of(dataset)
    with (
        Sandbox(with_pages(replay(dataset), pages), rules=Rules(user_per_second=10_000)) as vk,
        TemporaryDirectory() as folder,
    ):
        settings = {
            "vk_url": vk.url,
            "tokens": "anna",
            "database_url": f"sqlite:///{folder}/audit.db",
            "user_requests_per_second": 100,
            "progress": False,
        }
        audit = friendprint.audit(list(pages), **settings)
        print(f"{audit.calls:,} calls by the audit's count and {vk.stats.calls:,} by the sandbox's")
        for page in audit.pages:
            everyone = friendprint.scan(page.page, **settings).status if page.size < 10**6 else None
            print(
                f"{page.size:,} members, {page.calls} calls: "
                + f"{page.bot_share:.1%} in a sample of {page.followers.accounts}"
                + (f" and {everyone.bot_share:.1%} of everyone" if everyone else "")
                + f"; post {BOUGHT_POST} is bought, and these stand out: "
                + ", ".join(post.post for post in page.posts if post.stands_out)
            )
