"""Makes this version's fixtures from simulated accounts: python -m tests.stored.make

Run it once for each release. The fixtures of earlier releases are never made again.
"""

import json
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import select

from friendprint.options import Options
from friendprint.sandbox import Account, Item, Sandbox, State, handwritten
from friendprint.scorer import train_model
from friendprint.store.tables import metadata
from tests.harness import User, crowd, fast_rules
from tests.scorer.made_up import made_up_dataset
from tests.servers import PostgreSQL, programs

SECRET_KEY = "the key of the stored fixtures, and of nothing else"
ACCOUNTS = crowd(4) | {
    5: Account(state=State.CLOSED),
    6: Account(state=State.DELETED),
    7: Account(friends=[5, 900]),
}
POPULATION = handwritten(ACCOUNTS, likers={Item("post", -1, 1): [1, 2, 5, 7]})


def contents(database):
    """Every row of every table, as JSON holds it."""
    with database.read() as connection:
        tables = {
            table.name: [row._asdict() for row in connection.execute(select(table))]
            for table in metadata.sorted_tables
        }
    return json.loads(json.dumps(tables, default=_plain))


def _plain(value):
    return vars(value) if isinstance(value, Options) else bytes(value).hex()


def use(user):
    """Leaves something of every kind, and returns what a later version must still find."""
    (user.folder / "friends.csv").write_text("account_id,friend_id\n6,900\n6,1000\n")
    for command in (
        "tokens add main",
        "scan wall-1_1 6 --depth full --with-posts --friends friends.csv",
        "rescore --model boosted",
        "export 1 --out rows.csv",
        "labels add bot 1 --group farm",
        "submit 3 4",
    ):
        assert user.run(*command.split(), stdin="anna").returncode == 0
    with user.database() as database:
        return {"tables": contents(database), "rows": user.rows("rows.csv", without=())}


def main():
    out = Path(__file__).parent / version("friendprint")
    out.mkdir()
    with (
        tempfile.TemporaryDirectory() as folder,
        Sandbox(POPULATION, rules=fast_rules()) as vk,
        PostgreSQL() as server,
    ):
        urls = {"sqlite": f"sqlite:///{folder}/stored.db", "postgresql": server.new_database()}
        expected = {
            kind: use(User(folder, vk.url, url, tokens=None, secret_key=SECRET_KEY))
            for kind, url in urls.items()
        }
        with closing(sqlite3.connect(f"{folder}/stored.db")) as connection:
            connection.execute("VACUUM")
        shutil.copy(f"{folder}/stored.db", out / "sqlite.db")
        subprocess.run(
            [programs() / "pg_dump", "--no-owner", "-f", out / "postgresql.sql", urls["postgresql"]],
            check=True,
        )

    model = train_model(made_up_dataset())
    model.save(out / "forest.model")
    lists = made_up_dataset(accounts=6, seed=1).lists
    expected["model"] = {
        "name": model.name,
        "lists": {name: array.tolist() for name, array in vars(lists).items()},
        "probabilities": model.score(lists).probability.tolist(),
    }
    (out / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()
