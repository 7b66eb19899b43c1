"""Makes this version's fixtures from simulated accounts: python -m tests.stored.make 0.3.0

Run it once for each release. The fixtures of earlier releases are never made again.
"""

import gzip
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from dataclasses import is_dataclass
from pathlib import Path

from sqlalchemy import select

from friendprint.sandbox import Change, Changing, Comment, Page, Sandbox, WallPost, made_up, with_pages
from friendprint.scorer import train_model
from friendprint.store.batches import batches
from friendprint.store.db.tables import metadata
from tests.harness import User, fast_rules
from tests.scorer.made_up import made_up_dataset
from tests.servers import PostgreSQL, programs
from tests.web.site import running, served

SECRET_KEY = "the key of the stored fixtures, and of nothing else"


def population():
    """A post, a padded page, an honest one, and a community to which bots come on its first day."""
    town = made_up(likers=100)
    bots, humans = sorted(town.bots), [each for each in town.seeds if each not in town.bots]
    posts = [WallPost(likers=humans[:20], views=500), WallPost(likers=bots[:22], comments=[Comment(bots[0])])]
    pages = {
        -9: Page(title="Padded", name="padded", audience=sorted([*humans[:10], *bots[:20]]), posts=posts),
        -10: Page(title="Honest", name="honest", audience=sorted(humans[:25])),
        -11: Page(
            name="growing", audience=Changing(humans[:5], [Change(came=bots[:25]), Change(humans[5:7])])
        ),
    }
    return with_pages(town, pages)


def contents(database):
    """Every row of every table, as JSON holds it."""
    with database.read() as connection:
        tables = {
            table.name: [row._asdict() for row in connection.execute(select(table))]
            for table in metadata.sorted_tables
        }
    return json.loads(json.dumps(tables, default=_plain))


def _plain(value):
    return vars(value) if is_dataclass(value) else bytes(value).hex()


def screens(user, batch_ids, audit):
    """What users are shown of their finished work."""
    shown = {"rows": {}, "statuses": {}}
    for each in map(str, batch_ids):
        user.call("export", each, "--out", "rows.csv")
        shown["rows"][each] = user.rows("rows.csv", without=())
        shown["statuses"][each] = json.loads(user.call("status", each, "--json"))
    with served(user) as site:
        return shown | {
            "audit": site.json(f"/api/audits/{audit}"),
            "watches": site.json("/api/watches"),
            "alerts": site.json("/api/alerts"),
        }


def use(user, vk):
    """Leaves something of every kind, and returns what a later version must still find."""

    def run(command):
        done = user.run(*command.split(), stdin="anna")
        assert done.returncode == 0, done.stderr
        return done.stdout

    (user.folder / "friends.csv").write_text("account_id,friend_id\n6,900\n6,1000\n")
    run("tokens add main")
    run("scan photo123_1 6 a.deleted no.such.name --friends friends.csv")
    run("labels add bot 1 --group farm")
    run("labels add human 2")
    audit = json.loads(run("audit padded --calls 200 --json"))["audit"]
    run("watch add growing")
    vk.clock.skip(days=1)
    run("watch run")
    with user.database() as database, database.read() as connection:
        finished = [each.id for each in batches.matching(connection, state="done")]

    # An audit that the service takes while VK is slow.
    vk.faults.latency = 1.5
    with running(user, "up") as site:
        queued = site.ask("POST", "/api/audits", json={"pages": ["honest"], "calls": 100}).json()["audit"]
        site.wait_for(queued)
    run("submit 3 4")

    shown = screens(user, finished, audit)
    assert shown["alerts"]
    with user.database() as database:
        return {"tables": contents(database), "queued_audit": queued, **shown}


def main(release):
    out = Path(__file__).parent / release
    out.mkdir()
    with tempfile.TemporaryDirectory() as folder, PostgreSQL() as server:
        urls = {"sqlite": f"sqlite:///{folder}/stored.db", "postgresql": server.new_database()}
        expected = {}
        for kind, url in urls.items():
            with Sandbox(population(), rules=fast_rules()) as vk:
                expected[kind] = use(User(folder, vk.url, url, tokens=None, secret_key=SECRET_KEY), vk)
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
    (out / "expected.json.gz").write_bytes(gzip.compress(json.dumps(expected).encode()))


if __name__ == "__main__":
    main(sys.argv[1])
