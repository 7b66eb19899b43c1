"""Small made-up data for testing behaviour. No accuracy figure comes from it."""

import csv
import io
import tarfile

import numpy as np

from friendprint.scorer import Dataset, FriendLists
from friendprint.scorer.friend_lists import COUNTERS, FOLLOWERS, FRIENDS, offsets_of
from friendprint.scorer.id_scale import IdScale

NEWEST_ID = 900_000_000
PAPER_HEADER = ",".join(
    ["id_of_friend_hashed", *(f"{name}_count" for name in COUNTERS), "how_old_is_account"]
)


def lists_of(*accounts, account_ids=None):
    """Each account is a list of (friend id, counters or None for a hidden friend)."""
    rows = [row for account in accounts for row in sorted(account, key=lambda row: row[0])]
    ids = np.array([friend for friend, _ in rows], dtype=np.int64)
    counters = np.array([values or [None] * 7 for _, values in rows], dtype=float).reshape(-1, 7)
    return FriendLists(
        account_ids=np.array(account_ids or range(1, len(accounts) + 1), dtype=np.int64),
        offsets=offsets_of([len(account) for account in accounts]),
        friend_ids=ids,
        id_age=IdScale(NEWEST_ID).ages(ids),
        hidden=np.array([values is None for _, values in rows], dtype=bool),
        counters=counters,
    )


def friends(random, count, *, farm):
    """A farm's accounts are new and have few followers; ordinary ones are of any age."""
    ages = random.uniform(0.9, 0.97, count) if farm else 0.95 * random.random(count) ** 2.5
    medians = [1500, 30, 5, 150, 0.3, 0.5, 3] if farm else [220, 80, 130, 80, 2, 20, 200]
    counters = (random.lognormal(0, 1, (count, 7)) * medians).astype(int)
    counters[:, FOLLOWERS] += counters[:, FRIENDS]
    hidden = random.random(count) < (0.4 if farm else 0.2)
    ids = (ages * NEWEST_ID).astype(int) + 1000
    return list(
        {int(i): None if h else c for i, h, c in zip(ids, hidden, counters.tolist(), strict=True)}.items()
    )


def made_up_dataset(accounts=80, seed=0, *, telling=True):
    """Every other account is a bot. Unless `telling`, its friends are as ordinary as a human's."""
    random = np.random.default_rng(seed)
    is_bot = np.arange(accounts) % 2 == 0
    lists = [friends(random, random.integers(25, 90), farm=bot and telling) for bot in is_bot]
    return Dataset.of(
        lists_of(*lists),
        is_bot,
        groups=[f"{'seller' if bot else 'club'} {at // 2 % 2}" for at, bot in enumerate(is_bot)],
        qualities=[("low", "mid", "high")[at % 3] if bot else "" for at, bot in enumerate(is_bot)],
        scale=IdScale(NEWEST_ID),
    )


def friend_cells(lists, hidden):
    alone = lists.with_followers_alone().counters
    for friend, counters, age in zip(lists.friend_ids, alone, lists.id_age, strict=True):
        yield [friend, *(hidden if np.isnan(value) else int(value) for value in counters), age]


def write_tables(folder, dataset):
    folder.mkdir(exist_ok=True)
    labels = np.where(dataset.is_bot, "bot", "human")
    with (folder / "accounts.csv").open("w", newline="") as file:
        rows = zip(dataset.names, labels, dataset.groups, dataset.qualities, strict=True)
        csv.writer(file).writerows([("account_id", "label", "group", "quality"), *rows])
    with (folder / "friends.csv").open("w", newline="") as file:
        rows = zip(dataset.names[dataset.lists.owners], friend_cells(dataset.lists, ""), strict=True)
        header = ["account_id", "friend_id", *COUNTERS, "id_age"]
        csv.writer(file).writerows([header, *([name, *cells] for name, cells in rows)])
    return folder


def paper_files(dataset):
    """By path, as published. Account number n has a hash that starts with the hex digit n % 16."""
    files = {}
    for at, bot in enumerate(dataset.is_bot):
        folder = "bots/SELLER_LOW.txt/bot" if bot else "users/USERS_CLUB.txt/user"
        rows = [",".join(map(str, cells)) for cells in friend_cells(dataset.lists[at], -1)]
        files[f"top/{folder}_{at % 16:x}{at:039x}.csv"] = "\n".join([PAPER_HEADER, *rows, ""])
    return files


def write_archive(path, files):
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return path
