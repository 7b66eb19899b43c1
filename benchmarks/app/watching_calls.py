"""Whole nights of watched pages against a replayed data set: the calls that VK sees, and who is found.

python -m benchmarks.app.watching_calls DATASET

The shipped model has seen these accounts, so the alerts here show only that the parts work together.
"""

import sys
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np

from friendprint.app.config.database import open_database
from friendprint.app.config.settings import Settings
from friendprint.app.watching.checking_now import add_and_count, finish_checks
from friendprint.app.watching.checks import start_nightly_checks
from friendprint.app.watching.history import watched_pages
from friendprint.files.datasets import load_dataset
from friendprint.sandbox import Change, Changing, Item, Rules, Sandbox
from friendprint.sandbox.populations.replay import replay
from friendprint.scorer.training.audience import set_names
from friendprint.store.batches import watches

PERSON = 1
# The page, its size, its order and its allowance.
PAGES = [
    ("club1", 10_000, "by id", 200),
    ("club1", 100_000, "by id", 300),
    ("club1", 1_000_000, "by id", 1_100),
    (f"id{PERSON}", 1_000_000, "newest first", 200),
    ("wall-1_1", 10_000, "scattered", 200),
]
NIGHTS = ("first", "quiet", "40 came, 10 left", "50 bots among 100 came, 100 left", "quiet")


def audience_of(dataset, size, order):
    """Its old members are never crawled, so they are any ids, spread like those of people's friends."""
    random, sets, ids = np.random.default_rng(0), set_names(dataset), dataset.lists.account_ids
    people, bots = (random.permutation(ids[sets == name]).tolist() for name in ("LENTACH", "MARSHRUTKA_HIGH"))
    spread = random.choice(dataset.lists.friend_ids, 2 * size) + random.integers(1, 10**5, 2 * size)
    first = random.permutation(np.setdiff1d(spread, ids))[:size].tolist()
    changes = [Change(people[:40], first[:10]), Change(people[40:90] + bots[:50], first[10:110])]
    return Changing(first, [Change(), Change(), *changes], order)


@contextmanager
def watching(population):
    """Gives the sandbox, a way to add a page, and a way to run the next night."""
    rules = Rules(user_per_second=1_000)
    with Sandbox(population, rules=rules) as vk, tempfile.TemporaryDirectory() as folder:
        given = {"vk_url": vk.url, "database_url": f"sqlite:///{folder}/watching.db", "tokens": "anna"}
        settings = Settings(_env_file=None, user_requests_per_second=100, **given)

        def night():
            vk.clock.skip(days=1)
            with database.write() as connection:
                start_nightly_checks(connection, settings, vk.clock())
                every = watches.find(connection)
            finish_checks(database, settings, every)
            with database.read() as connection:
                return watched_pages(connection)

        with open_database(settings) as database:
            yield vk, partial(add_and_count, database, settings), night


def five_nights(population, audience, page, calls):
    likers = {Item("post", -1, 1): audience}
    population = replace(population, members={1: audience}, followers={PERSON: audience}, likers=likers)
    with watching(population) as (vk, add, night):
        add(page, calls)
        print(f"  add: {vk.stats.calls} calls")
        for name in NIGHTS:
            before, [watched] = vk.stats.calls, night()
            print(f"  {name}: {vk.stats.calls - before} calls. {watched.state}", flush=True)


def first_nights(dataset, population):
    """A hundred people of each community come to a page that has no history to vouch for them."""
    random, sets, ids = np.random.default_rng(0), set_names(dataset), dataset.lists.account_ids
    names = sorted(set(sets[~dataset.is_bot]))
    newcomers = (random.permutation(ids[sets == name])[:100].tolist() for name in names)
    members = {number: Changing([PERSON], [Change(came)]) for number, came in enumerate(newcomers, 1)}
    with watching(replace(population, members=members)) as (_, add, night):
        for number in members:
            add(f"club{number}", None)
        for name, watched in zip(names, night(), strict=True):
            print(f"{name}: {watched.state}", flush=True)


if __name__ == "__main__":
    dataset = load_dataset(sys.argv[1])
    population = replay(dataset)
    first_nights(dataset, population)
    for page, size, order, calls in PAGES:
        print(f"{page}, {size:,} accounts, {order}, {calls:,} calls a night")
        five_nights(population, audience_of(dataset, size, order), page, calls)
