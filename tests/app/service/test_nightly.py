"""The nightly run, on a clock that the test sets."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from friendprint.app.service.scoring_jobs import ScoringJobs, rescore_now
from friendprint.sandbox import Account, State
from friendprint.store.accounts import friend_lists, profiles
from friendprint.store.accounts.friend_lists import StoredList
from friendprint.store.batches import batches
from friendprint.store.db.tables import ProfileState
from friendprint.store.scores import scores
from friendprint.store.service import jobs
from tests.harness import crowd
from tests.lists import store_lists
from tests.servers import wait_until


def at(day, hour):
    return datetime(2027, 3, day, hour, tzinfo=UTC).timestamp()


def read(database, query, *arguments, **options):
    with database.read() as connection:
        return query(connection, *arguments, **options)


def test_each_night_runs_once_and_missed_nights_are_caught_up_in_one(world, database_url):
    _, user = world(crowd(1))
    with user.database() as database, ThreadPoolExecutor(3) as threads:
        schedulers = [ScoringJobs(database, user.settings()) for _ in range(3)]
        for now in (at(1, 4), at(1, 23), at(2, 2), at(2, 3), at(6, 12)):
            list(threads.map(ScoringJobs.schedule, schedulers, [now] * 3))
        assert [run.night for run in read(database, jobs.find_runs)] == [
            "2027-03-06",
            "2027-03-02",
            "2027-03-01",
        ]


def test_a_job_is_done_by_one_worker_and_offered_again_when_lost(database):
    with database.write() as connection:
        jobs.add(connection, "a", "batch", at=0, batch_id=1)
        assert jobs.offer(connection, 1, again_at=15, most=9) == ["a"]
        assert jobs.offer(connection, 2, again_at=17, most=9) == []
        assert jobs.offer(connection, 16, again_at=30, most=9) == ["a"]
        assert jobs.take(connection, "a", 17, until=60).arguments == {"batch_id": 1}
        assert jobs.take(connection, "a", 18, until=60) is None
        assert jobs.offer(connection, 59, again_at=99, most=9) == []
        assert jobs.offer(connection, 61, again_at=99, most=9) == ["a"]


def test_only_what_has_a_new_model_or_new_data_is_scored_and_history_is_kept(
    world, database_url, monkeypatch
):
    monkeypatch.setattr("friendprint.app.service.nightly.ACCOUNTS_A_SHARD", 3)
    monkeypatch.setattr("friendprint.app.service.nightly.COMMIT_SECONDS", 0)
    _, user = world(crowd(8) | {9: Account(state=State.CLOSED)})
    first = user.scan(range(1, 10)).rows
    with user.database() as database:
        assert rescore_now(database, user.settings(), None) == 0

        with database.write() as connection:
            profiles.save(
                connection, [(2_001, ProfileState.OPEN, 90_000), (3_001, ProfileState.OPEN, 30)], time.time()
            )
            profiles.save(connection, [(50, ProfileState.OPEN, 1)], time.time())
            friend_lists.save(connection, {50: StoredList([9], None, time.time())})
        assert rescore_now(database, user.settings(), None) == 2
        assert [len(read(database, scores.history, account)) for account in (1, 2, 3)] == [1, 2, 1]

        assert "Scored 9 accounts" in user.run("rescore", "--model", "boosted").stdout
        assert read(database, batches.get, 1).summary.model.startswith("forest")
        assert [past.model.partition("-")[0] for past in read(database, scores.history, 1)] == [
            "forest",
            "boosted",
        ]

    user.run("export", 1, "--out", "batch.csv")
    user.run("export", "current", "--out", "current.csv")
    fresh = user.scan(range(1, 10), model="boosted").rows
    assert [float(row["probability"]) for row in user.rows("current.csv")] == [
        row.probability_alone for row in fresh
    ]
    assert [row["reason"] for row in user.rows("batch.csv")] == [row.reason for row in first]
    assert [row.probability for row in fresh] != [row.probability for row in first]


def test_what_a_newer_list_says_of_a_friend_reaches_the_older_lists(world, database_url, monkeypatch):
    monkeypatch.setattr("friendprint.app.service.nightly.COMMIT_SECONDS", 0)
    _, user = world(crowd(4))
    user.scan([1, 2, 3])
    user.scan([4], depth="full")
    with user.database() as database:
        with database.write() as connection:
            news = [(1_001, ProfileState.BANNED, None), (2_001, ProfileState.OPEN, 30)]
            store_lists(connection, {50: [1_001, 2_001]}, news, at=time.time())
        assert [rescore_now(database, user.settings(), None) for _ in range(2)] == [1, 0]
        assert read(database, friend_lists.read, [1])[1].rows().states.tolist() == [0, 0, 4, 0, 0, 0]

        with database.write() as connection:
            store_lists(connection, {3: [5]}, [(5, ProfileState.OPEN, 1)], at=time.time())
            profiles.save_counters(connection, {"posts": [(4_001, 9_000), (2_001, 9_000)]}, time.time())
        assert rescore_now(database, user.settings(), None) == 2
        assert [each.friends for each in read(database, scores.page, after=0)] == [6, 6, 1, 6]
        assert [len(read(database, scores.history, account)) for account in (1, 2, 3)] == [2, 1, 2]


def test_a_quick_scan_does_not_replace_a_deeper_score(world, database_url):
    _, user = world(crowd(1))
    user.scan([1], depth="full")
    user.scan([1])
    with user.database() as database:
        assert [account.depth for account in read(database, scores.page, after=0)] == ["full"]


def test_stale_accounts_are_recrawled_only_on_request_and_inside_their_share(world, fleet):
    vk, user = world(crowd(120), monthly_calls=100_000)
    user.scan(range(1, 121))
    service = fleet(user)
    crawler = service.start("crawl", fresh_days=0)

    wait_until(lambda: "bulk scoring finished" in service.log_text())
    service.stop(crawler)
    assert len(service.read(batches.matching)) == 1

    with service.database.write() as connection:
        jobs.drop_run(connection, 1)
    calls = vk.stats.calls
    service.start("crawl", fresh_days=0, recrawl_share=0.001)
    wait_until(lambda: len(service.read(batches.matching)) == 2)
    assert service.wait_for(2).scored > 0
    assert vk.stats.calls - calls <= 100
