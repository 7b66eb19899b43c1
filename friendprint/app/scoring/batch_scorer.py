"""The scoring stage: gives the crawled accounts of a batch their verdicts."""

import math
import time
from typing import Any

from friendprint.app.scoring.account_scorer import REBUILDABLE, AccountScorer, ScorerCache
from friendprint.app.scoring.audience_judge import AudienceJudge
from friendprint.app.scoring.models import check_scan
from friendprint.app.scoring.stored_lists import scale_of
from friendprint.app.scoring.summary import sum_again
from friendprint.app.settings import Settings
from friendprint.store import batches, results, scores
from friendprint.store.batches import Batch
from friendprint.store.database import Database
from friendprint.store.tables import BatchState, Evidence, Stage

ACCOUNTS_A_PASS = 2_000


class BatchScorer:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self.cache = ScorerCache(settings.model, settings.base_rate)

    def score_batch(self, batch_id: int, *, seconds: float = math.inf) -> None:
        """Score what awaits it, for at most about this long. Running it twice at once does no harm."""
        deadline = time.monotonic() + seconds
        with self._database.read() as connection:
            batch = batches.get(connection, batch_id)
            if batch is None:
                return
            scorer = self.cache.get(connection, batch.depth, batch.options.model, batch.options.base_rate)

        check_scan(scorer.model_source, batch.depth, with_posts=batch.options.with_posts)
        crawl_is_over = not batch.unlisted and not batch.pending
        if crawl_is_over and batch.stage != Stage.SCORING:
            with self._database.write() as connection:
                # Closed accounts scored earlier did not yet have all the lists that name them.
                results.score_again(connection, batch.id, REBUILDABLE)
                batches.change(connection, batch.id, stage=Stage.SCORING)
        while self._score_some(batch, scorer) and time.monotonic() < deadline:
            pass

        self.sum_up(batch.id)
        if crawl_is_over:
            with self._database.write() as connection:
                batches.finish_if_complete(connection, batch.id, time.time())

    def catch_up(self, batch_id: int, *, model: str | None) -> None:
        """After a run, score the rows that it passed by: supplied lists, and accounts since crawled deeper."""
        with self._database.read() as connection:
            batch = batches.get(connection, batch_id)
            if batch is None:
                return
            scorer = self.cache.get(connection, batch.depth, model)
            behind = results.scored_by_others(connection, batch.id, scorer.model_names)
        for start in range(0, len(behind), ACCOUNTS_A_PASS):
            with self._database.read() as connection:
                scored = scorer.score(
                    connection,
                    behind[start : start + ACCOUNTS_A_PASS],
                    scale=scale_of(batch),
                    batch_id=batch.id,
                )
            with self._database.write() as connection:
                results.overwrite(connection, batch.id, scored.scores)
        self.sum_up(batch.id, model=model)

    def sum_up(self, batch_id: int, *, model: str | None = None) -> None:
        """`model` is the one that a run has just scored the batch with."""
        with self._database.read() as connection:
            batch = batches.get(connection, batch_id)
            if batch is None:
                return
            scorer = self.cache.get(
                connection, batch.depth, batch.options.model or model, batch.options.base_rate
            )
            judged = (batch.summary or {}).get("judged") == batch.done
            # Without their lists, the members would seem to have no ties.
            stands = (judged and not results.any_not_judged(connection, batch.id)) or (
                batch.summary
                and batch.state == BatchState.DONE
                and results.any_list_gone(connection, batch.id)
            )
        found: dict[str, Any] = {
            "model": scorer.model.name,
            "model_source": scorer.model_source,
            "base_rate": scorer.base_rate,
            "first_look": _goes_on_by_itself(batch),  # judging reads every list, so it waits for a stop
        }
        judge = AudienceJudge(self._database, batch, scorer)
        if found["first_look"]:
            found["audiences"] = judge.first_look()
        elif not stands:
            found |= {"audiences": judge.judge(), "judged": batch.done}
        sum_again(self._database, batch.id, found)

    def _score_some(self, batch: Batch, scorer: AccountScorer) -> bool:
        read_at = time.time()
        with self._database.read() as connection:
            findings = results.awaiting_score(connection, batch.id, most=ACCOUNTS_A_PASS)
            scored = scorer.score(connection, findings, scale=scale_of(batch), batch_id=batch.id)
        if not findings:
            return False
        with self._database.write_in_parts() as connection:
            from_vk = [score for score in scored.scores if score.evidence != Evidence.SUPPLIED_LIST]
            saved = scores.save(
                connection,
                from_vk,
                depth=batch.depth,
                newest_ids=scale_of(batch),
                scorer=scorer.version,
                read_at=read_at,
            )
            scores.replace_features(connection, saved, scorer.digest_kind, scored.digests)
            results.save(connection, batch.id, scored.scores)
            results.crawl_again(connection, batch.id, scored.incomplete)
        return True


def _goes_on_by_itself(batch: Batch) -> bool:
    running = batch.queued and batch.state == BatchState.RUNNING and not batch.waiting_for
    return running and bool(batch.pending or batch.unlisted or batch.crawled)
