"""Derives the jobs that the database calls for, and runs one. Any number of processes may do both."""

import logging
import time

from friendprint.app.audits.starting import cancel_stale_audits
from friendprint.app.scoring.batch_scorer import BatchScorer
from friendprint.app.service import bulk_scoring, nights, recrawl
from friendprint.app.service.new_data import NewData
from friendprint.app.settings import Settings
from friendprint.app.watching import alerts, checks, webhook
from friendprint.errors import ScorerError, StoreUnavailable
from friendprint.store import batches, jobs, spending
from friendprint.store.database import Connection, Database
from friendprint.store.jobs import Job
from friendprint.words import ENGLISH, language

log = logging.getLogger(__name__)

BATCH_JOB_SECONDS = 8
TAKEN_SECONDS = 40  # after which the job of a killed or frozen worker is offered again
LOST_SECONDS = 15  # after which a job that nobody took is taken to have been lost with the queue
ENTRIES_SUMMED_A_SECOND = 30_000  # spaces out a large batch's jobs, each of which sums it up anew
SPENDING_KEPT_MINUTES = 7 * 24 * 60


def start_run(connection: Connection, night: str | None, model: str | None, now: float) -> int | None:
    run_id = jobs.start_run(connection, night, model, now)
    if run_id:
        jobs.add(connection, f"run-{run_id}", "plan", at=now, run_id=run_id)
        log.info("bulk scoring started", extra={"run": run_id, "night": night})
    return run_id


class ScoringJobs:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings
        self._scorer = BatchScorer(database, settings)
        self._new_data = NewData(database)

    def schedule(self, now: float) -> None:
        bulk_scoring.close_finished_runs(self._database, now)
        with self._database.write() as connection:
            if start_run(
                connection, f"{nights.last_due(now, self._settings.nightly_at):%Y-%m-%d}", None, now
            ):
                spending.drop_before(connection, int(now // 60) - SPENDING_KEPT_MINUTES)
                cancel_stale_audits(connection, self._settings, now)
                jobs.drop_workers(connection, before=now - 86_400)
            for batch in batches.needing_a_scorer(connection):
                wait = min(30, batch.done / ENTRIES_SUMMED_A_SECOND) if batch.pending else 0
                jobs.add(connection, f"batch-{batch.id}", "batch", at=now + wait, batch_id=batch.id)
            recrawl.stop_at_share(connection, self._settings, now)
            checks.close_checks(connection, now)
            checks.start_nightly_checks(connection, self._settings, now)

    def offer(self, now: float, *, most: int, run_id: int | None = None) -> list[str]:
        with self._database.write() as connection:
            return jobs.offer(connection, now, again_at=now + LOST_SECONDS, most=most, run_id=run_id)

    def run(self, key: str) -> None:
        """Does nothing if the job is finished or taken. A job that fails is offered again, later each time."""
        with self._database.write() as connection:
            job = jobs.take(connection, key, time.time(), until=time.time() + TAKEN_SECONDS)
        if job is None:
            return
        try:
            with language(ENGLISH):  # its error is stored
                self._do(job)
        except Exception as error:
            expected = isinstance(error, ScorerError | StoreUnavailable | webhook.NotDelivered)
            what = "an alert was not delivered" if job.kind == alerts.DELIVERY else "a scoring job failed"
            log.error(what, extra={"job": key, "error": str(error)}, exc_info=not expected)
            with self._database.write() as connection:
                retry_at = time.time() + min(2 * 2 ** min(job.failures, 10), 600)
                jobs.fail(connection, job, str(error)[:500], time.time(), retry_at=retry_at)
        else:
            with self._database.write() as connection:
                jobs.finish(connection, job)

    def _do(self, job: Job) -> None:
        if job.kind == "batch":
            self._scorer.score_batch(job.arguments["batch_id"], seconds=BATCH_JOB_SECONDS)
            return
        if job.kind == alerts.DELIVERY:
            webhook.deliver(self._database, self._settings, job.arguments["alert_id"])
            return
        with self._database.read() as connection:
            [run] = jobs.find_runs(connection, id=job.run_id)
        if job.kind == "plan":
            bulk_scoring.plan_run(self._database, self._settings, run)
        elif job.kind == "shard":
            bulk_scoring.score_shard(self._database, self._scorer.cache, self._new_data, run, **job.arguments)
        # The first release also queued jobs that rewrote finished batches. Those end undone.
