"""The seeded made-up VK: a post with bought likes, communities, and one named account of every sort."""

from dataclasses import dataclass, replace

import numpy as np

from friendprint.sandbox.populations.accounts import TODAY, IdRanges, Ids, State, random_by_id
from friendprint.sandbox.populations.handwritten import Change, Changing
from friendprint.sandbox.populations.made_up_accounts import FARMS, Kind, MadeUpAccounts
from friendprint.sandbox.populations.population import (
    COMMUNITIES_THAT_LIKE,
    MAIN_POST,
    Comment,
    Item,
    Page,
    Population,
    WallPost,
    with_pages,
)

BOUGHT_SHARE = 0.3
BLOGGER, BOUGHT_POST = 777, 7
RISING_BLOGGER, DAYS_OF_GROWTH, DAY_OF_THE_WAVE = 778, 10, 3
# As in the paper's data, many likers show no friends, and other likers' lists name few of those.
SHARE_WITHOUT_A_LIST = {Kind.BOT: 0.46, Kind.HUMAN: 0.25}
ONE_NAMED_IN = 7
MOST_TIES = 30


@dataclass(frozen=True)
class EvenlySpreadMembers:
    """One member from each equal stretch of all ids, worked out a page at a time."""

    size: int
    accounts: MadeUpAccounts

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, page: slice) -> list[int]:
        places = np.arange(*page.indices(self.size))
        stretch = len(self.accounts.issued) // max(self.size, 1)
        offsets = (random_by_id(places, "member", self.accounts.seed) * stretch).astype(np.int64)
        members: list[int] = self.accounts.issued.ids(places * stretch + offsets).tolist()
        return members


def made_up(
    seed: int = 0, *, likers: int = 300, members: int = 1_000_000, issued: IdRanges = TODAY
) -> Population:
    """Build the made-up VK. `likers` is the size of wall-1_1's audience, and `members` that of club2."""
    accounts = MadeUpAccounts(seed, issued)
    random = np.random.default_rng(seed)
    bought = round(likers * BOUGHT_SHARE)
    bots = _pick_accounts(accounts, random, Kind.BOT, bought)
    humans = _pick_accounts(accounts, random, Kind.HUMAN, likers - bought)
    for circle in (humans, *(bots[accounts.farms(bots) == farm] for farm in range(FARMS))):
        _befriend_the_closed(accounts, random, circle)
    audience = random.permutation(np.concatenate([humans, bots])).tolist()
    population = Population(
        accounts=accounts,
        seeds=audience,
        names={**_examples(accounts, random), "small_club": -1, "big_club": -2, "hidden_club": -3},
        members={1: sorted(audience), 2: EvenlySpreadMembers(members, accounts), 3: None},
        likers={
            MAIN_POST: audience,
            Item("photo", 123, 1): audience[:20],
            Item("video", -1, 1): [*COMMUNITIES_THAT_LIKE, *audience[:40]],
        },
        reposters={MAIN_POST: audience[::10]},
        bots=frozenset(bots.tolist()),
    )
    pages = _pages(accounts, np.random.default_rng([seed, 1]))
    return with_pages(population, pages | _growing_pages(accounts, np.random.default_rng([seed, 2])))


def _growing_pages(accounts: MadeUpAccounts, random: np.random.Generator) -> dict[int, Page]:
    """Build pages where 25 people come and 3 leave each day. On one day 25 bots come with them."""
    people = random.permutation(
        _pick_accounts(accounts, random, Kind.HUMAN, 100 + 25 * DAYS_OF_GROWTH)
    ).tolist()
    bots, first = _pick_accounts(accounts, random, Kind.BOT, 25).tolist(), people[:100]
    changes = [
        Change(
            people[100 + day :: DAYS_OF_GROWTH] + bots * (day + 1 == DAY_OF_THE_WAVE), first[3 * day :][:3]
        )
        for day in range(DAYS_OF_GROWTH)
    ]
    post = WallPost(likers=Changing(first, changes, "scattered"))
    return {
        RISING_BLOGGER: Page(
            title="Boris Runs",
            name="a.rising.star",
            audience=Changing(first, changes, "newest first"),
            posts=[],
        ),
        -5: Page(title="City Cyclists", name="growing_club", audience=Changing(first, changes), posts=[post]),
    }


def _pages(accounts: MadeUpAccounts, random: np.random.Generator) -> dict[int, Page]:
    """Build an honest blogger, and a community that has bought members and the likes of one post."""
    fans, members = np.split(
        _pick_accounts(accounts, random, Kind.HUMAN, 1_600)[random.permutation(1_600)], [900]
    )
    bots = _pick_accounts(accounts, random, Kind.BOT, 400)

    def post(readers: Ids) -> WallPost:
        likers = random.choice(readers[:200], random.integers(70, 130), replace=False).tolist()
        comments = [Comment(each, likers[-at:] if at < 4 else ()) for at, each in enumerate(likers[:12], 1)]
        return WallPost(likers=likers, comments=comments, views=int(random.integers(2_000, 4_000)))

    honest, padded = ([post(readers) for _ in range(10)] for readers in (fans, members))
    bots = random.permutation(bots)
    bought = padded[BOUGHT_POST - 1]
    assert bought.likers
    padded[BOUGHT_POST - 1] = replace(bought, likers=[*bots[:100].tolist(), *bought.likers[:]])
    return {
        BLOGGER: Page(title="Anna Bakes", name="a.blogger", audience=fans.tolist(), posts=honest),
        -4: Page(
            title="Best Deals Daily",
            name="padded_club",
            audience=sorted([*members.tolist(), *bots[50:].tolist()]),
            posts=padded,
        ),
    }


def _pick_accounts(accounts: MadeUpAccounts, random: np.random.Generator, kind: Kind, count: int) -> Ids:
    """Pick distinct accounts of one kind. Few are deactivated, as those have mostly stopped liking things."""
    shape = (6.0, 2.0) if kind is Kind.BOT else (1.3, 3.0)
    ids = np.unique(accounts.ids_at(random.beta(*shape, size=20 * count + 400)))
    active = (accounts.states(ids) <= State.CLOSED) | (random.random(len(ids)) < 0.3)
    ids = random.permutation(ids[active & (accounts.kinds(ids) == kind)])
    has_list = (accounts.states(ids) == State.OPEN) & (accounts.list_lengths(ids) > 0)
    without = round(count * SHARE_WITHOUT_A_LIST[kind])
    return np.concatenate([ids[has_list][: count - without], ids[~has_list][:without]])


def _befriend_the_closed(accounts: MadeUpAccounts, random: np.random.Generator, circle: Ids) -> None:
    states = accounts.states(circle)
    readable = circle[(states == State.OPEN) & (accounts.list_lengths(circle) > 0)]
    for closed in circle[states == State.CLOSED][::ONE_NAMED_IN].tolist():
        count = min(int(random.integers(3, MOST_TIES + 1)), len(readable))
        for friend in random.choice(readable, count, replace=False).tolist():
            accounts.befriend(closed, friend)


def _examples(accounts: MadeUpAccounts, random: np.random.Generator) -> dict[str, int]:
    ids = accounts.ids_at(random.random(5_000))
    states, kinds, lengths = accounts.states(ids), accounts.kinds(ids), accounts.list_lengths(ids)
    is_open = states == State.OPEN
    ordinary = is_open & (lengths > 100) & (lengths < 300)
    wanted = {
        "a.human": ordinary & (kinds == Kind.HUMAN),
        "a.bot": ordinary & (kinds == Kind.BOT),
        "a.collector": is_open & (lengths > 5_100),
        "a.loner": is_open & (lengths == 0),
        "a.closed": states == State.CLOSED,
        "a.deleted": states == State.DELETED,
        "a.banned": states == State.BANNED,
    }
    return {name: int(ids[fits][0]) for name, fits in wanted.items()}
