"""A kind of batch, a kind of audience, a source of evidence and a depth can each be added in one place."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from friendprint.app.service.crawl import start_crawling, start_scoring
from friendprint.app.service.process import Process
from friendprint.crawler import audiences, kinds, sources
from friendprint.crawler.budget.forecast import calls_for
from friendprint.errors import CrawlError
from friendprint.options import Options
from friendprint.sandbox import Account
from friendprint.store.db import facts
from tests.cli.test_doctor import checks_of
from tests.harness import crowd, program_after
from tests.scorer.made_up import made_up_dataset, write_tables

FANS = """
import re
from dataclasses import dataclass

from friendprint.crawler.audiences import Audience
from friendprint.crawler.seeds import AccountId
from friendprint.crawler.vk.calls import Probe
from friendprint.store.db import facts

@dataclass(frozen=True)
class Fans(Audience):
    id: int

    spelling = re.compile("fans-([0-9]+)")
    job, about = "fans", "a page's fans"
    probe = Probe("users.getFollowers", {"user_id": 1, "count": 1})
    page_size = 100

    def __str__(self):
        return f"fans-{self.id}"

    @classmethod
    def parse(cls, spelled):
        return cls(int(spelled[1]))

    @classmethod
    def in_place_of(cls, seed, options):
        return cls(seed.id) if options.reposts and isinstance(seed, AccountId) else None

    def params(self, options):
        return {"user_id": self.id}

    def record(self, connection, account_ids):
        facts.note(connection, str(self), str(len(account_ids)), 0)

KIND = Fans
"""
NEIGHBOURS = """
from friendprint.crawler.kinds import BatchKind
from friendprint.store.batches import audiences, batches, seed_entries
from friendprint.store.db.tables import Stage


class AndTheNextId(BatchKind):
    def add_round(self, connection, batch):
        if batch.done > 1:
            return False
        [account] = audiences.members(connection, batch.id, audiences.ONE_BY_ONE)
        seed_entries.add_accounts(connection, batch.id, [(1, "the next", account + 1)])
        audiences.add_members(connection, batch.id, audiences.ONE_BY_ONE, [account + 1])
        batches.change(connection, batch.id, stage=Stage.CRAWLING)
        return True


KIND = AndTheNextId
"""

SUBSCRIPTIONS = """
from friendprint.crawler.sources import Source
from friendprint.crawler.vk.calls import Call, Probe

class Subscriptions(Source):
    step, job = 50, "reposts"
    probes = (Probe("users.getSubscriptions", {"user_id": 1}),)

    @staticmethod
    def wanted(options):
        return options.reposts

    @staticmethod
    def calls_an_account(options):
        return {"users.getSubscriptions": 1}

    async def collect(self, vk, batch, found):
        for account in found.findings:
            await vk.call(Call("users.getSubscriptions", {"user_id": account}, bool))

SOURCE = Subscriptions
"""


@pytest.fixture
def add_module(tmp_path, monkeypatch):
    def add(package, text, discover=None):
        (tmp_path / "added").mkdir()
        (tmp_path / "added" / "added.py").write_text(text)
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path / "added")])
        if discover:
            discover.cache_clear()
            undo.callback(discover.cache_clear)
        undo.callback(sys.modules.pop, f"{package.__name__}.added")

    with ExitStack() as undo:
        yield add


@pytest.fixture
def add_depth(monkeypatch):
    def add(arguments):
        code = f"from friendprint.options import DEPTHS, Depth; DEPTHS['new'] = Depth('new', '', {arguments})"
        monkeypatch.setattr("tests.harness.PROGRAM", program_after(code))

    return add


@pytest.mark.parametrize(("seed", "options"), [("vk.com/fans-1", {}), ("id1", {"reposts": True})])
def test_a_new_kind_of_audience(world, add_module, seed, options):
    add_module(audiences, FANS, audiences.kinds)
    vk, user = world(crowd(250) | {1: Account(followers=250)})
    assert sorted(row.account_id for row in user.scan([seed], **options).rows) == list(range(1, 251))
    assert vk.stats.calls_by_method["users.getFollowers"] == 1 + 3  # the count and the pages
    with user.database() as database, database.read() as connection:
        assert facts.get(connection, "fans-1") == "250"
    assert "a page's fans" in checks_of(user)["token 1"]["text"]


def test_a_new_kind_of_batch_runs_in_a_command_and_in_the_service(world, add_module, fleet):
    add_module(kinds, NEIGHBOURS)
    _, user = world(crowd(4))
    assert user.scan([1], kind="added").scored == [1, 2]

    service, stop = fleet(user), threading.Event()
    batch = service.submit([3], kind="added")
    with ThreadPoolExecutor() as threads:
        process = Process(user.settings(), service.database, stop, threads)
        start_crawling(process)
        start_scoring(process, here=True)
        try:
            assert service.wait_for(batch).scored == 2
        finally:
            stop.set()


def test_a_new_source_of_evidence(world, add_module):
    add_module(sources, SUBSCRIPTIONS, sources.all_sources)
    vk, user = world(crowd(3))
    assert calls_for(3, Options(reposts=True)) == calls_for(3, Options()) | {"users.getSubscriptions": 3}
    assert user.scan([1, 2, 3], reposts=True).scored == [1, 2, 3]
    assert vk.stats.calls_by_method["users.getSubscriptions"] == 1 + 3  # with the probe

    vk.faults.fail("users.getSubscriptions", 1051, token="boris")
    with pytest.raises(CrawlError, match=r"does not allow users\.getSubscriptions"):
        user.scan([1], reposts=True, settings={"tokens": "boris"})
    assert checks_of(user, tokens="boris")["token 1"]["jobs"]["reposts"] is False


def test_a_new_depth(world, add_depth):
    add_depth("2, 2")
    vk, user = world(crowd(3))
    tables = write_tables(user.folder / "tables", made_up_dataset())
    assert user.run("train", tables, "--depth", "new", "--out", "new.model").returncode == 0
    assert user.run("scan", 1, "--depth", "new", "--model", "new.model", "--out", "rows.csv").returncode == 0
    assert 0 <= float(user.rows("rows.csv")[0]["probability"]) <= 1
    assert vk.stats.calls_by_method["groups.get"] == 1 + 2  # a probe, and two of its six friends
