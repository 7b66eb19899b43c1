"""What an account costs a whole `scan` at `quick`, on lists of real length. VK's limits are lifted.

The floor is parsing the same replies with orjson, and storing each list as one compressed row of SQLite.

python -m benchmarks.store.storage [sqlite | postgresql] [ACCOUNTS ...]
"""

import sqlite3
import sys
import tempfile
import time
from collections.abc import Sequence
from compression import zstd
from contextlib import ExitStack, closing
from itertools import chain, islice
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request as HttpRequest
from urllib.request import urlopen

import numpy as np
import orjson
from sqlalchemy import text

from benchmarks.harness import environment, run
from friendprint.crawler.engine.caller import pages
from friendprint.crawler.sources.friends import FRIENDS
from friendprint.crawler.vk.limits import FRIENDS_A_PAGE, IDS_A_PAGE
from friendprint.sandbox import Population, Rules, Sandbox, State, made_up
from friendprint.store.db.database import Database
from tests.servers import PostgreSQL

SIZES = {"sqlite": (10_000, 100_000), "postgresql": (1_000, 10_000)}
FLOOR_ACCOUNTS = 1_000
UNLIMITED = {
    "tokens": "anna",
    "user_requests_per_second": 200,
    "monthly_calls": 10**9,
    "daily_caps": '{"wall.get": 1e9, "groups.get": 1e9}',
}
NO_RULES = Rules(user_per_second=10**6, daily_caps={})


def with_real_lengths(population: Population, count: int) -> list[int]:
    """Made-up accounts that all show a list. The lists differ in length, with the training data's mean."""
    accounts = population.accounts
    ids = np.unique(accounts.ids_at(np.random.default_rng(0).random(4 * count + 1_000)))
    ids = np.random.default_rng(1).permutation(ids[accounts.states(ids) == State.OPEN])
    chosen, friends = [], 0
    for account, length in zip(ids.tolist(), accounts.list_lengths(ids).tolist(), strict=True):
        if length and friends + length <= FRIENDS * (len(chosen) + 20) and len(chosen) < count:
            chosen.append(account)
            friends += length
    return chosen


def floor_seconds(vk: Sandbox, accounts: Sequence[int], file: Path) -> float:
    """Of the processor, for a list of the mean length."""

    def ask(method: str, **params: object) -> bytes:
        form = urlencode(params | {"access_token": "floor", "v": "5.199"}).encode()
        with urlopen(HttpRequest(vk.url + method, form, {"X-Owner": "long"})) as reply:
            return reply.read()

    lists = [ask("friends.get", user_id=each, count=FRIENDS_A_PAGE) for each in accounts]
    friends = [each for reply in lists for each in orjson.loads(reply)["response"]["items"]]
    profiles = [
        ask("users.get", user_ids=",".join(map(str, page)), fields="followers_count")
        for page in pages(friends, IDS_A_PAGE)
    ]

    started, compressor = time.thread_time(), zstd.ZstdCompressor()
    users = chain.from_iterable(orjson.loads(reply)["response"] for reply in profiles)
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("CREATE TABLE lists (id INTEGER PRIMARY KEY, arrays BLOB)")
        for account, reply in zip(accounts, lists, strict=True):
            ids = orjson.loads(reply)["response"]["items"]
            followers = [user.get("followers_count", -1) for user in islice(users, len(ids))]
            arrays = np.array(ids + followers, dtype=np.int64)
            packed = compressor.compress(arrays.tobytes(), compressor.FLUSH_FRAME)
            connection.execute("INSERT INTO lists VALUES (?, ?)", (account, packed))
    return (time.thread_time() - started) / len(friends) * FRIENDS


def bytes_of(url: str) -> int:
    with Database(url) as database, database.read() as connection:
        if connection.dialect.name == "postgresql":
            return connection.scalar(text("SELECT pg_database_size(current_database())"))
        return connection.scalar(
            text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        )


def main(kind: str = "sqlite", *sizes: str) -> None:
    population, earlier = made_up(), None
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        postgresql = running.enter_context(PostgreSQL(durable=True)) if kind == "postgresql" else None
        vk = running.enter_context(Sandbox(population, rules=NO_RULES))
        floor = floor_seconds(vk, with_real_lengths(population, FLOOR_ACCOUNTS), folder / "floor.db")
        print(
            f"The floor: {floor * 1000:.2f} ms of CPU an account. On {kind}, where a server's CPU is not counted:"
        )
        for size in map(int, sizes or SIZES[kind]):
            (folder / "seeds.txt").write_text("\n".join(map(str, with_real_lengths(population, size))))
            url = postgresql.new_database() if postgresql else f"sqlite:///{folder}/{size}.db"
            empty, env = bytes_of(url), environment(UNLIMITED | {"vk_url": vk.url, "database_url": url})
            scan = run("scan", "--file", "seeds.txt", "--json", env=env, cwd=folder)
            assert scan.json["scored"] == size, scan.stdout
            each = scan.cpu_seconds / size
            print(
                f"{size:,} accounts: {each * 1000:.2f} ms of CPU each, {each / floor:.1f} times the floor; "
                f"{(bytes_of(url) - empty) / size / 1000:.1f} kB and {scan.json['calls'] / size:.2f} calls each; "
                f"{scan.megabytes:.0f} MB, {scan.seconds:.0f} s",
                flush=True,
            )
            if earlier:
                print(
                    f"  {size / earlier[0]:.1f} times the accounts: {scan.cpu_seconds / earlier[1]:.1f} times the CPU"
                )
            earlier = size, scan.cpu_seconds


if __name__ == "__main__":
    main(*sys.argv[1:])
