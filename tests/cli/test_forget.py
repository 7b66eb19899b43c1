"""`forget` leaves an account nowhere in the database."""

import numpy as np
import pytest
from sqlalchemy import MetaData, select

from friendprint.app.admin import labels
from friendprint.app.admin.forgetting import Mentions, forget_accounts
from friendprint.app.audits.starting import order_of, start_audit
from friendprint.app.run.steering import steer
from friendprint.app.run.submitting import queue_request
from friendprint.sandbox import Account, Comment, Page, WallPost, handwritten, with_pages
from friendprint.store.accounts import list_index, packing, profiles
from friendprint.store.batches import watches
from tests.harness import check_counts, crowd, request_of

PERSON, NAME = 777_001_234, "some.person"
# A new table must either get a row that names PERSON below, or be listed here.
NAMING_NOBODY = {
    *("alembic_version", "facts", "runs", "jobs", "workers", "sessions", "crawlers", "crawler_tokens"),
    *("tokens", "pauses", "learned_caps", "monthly_spending", "recent_spending", "batch_spending"),
    "recent_replies",
    "list_segments",
    "watch_checks",
}


def unpacked(row, column):
    if column.name == "friend_ids":
        return packing.unpack_ids(row.friend_ids).tolist()
    if column.table.name == "list_buckets" and column.name == "entries":
        quotients = np.frombuffer(row.entries, list_index.ENTRY)["quotient"].tolist()
        return [each * list_index.BUCKETS + row.key % list_index.BUCKETS for each in quotients]
    return row._mapping[column]


def search(database, *texts):
    """Each table that the database itself knows of, and its columns that hold one of the texts."""
    with database.read() as connection:
        (schema := MetaData()).reflect(connection)
        return {
            table.name: {
                column.name
                for column in table.columns
                for row in connection.execute(select(table))
                if any(text in repr(unpacked(row, column)).lower() for text in texts)
            }
            for table in schema.sorted_tables
        }


def as_sqlite_key(number):
    groups = [number >> shift & 0x7F for shift in range(28, -1, -7)]
    return bytes([*(0x80 | each for each in groups[:-1]), groups[-1]])


def test_no_table_and_no_byte_names_a_forgotten_account(world, database_url, monkeypatch):
    monkeypatch.setattr(list_index, "FRIENDS_A_SEGMENT", 1)
    people = crowd(3) | {
        1: Account(friends=[PERSON, *range(10, 16)]),
        PERSON: Account(friends=[1, 10], name=NAME),
    }
    town = handwritten(people, likers={("post", PERSON, 9): [1, 2], ("post", -7, 1): [3, PERSON]})
    own = Page(title="Some Person", audience=[2], posts=[WallPost(likers=[1], comments=[Comment(3)])])
    _, user = world(with_pages(town, {PERSON: own, -8: Page(audience=[1, PERSON])}))
    user.audit([NAME, "club8"])
    user.scan([3, 1, NAME], depth="full", with_posts=True, supplied_friends={1: [PERSON]}, title="March")
    user.scan([f"https://vk.com/{NAME}?w=wall{PERSON}_9", f"wall{PERSON}_404", "wall-7_1"])
    user.scan([2], title=f"friends_of_{PERSON}.csv")
    with user.database() as database:
        with database.write() as connection:
            seeds = [
                2,
                3,
                f"@{NAME.upper()}",
                f"photo{PERSON}_5",
                f"vk.com/albums{PERSON}",
                f"club{PERSON + 1}",
            ]
            request = request_of(seeds, title=f"About {NAME}", key=f"job-{PERSON}")
            steer(connection, user.settings(), queue_request(connection, request, user.settings()), "cancel")
            labels.save(connection, [labels.Label(PERSON, True), labels.Label(2, True, f"wall{PERSON}_9")])
            for page, audience in ((f"@{NAME}", None), ("@x", f"id{PERSON}:followers"), ("club7", "club7")):
                watches.add(connection, page, audience, 200)
            watches.change_members(connection, 3, add=[3, PERSON], remove=[])
            profiles.save_walls(connection, {2: [{"text": f"Hello, [id{PERSON}|Some Person]"}]}, 0)
        before = search(database, str(PERSON), NAME)
        assert {table for table, columns in before.items() if not columns} == NAMING_NOBODY

        forget_accounts(database, [f"id{PERSON}"])
        database.scrub()

        assert search(database, str(PERSON), NAME, "some person") == {table: set() for table in before}
        check_counts(database)
        traces = (
            str(PERSON).encode(),
            NAME.encode(),
            NAME.upper().encode(),
            PERSON.to_bytes(4),
            as_sqlite_key(PERSON),
        )
        for file in user.folder.glob("test.db*"):
            assert [trace for trace in traces if trace in file.read_bytes()] == []
        kept = search(database, "march", f"club{PERSON + 1}", "wall-7_1")
        assert kept["batches"] >= {"title"}
        assert (kept["entries"], kept["likes"]) == ({"input", "audience"}, {"item"})


@pytest.mark.parametrize(("given", "followers"), [(NAME, [1]), (f"id{PERSON}", None)])
def test_a_person_known_only_by_their_audience_can_be_forgotten(world, given, followers):
    town = handwritten(crowd(1) | {PERSON: Account(name=NAME)})
    _, user = world(with_pages(town, {PERSON: Page(title="Some Person", audience=followers)}))
    user.audit([NAME])
    user.scan([f"vk.com/{NAME}", "wall-1_404", "id1:followers"], followers=True, depth="profile")
    with user.database() as database:
        forget_accounts(database, [given])
        assert not any(search(database, str(PERSON), NAME, "some person").values())


def test_a_name_that_was_never_resolved_can_be_forgotten(world):
    _, user = world({})
    with user.database() as database:
        with database.write() as connection:
            queue_request(connection, request_of([1, 2, NAME]), user.settings())
        assert forget_accounts(database, [NAME]) == (1, [NAME])
        assert not any(search(database, NAME).values())


@pytest.mark.parametrize("given", [NAME, str(PERSON)])
def test_a_page_whose_audit_has_not_begun_can_be_forgotten(world, given):
    _, user = world({})
    with user.database() as database:
        with database.write() as connection:
            start_audit(connection, user.settings(), order_of([given, "club8"]), queued=True)
        forget_accounts(database, [given])
        assert not any(search(database, given).values())
        assert search(database, "club8")["audit_pages"] == {"input"}


@pytest.mark.parametrize(
    "text", ["club12", "wall-12_3", "wall-5_12", "wall5_12", "id120", "2027-12-01", "annabel", "hanna"]
)
def test_what_only_looks_alike_is_no_mention(text):
    assert not Mentions([12], ["anna"])(text)
