"""The nightly run: scores the accounts with new data or an old model, and queues the stalest again."""

import itertools
import logging
import math
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from friendprint.app.config.settings import Settings
from friendprint.app.run.submitting import submit_request
from friendprint.app.scoring.account_scorer import AccountScorer, ScorerCache
from friendprint.app.scoring.batch_scorer import ACCOUNTS_A_PASS
from friendprint.app.scoring.stored_inputs import STATES_WITHOUT_A_LIST, scale_of
from friendprint.crawler.budget.forecast import calls_an_account
from friendprint.crawler.seeds import LARGEST_ID
from friendprint.crawler.submit import Request
from friendprint.crawler.vk.limits import month_of, month_start
from friendprint.options import DEPTHS, Options
from friendprint.scorer.id_scale import IdScale
from friendprint.store.accounts import friend_data, friend_lists, friend_rows, list_index, profiles
from friendprint.store.accounts.friend_lists import StoredList
from friendprint.store.accounts.friend_rows import FriendRows, KnownFriends, distinct
from friendprint.store.batches import batches
from friendprint.store.batches.batches import UNFINISHED, Batch
from friendprint.store.batches.work import Finding
from friendprint.store.db.database import Connection, Database
from friendprint.store.db.tables import BatchState, Evidence
from friendprint.store.scores import scores
from friendprint.store.scores.scores import Current
from friendprint.store.service import jobs, spending
from friendprint.store.service.jobs import Run
from friendprint.words import Message

log = logging.getLogger(__name__)

COMMIT_SECONDS = 60  # a change can become visible this long after the time that it bears
MOST_OWN_PROFILES = 500_000

RECRAWL_KEY = "recrawl "
DAY = 86_400
MOST_A_NIGHT = 200_000

ACCOUNTS_A_SHARD = 2_000
LATE_COMMIT_SECONDS = 300


def plan_run(database: Database, settings: Settings, run: Run) -> None:
    """Add a job for each shard of the scored accounts."""
    list_index.catch_up(database)
    now = time.time()
    with database.read() as connection:
        since = jobs.last_planned_at(connection) - LATE_COMMIT_SECONDS
        bounds = [0, *scores.every_nth_id(connection, ACCOUNTS_A_SHARD), LARGEST_ID]
    with database.write() as connection:
        if not jobs.advance_run(connection, run.id, "planned_at", now):
            return
        for after, up_to in itertools.pairwise(bounds):
            jobs.add(
                connection,
                f"run-{run.id}-{up_to}",
                "shard",
                at=now,
                run_id=run.id,
                after=after,
                up_to=up_to,
                since=since,
            )
        if run.night:
            _queue_stale_accounts(connection, settings, run.night, now)


def score_shard(
    database: Database,
    cache: ScorerCache,
    changes: ChangeFinder,
    run: Run,
    *,
    after: int,
    up_to: int,
    since: float = 0,
) -> None:
    """Score again those accounts of a shard that have new data or an old model."""
    with database.read() as connection:
        accounts = scores.page(connection, after=after, up_to=up_to)
        scorer_of = {
            depth: cache.get(connection, depth, run.model) for depth in {each.depth for each in accounts}
        }
    changed = changes.mark_outdated(accounts, run.id, since)
    versions = {depth: scorer.version for depth, scorer in scorer_of.items()}
    outdated: dict[tuple[str, IdScale], list[Current]] = defaultdict(list)
    for account in accounts:
        if account.scorer != versions[account.depth] or account.account_id in changed:
            outdated[account.depth, scale_of(account)].append(account)

    for (depth, scale), group in outdated.items():
        for start in range(0, len(group), ACCOUNTS_A_PASS):
            part = group[start : start + ACCOUNTS_A_PASS]
            findings = [Finding(each.account_id, Evidence(each.evidence), each.crawled_at) for each in part]
            _score(database, scorer_of[depth], run, findings, scale)


def close_finished_runs(database: Database, now: float) -> None:
    with database.read() as connection:
        open_runs = jobs.find_runs(connection, finished_at=None)
        over = [run for run in open_runs if run.planned_at and not jobs.count(connection, run_id=run.id)]
    for run in over:
        with database.write() as connection:
            [run] = jobs.find_runs(connection, id=run.id)
            if not jobs.advance_run(connection, run.id, "finished_at", now):
                continue
        log.info("bulk scoring finished", extra={"run": run.id, "night": run.night, "scored": run.scored})


def stop_at_share(connection: Connection, settings: Settings, now: float) -> None:
    """Cancel the recrawl once its share is spent, since accounts may cost more than the average."""
    if not settings.recrawl_share:
        return
    earlier = batches.with_key_starting(connection, RECRAWL_KEY)
    running = [batch for batch in earlier if batch.state == BatchState.RUNNING and batch.pending]
    if running and _share_left(connection, settings, earlier, now) <= 0:
        for batch in running:
            batches.switch(connection, batch.id, sources=UNFINISHED, target=BatchState.CANCELLED)


class ChangeFinder:
    """Finds the accounts whose data has changed. It keeps VK's news of friends from one shard to the next."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._news: dict[int, KnownFriends] = {}  # of one run, by its id

    def mark_outdated(self, accounts: Sequence[Current], run_id: int, since: float) -> set[int]:
        """Mark and return the accounts with new data. Their lists get what newer ones say of the same friends."""
        after = {each.account_id: max(since, each.read_at - COMMIT_SECONDS) for each in accounts}
        listed = [each.account_id for each in accounts if each.evidence == Evidence.OWN_LIST]
        listless = [each.account_id for each in accounts if each.evidence in STATES_WITHOUT_A_LIST]
        counted = {each.account_id for each in accounts if DEPTHS[each.depth].most_counted}
        with self._database.read() as connection:
            if run_id not in self._news:
                self._news.clear()  # so that the last run's is not in memory beside this one's
                self._news[run_id] = _news_since(connection, since)
            news = self._news[run_id]
            changes = [(each, at) for each, (_, at) in friend_lists.dates(connection, listed).items()]
            changes += _named_at(connection, listless)
            parts = friend_data.in_parts(connection, friend_data.own_lists(), listed)
        outdated = {each for each, at in changes if at > after[each]}
        for part in parts:
            with self._database.read() as connection:
                lists = friend_lists.read(connection, part if news else [*counted.intersection(part)])
                recounted = _counted_at(connection, {each: lists[each] for each in counted & lists.keys()})
            outdated |= {each for each, at in recounted if at > after[each]}
            outdated |= self._amend(lists, news)
        if outdated:
            with self._database.write() as connection:
                scores.mark_outdated(connection, sorted(outdated))
        return outdated

    def _amend(self, lists: dict[int, StoredList], news: KnownFriends) -> set[int]:
        rows = {account: each.rows() for account, each in lists.items()}
        held = FriendRows.end_to_end([*rows.values()])
        owners = np.repeat(np.array([*rows], dtype=np.int64), [len(each) for each in rows.values()])
        differing = distinct(owners[news.contradicted(held)]).tolist()
        if differing:
            # Together, since the difference cannot be found again once a list is amended.
            with self._database.write() as connection:
                for each in differing:
                    friend_lists.amend(connection, each, lists[each], news.update(rows[each]))
                scores.mark_outdated(connection, differing)
        return set(differing)


def _news_since(connection: Connection, since: float) -> KnownFriends:
    news = KnownFriends()
    news.add(friend_data.fetched_since(connection, since, most=MOST_OWN_PROFILES))
    lists = (rows for _, rows in friend_lists.latest(connection, since, math.inf))
    news.add_older(friend_rows.runs_of(lists, fetched_after=since, most=news.room))
    return news


def _named_at(connection: Connection, account_ids: Sequence[int]) -> Iterator[tuple[int, float]]:
    """When the newest list that names each was fetched."""
    naming_lists = list_index.lists_naming(connection, account_ids)
    dates = friend_lists.dates(connection, [*set().union(*naming_lists.values())])
    for account_id, owners in naming_lists.items():
        yield account_id, max((dates[each][0] for each in owners if each in dates), default=0)


def _counted_at(connection: Connection, lists: dict[int, StoredList]) -> list[tuple[int, float]]:
    """When a counter of any friend on each list was last fetched."""
    return [
        (account, profiles.last_counted_at(connection, each.friends.tolist()))
        for account, each in lists.items()
    ]


def _queue_stale_accounts(connection: Connection, settings: Settings, night: str, now: float) -> None:
    """Queue the stalest accounts. What is left of the share is spread over the nights left in the month."""
    earlier = batches.with_key_starting(connection, RECRAWL_KEY)
    if not settings.recrawl_share or any(batch.state in UNFINISHED for batch in earlier):
        return
    nights_left = math.ceil((month_start(now, months_ahead=1) - now) / DAY)
    allowance = _share_left(connection, settings, earlier, now) / nights_left

    cost = {depth: calls_an_account(Options(depth=depth)) for depth in DEPTHS}
    by_depth = defaultdict(list)
    most = min(MOST_A_NIGHT, max(0, int(allowance / min(cost.values()))))
    for account in scores.stalest(connection, before=now - settings.fresh_days * DAY, most=most):
        allowance -= cost[account.depth]
        if allowance < 0:
            break
        by_depth[account.depth].append(str(account.account_id))
    for depth, seeds in by_depth.items():
        key = f"{RECRAWL_KEY}{month_of(now)} {night} {depth}"
        title = Message("Stale accounts, {night}", night=night)
        request = Request(seeds=seeds, options=Options(depth=depth), title=title, key=key)
        submit_request(connection, request, settings, queued=True)
        log.info("stale accounts queued", extra={"accounts": len(seeds), "depth": depth})


def _share_left(connection: Connection, settings: Settings, earlier: list[Batch], now: float) -> float:
    start = month_start(now, months_ahead=0)
    this_month = [b for b in earlier if b.state in UNFINISHED or (b.finished_at or b.created_at) >= start]
    spent = sum(sum(spending.of_batch(connection, batch.id).values()) for batch in this_month)
    return settings.recrawl_share * settings.monthly_calls - spent


def _score(
    database: Database, scorer: AccountScorer, run: Run, findings: Sequence[Finding], scale: IdScale
) -> None:
    read_at, depth = time.time(), scorer.depth
    with database.read() as connection:
        digests = scores.stored_features(
            connection, scorer.digest_kind, [each.account_id for each in findings]
        )
        scored = scorer.score(
            connection, [each for each in findings if each.account_id not in digests], scale=scale
        )
    digested = [each for each in findings if each.account_id in digests]
    from_digests = (
        scorer.score_digests(digested, [digests[each.account_id] for each in digested]) if digested else []
    )

    with database.write_in_parts() as connection:
        save = partial(scores.save, connection, depth=depth, newest_ids=scale, scorer=scorer.version)
        saved = save(scored.scores, read_at=read_at)
        scores.replace_features(connection, saved, scorer.digest_kind, scored.digests)
        # Stored features are known to be right as of the run's look for new data, and no later.
        saved |= save(from_digests, read_at=run.planned_at or read_at)
        jobs.count_scored(connection, run.id, len(saved))
