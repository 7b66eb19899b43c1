"""Text is stored as codes with values, the user's own is never taken for one, and old English is converted."""

import json
from copy import deepcopy

import pytest
from alembic import command
from sqlalchemy import MetaData, create_engine, select

from friendprint.app.admin.forgetting import forget_accounts
from friendprint.crawler.vk.errors import from_http, from_vk
from friendprint.crawler.vk.replies import ShortReply
from friendprint.sandbox import Account, handwritten
from friendprint.scorer.reasons import in_words
from friendprint.store.db import tables
from friendprint.store.db.database import Database, alembic_config
from friendprint.words import Message, from_store, language, to_store, verbatim
from tests.harness import crowd

LIKE_CODES = ["closed", "untitled", "Likes and 5 more", '[["not found",{}]]', "{text} {0}"]
FAILURES = {
    "VK error 10: {a} server error": "ошибка VK 10: {a} server error",
    "VK error 18": "ошибка VK 18",
    "HTTP 502": "HTTP 502",
    "no answer in 20 s": "нет ответа за 20\xa0с",
    "a short reply, without the profiles of many friends": "неполный ответ: у многих друзей нет данных (profiles)",
    "a short reply, with 3 of 1,000 accounts": "неполный ответ: получено аккаунтов — 3 из 1\xa0000",
    "a short reply, with 0 of 1 profiles": "неполный ответ: получено профилей — 0 из 1",
    "a short reply, with 1 of 2 likes": "неполный ответ: получено 1 из 2 (likes)",
    "a reply to wall.get that makes no sense": "непонятный ответ на wall.get",
    "the connection broke": "соединение оборвалось",
}
TITLES = {
    "id1, {id2} and 1,200 more": "id1, {id2} и ещё 1\xa0200",
    "Stale accounts, 2027-01-05": "Устаревшие аккаунты, 2027-01-05",
    "Newcomers of @growing, 2027-01-05": "Новички @growing, 2027-01-05",
    "Labelled accounts": "Размеченные аккаунты",
    "untitled": "без названия",
    **{own: own for own in ("Likes and much more", "closed", '[["not found",{}]]', "Трое")},
}
OLD_WAIT = {
    "message": "the daily {method} cap is reached on {tokens}",
    "values": {
        "method": "wall.get",
        "tokens": {"message": ["{n:,} token", "{n:,} tokens"], "values": {"n": 4}},
    },
}


def in_both_languages(stored):
    with language("ru"):
        russian = from_store(stored)
    return from_store(stored), russian


def test_a_failure_is_stored_as_the_same_code_in_every_language():
    with language("ru"):
        failures = from_vk(10, None, "closed").text, from_http(502).text, ShortReply("accounts", 3, 1_000).why
    assert list(map(to_store, failures)) == [
        '[["VK error {code}: {message}",{"code":10,"message":"closed"}]]',
        '[["HTTP {status}",{"status":502}]]',
        '[["a short reply, with {got:,} of {expected:,} accounts",{"got":3,"expected":1000}]]',
    ]
    with language("ru"):
        assert in_words(to_store(failures[0])) == "ошибка VK 10: closed"
        assert to_store(Message("not found")) == "not found"


@pytest.mark.parametrize("text", LIKE_CODES)
def test_the_users_text_is_never_taken_for_a_code(text):
    with language("ru"):
        read = from_store(to_store(verbatim(text)))
        assert (read, deepcopy(read)) == (text, text)


def test_a_title_is_shown_as_it_was_typed(world):
    _, user = world(crowd(1), lang="ru")
    assert [user.scan([1], title=each).status.title for each in LIKE_CODES] == LIKE_CODES


def test_forget_finds_a_name_behind_an_escape_in_a_title(world):
    _, user = world(handwritten(crowd(1) | {7: Account(name="anna_k")}))
    user.scan(["anna_k"])
    user.scan([1], title="About\tanna_k")
    with user.database() as database:
        forget_accounts(database, ["anna_k"])
        with database.read() as connection:
            assert connection.scalars(select(tables.batches.c.title)).all() == ["untitled", "untitled"]


def store_as_english(database_url):
    engine, old = create_engine(database_url.replace("postgresql:", "postgresql+psycopg2:")), MetaData()
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0018")
        old.reflect(connection)

        def insert(table_name, /, **row):
            table = old.tables[table_name]
            needed = [each for each in table.c if not each.nullable and each.name not in row]
            blank = {each.name: {} if each.name == "options" else each.type.python_type() for each in needed}
            connection.execute(table.insert().values(blank | row))

        for number, title in enumerate(TITLES, 1):
            insert("batches", id=number, title=title, waiting_for=json.dumps(OLD_WAIT))
        insert("watches", id=1)
        insert("audit_pages", batch_id=1, missing={why: why for why in FAILURES})
        for number, why in enumerate(FAILURES):
            insert("entries", batch_id=1, position=number, state="failed", reason=why)
            insert("shortfalls", batch_id=1, audience=str(number), why_nobody=why)
            insert("watch_checks", id=number, watch_id=1, finished_at=1, problem=why)
            insert("facts", name=f"pause {number} *", value=f"5 {why}")
    engine.dispose()


def test_the_english_that_released_versions_stored_reads_as_before(database_url):
    store_as_english(database_url)
    with Database(database_url) as database, database.read() as connection:

        def read(column):
            return connection.scalars(select(column)).all()

        assert dict(map(in_both_languages, read(tables.batches.c.title))) == TITLES
        assert dict(map(in_both_languages, read(tables.batches.c.waiting_for))) == {
            "the daily wall.get cap is reached on 4 tokens": "исчерпан суточный лимит wall.get (4 ключа доступа)"
        }
        for stored in (
            read(tables.entries.c.reason),
            read(tables.shortfalls.c.why_nobody),
            read(tables.watch_checks.c.problem),
            read(tables.audit_pages.c.missing)[0].values(),
            [fact[2:] for fact in read(tables.facts.c.value) if fact.startswith("5 ")],
        ):
            assert dict(map(in_both_languages, stored)) == FAILURES
            # To the letter, or old and new failures of one kind would be counted apart.
            assert to_store(ShortReply("accounts", 3, 1_000).why) in stored
