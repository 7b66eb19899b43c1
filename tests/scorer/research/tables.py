"""A made-up folder of tables in which every kind of data tells bots, the odd ids, from humans."""

import csv
from random import Random

from friendprint.sandbox.populations.made_up_accounts import made_up_post


def write_table(file, header, rows):
    with file.open("w", encoding="utf-8", newline="") as opened:
        csv.writer(opened).writerows([header.split(), *rows])


def write_tables(folder, ids, *, unlabelled=0):
    accounts, friends, posts, edges = [], [], [], []
    for place, account in enumerate(ids):
        random, is_bot = Random(account), account % 2 == 1
        label = "" if place < unlabelled else "bot" if is_bot else "human"
        group = f"seller {account % 3}" if is_bot else "people"
        bio = f"{'Заработок тут!!!' if is_bot else 'люблю горы и чай'} {account}"
        accounts.append([account, label, group, bio, random.randrange(40) + (0 if is_bot else 60)])
        for number in random.sample(range(60), 12):
            friend = 1_000 + number + 50 * is_bot
            friends.append([account, friend, (friend - 999) / 110, 2_000 // (friend - 995)])
        for number in range(6):
            post = made_up_post(account, number, is_bot=is_bot)
            text = post["text"] + " http://example.com жми жми жми" * is_bot
            posts.append([account, text, post["date"], post["likes"]["count"]])
        edges += [[account, f"page {at + 10 * is_bot}", "following"] for at in random.sample(range(10), 5)]
        edges += [[f"fan {at}", account, "follower"] for at in random.sample(range(20), 5)]
    write_table(folder / "accounts.csv", "account_id label group bio followers", accounts)
    write_table(folder / "friends.csv", "account_id friend_id id_age followers", friends)
    write_table(folder / "posts.csv", "account_id text created_at likes", posts)
    write_table(folder / "edges.csv", "source target relation", edges)
    return folder


def only(folder, copy, *names):
    """A copy of the folder with the accounts' labels and just these other tables."""
    copy.mkdir()
    with (folder / "accounts.csv").open(encoding="utf-8") as file:
        write_table(
            copy / "accounts.csv", "account_id label group", [row[:3] for row in csv.reader(file)][1:]
        )
    for name in names:
        (copy / f"{name}.csv").write_bytes((folder / f"{name}.csv").read_bytes())
    return copy
