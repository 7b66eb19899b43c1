"""Derives the jobs that the database calls for and runs them, for the service or for a person who asks."""

import logging
import time
from dataclasses import replace

from friendprint.app.audits.starting import cancel_stale_audits
from friendprint.app.config.settings import Settings
from friendprint.app.results.status import Status, current_statuses, get_batch
from friendprint.app.run.steering import copy_for_rescoring
from friendprint.app.run.submitting import checked
from friendprint.app.scoring.batch_scorer import BatchScorer
from friendprint.app.scoring.models import check_model, model_source
from friendprint.app.service import nightly
from friendprint.app.watching import checks, webhook
from friendprint.crawler.submit import Request
from friendprint.crawler.vk.limits import minute_of
from friendprint.errors import ScorerError, StoreUnavailable, UserError
from friendprint.store.accounts import profiles
from friendprint.store.batches import batches
from friendprint.store.db.database import Connection, Database
from friendprint.store.db.tables import BatchState
from friendprint.store.service import jobs, spending
from friendprint.store.service.jobs import Job, Run
from friendprint.words import ENGLISH, language

log = logging.getLogger(__name__)

BATCH_JOB_SECONDS = 8
TAKEN_SECONDS = 40  # after which the job of a killed or frozen worker is offered again
LOST_SECONDS = 15  # after which a job that nobody took is taken to have been lost with the queue
ENTRIES_SUMMED_A_SECOND = 30_000  # spaces out a large batch's jobs, each of which sums it up anew
SPENDING_KEPT_MINUTES = 7 * 24 * 60

MOST_FAILURES = 3


class ScoringJobs:
    """Schedules jobs and runs them. Any number of processes may do both."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings
        self._scorer = BatchScorer(database, settings)
        self._changes = nightly.ChangeFinder(database)

    def schedule(self, now: float) -> None:
        nightly.close_finished_runs(self._database, now)
        with self._database.write() as connection:
            if _start_run(connection, f"{self._settings.last_nightly_start(now):%Y-%m-%d}", None, now):
                spending.drop_before(connection, minute_of(now) - SPENDING_KEPT_MINUTES)
                cancel_stale_audits(connection, self._settings, now)
                jobs.drop_workers(connection, before=now - 86_400)
            for batch in batches.needing_a_scorer(connection):
                wait = min(30, batch.done / ENTRIES_SUMMED_A_SECOND) if batch.pending else 0
                jobs.add(connection, f"batch-{batch.id}", "batch", at=now + wait, batch_id=batch.id)
            nightly.stop_at_share(connection, self._settings, now)
            checks.close_checks(connection, now)
            checks.start_nightly_checks(connection, self._settings, now)

    def offer(self, now: float, *, most: int, run_id: int | None = None) -> list[str]:
        with self._database.write() as connection:
            return jobs.offer(connection, now, again_at=now + LOST_SECONDS, most=most, run_id=run_id)

    def run(self, key: str) -> None:
        """Run a job unless it is finished or taken. One that fails is offered again, later each time."""
        with self._database.write() as connection:
            job = jobs.take(connection, key, time.time(), until=time.time() + TAKEN_SECONDS)
        if job is None:
            return
        try:
            with language(ENGLISH):  # its error is stored
                self._do(job)
        except Exception as error:
            expected = isinstance(error, ScorerError | StoreUnavailable | webhook.NotDelivered)
            what = "an alert was not delivered" if job.kind == checks.DELIVERY else "a scoring job failed"
            log.error(what, extra={"job": key, "error": str(error)}, exc_info=not expected)
            with self._database.write() as connection:
                retry_at = time.time() + min(2 * 2 ** min(job.failures, 10), 600)
                jobs.fail(connection, job, str(error)[:500], time.time(), retry_at=retry_at)
        else:
            with self._database.write() as connection:
                jobs.finish(connection, job)

    def _do(self, job: Job) -> None:
        match job.kind:
            case "batch":
                self._scorer.score_batch(job.arguments["batch_id"], seconds=BATCH_JOB_SECONDS)
            case checks.DELIVERY:
                webhook.deliver(self._database, self._settings, job.arguments["alert_id"])
            case "plan":
                nightly.plan_run(self._database, self._settings, self._run_of(job))
            case "shard":
                run, cache = self._run_of(job), self._scorer.cache
                nightly.score_shard(self._database, cache, self._changes, run, **job.arguments)

    def _run_of(self, job: Job) -> Run:
        with self._database.read() as connection:
            [run] = jobs.find_runs(connection, id=job.run_id)
        return run


def rescore_batch(
    database: Database, settings: Settings, batch_id: int, model: str | None, base_rate: float | None
) -> Status:
    """Score a batch again as a new one. Without `model` and `base_rate` it follows the settings, not its origin."""
    with database.read() as connection:
        batch = get_batch(connection, batch_id)
    options = replace(batch.options, model=model, base_rate=base_rate)
    options = checked(Request(seeds=[], options=options), settings).options
    with database.write() as connection:
        copy_id = copy_for_rescoring(connection, batch, options, queued=False)
    try:
        BatchScorer(database, settings).score_batch(copy_id)
    except BaseException:
        with database.write() as connection:  # no other process would take it up
            batches.switch(connection, copy_id, sources=batches.UNFINISHED, target=BatchState.CANCELLED)
        raise
    with database.read() as connection:
        return current_statuses(connection, settings, [copy_id])[0]


def rescore_now(database: Database, settings: Settings, model: str | None) -> int:
    """Bring every current score up to date, and return how many were scored. Workers that are up take a share."""
    # Named in the run, so that workers with other settings do not score part of it differently.
    source = model_source(model or settings.model or "forest", "{depth}")
    with database.read() as connection:
        check_model(source, with_posts=profiles.has_walls(connection))
    runner = ScoringJobs(database, settings)
    with database.write() as connection:
        run_id = _start_run(connection, None, source, time.time())
    while True:
        if keys := runner.offer(time.time(), most=1, run_id=run_id):
            runner.run(keys[0])
            continue
        nightly.close_finished_runs(database, time.time())
        with database.write() as connection:
            [run] = jobs.find_runs(connection, id=run_id)
            if run.finished_at and not jobs.count(connection, run_id=run.id):
                return run.scored
            stuck = [
                job
                for job in jobs.failing(connection)
                if job.run_id == run.id and job.failures >= MOST_FAILURES
            ]
            if stuck:
                jobs.drop_run(connection, run.id)
        if stuck:
            raise UserError(f"Scoring stopped after {run.scored:,} accounts: {stuck[0].error}")
        time.sleep(0.05)


def _start_run(connection: Connection, night: str | None, model: str | None, now: float) -> int | None:
    run_id = jobs.start_run(connection, night, model, now)
    if run_id:
        jobs.add(connection, f"run-{run_id}", "plan", at=now, run_id=run_id)
        log.info("bulk scoring started", extra={"run": run_id, "night": night})
    return run_id
