"""The scoring stage: gives the crawled accounts of a batch their verdicts."""

import math
import time
from collections.abc import Sequence
from typing import Any

from friendprint.app.config.settings import Settings
from friendprint.app.scoring.account_scorer import REBUILDABLE, AccountScorer, ScoredAccounts, ScorerCache
from friendprint.app.scoring.audience_judge import AudienceJudge
from friendprint.app.scoring.models import check_scan
from friendprint.app.scoring.stored_inputs import scale_of
from friendprint.app.scoring.summing_up import counts_of, describe_friends, facts_of
from friendprint.crawler.kinds import kind_of
from friendprint.errors import ScorerError
from friendprint.options import DEPTHS
from friendprint.scorer.models.trained import UNSCORED
from friendprint.store.accounts import friend_data, list_index
from friendprint.store.batches import batches, records
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.summary import LabelCount
from friendprint.store.batches.work import Finding
from friendprint.store.db.database import Connection, Database
from friendprint.store.db.tables import BatchState, Evidence, Stage
from friendprint.store.scores import results, scores
from friendprint.store.scores.results import Score
from friendprint.words import N_

ACCOUNTS_A_PASS = 8_000  # a write of thousands touches most pages of the indexes, however many more it has
NOT_STORED = N_("its friends are no longer stored; scan it again")


class BatchScorer:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self.cache = ScorerCache(settings.model, settings.base_rate)

    def score_batch(self, batch_id: int, *, seconds: float = math.inf) -> None:
        """Score what awaits it, for at most about this long. Running it twice at once does no harm."""
        deadline = time.monotonic() + seconds
        with self._database.read() as connection:
            if not (batch := _still_open(connection, batch_id)):
                return
            scorer = self.cache.get(connection, batch.depth, batch.options.model, batch.options.base_rate)
            labels = records.count_labels(connection)

        check_scan(scorer.model_source, batch.depth, with_posts=batch.options.with_posts)
        list_index.catch_up(self._database)
        crawl_is_over = not batch.unlisted and not batch.pending
        # Whether all its rows so far have had this model, base rate and labels.
        uniform = not batch.done or batch.summary.scorer == scorer.version
        if crawl_is_over and batch.stage == Stage.CRAWLING:
            with self._database.write() as connection:
                if batches.begin_scoring(connection, batch.id):
                    # Closed accounts scored earlier did not yet have all the lists that name them.
                    results.score_again(connection, batch.id, REBUILDABLE if uniform else tuple(Evidence))
                    uniform = True
        while self._score_some(batch, scorer) and time.monotonic() < deadline:
            pass
        self._sum_up(batch.id, scorer, labels, uniform=uniform)

    def _sum_up(self, batch_id: int, scorer: AccountScorer, labels: LabelCount, *, uniform: bool) -> None:
        """Update the batch's summary, and finish the batch if nothing is left to do."""
        with self._database.read() as connection:
            if not (batch := _still_open(connection, batch_id)):
                return
            judged = batch.summary.judged == batch.done and not results.any_not_judged(connection, batch.id)
        model = scorer.model if DEPTHS[batch.depth].reads_friends else scorer.audience_model
        found: dict[str, Any] = {
            "model": model.name,
            "model_source": scorer.model_source,
            "model_facts": facts_of(scorer.model),
            "base_rate": scorer.base_rate,
            "labels": labels,
            "scorer": scorer.version if uniform else None,
            "first_look": _goes_on_by_itself(batch),  # judging reads every list, so it waits for a stop
        }
        judge = AudienceJudge(self._database, batch, scorer)
        if found["first_look"]:
            found["audiences"] = judge.first_look()
        elif not judged:
            found |= {"audiences": judge.judge(), "judged": batch.done}
        complete = batch.stage == Stage.SCORING and not (batch.unlisted or batch.pending or batch.crawled)
        ends = complete or batch.state == BatchState.CANCELLED
        friends = describe_friends(self._database, batch, scorer.model) if ends else None
        with self._database.read() as connection:
            found |= counts_of(connection, batch.id) | {"friends": friends and friends.figures}
            dates = friend_data.of_batch(connection, batch.id, friends.sampled if friends else [])
        with self._database.write() as connection:
            if batches.lock_unless_done(connection, batch.id):
                batches.change_summary(connection, batch.id, found)
                batches.change(connection, batch.id, **dates)
                if friends:
                    records.save_groups(connection, batch.id, friends.members)
                if complete and not kind_of(batch).add_round(
                    connection, *batches.matching(connection, id=batch.id)
                ):
                    batches.finish(connection, batch.id, time.time())

    def _score_some(self, batch: Batch, scorer: AccountScorer) -> bool:
        read_at = time.time()
        with self._database.read() as connection:
            findings = results.awaiting_score(connection, batch.id, most=ACCOUNTS_A_PASS)
            scored = scorer.score(connection, findings, scale=scale_of(batch), batch_id=batch.id)
            usual, current = scorer, scored
            if batch.options.model or batch.options.base_rate:
                usual, current = self._by_the_settings(connection, batch, findings) or (
                    scorer,
                    ScoredAccounts(),
                )
        if not findings:
            return False
        with self._database.write_in_parts() as connection:
            saved = scores.save(
                connection,
                [score for score in current.scores if score.evidence != Evidence.SUPPLIED_LIST],
                depth=batch.depth,
                newest_ids=scale_of(batch),
                scorer=usual.version,
                read_at=read_at,
            )
            scores.replace_features(connection, saved, usual.digest_kind, current.digests)
            results.save(connection, batch.id, scored.scores)
            gone = _inherited(batch, findings).intersection(scored.incomplete)
            results.save(connection, batch.id, _not_stored(findings, gone))
            results.crawl_again(
                connection, batch.id, [each for each in scored.incomplete if each not in gone]
            )
        return True

    def _by_the_settings(
        self, connection: Connection, batch: Batch, findings: Sequence[Finding]
    ) -> tuple[AccountScorer, ScoredAccounts] | None:
        """Score the crawl's news as the settings say, since a batch's own model or rate makes no current score."""
        try:
            usual = self.cache.get(connection, batch.depth)
            check_scan(usual.model_source, batch.depth, with_posts=batch.options.with_posts)
        except ScorerError:
            return None  # the settings' model cannot score this crawl
        news = scores.news_among(connection, findings)
        return usual, usual.score(connection, news, scale=scale_of(batch), batch_id=batch.id)


def _still_open(connection: Connection, batch_id: int) -> Batch | None:
    batch = batches.get(connection, batch_id)
    return batch if batch and batch.state != BatchState.DONE else None


def _inherited(batch: Batch, findings: Sequence[Finding]) -> set[int]:
    """Find the accounts that a copy has from its origin. Nobody has agreed to fetch their lists again."""
    return {
        each.account_id
        for each in findings
        if batch.stored_only or (batch.origin_id and each.crawled_at < batch.created_at)
    }


def _not_stored(findings: Sequence[Finding], account_ids: set[int]) -> list[Score]:
    return [
        Score(account_id, Evidence.NOT_STORED, crawled_at, UNSCORED, None, NOT_STORED, None, False, False, "")
        for account_id, _, crawled_at in findings
        if account_id in account_ids
    ]


def _goes_on_by_itself(batch: Batch) -> bool:
    running = batch.queued and batch.state == BatchState.RUNNING and not batch.waiting_for
    return running and bool(batch.pending or batch.unlisted or batch.crawled)
