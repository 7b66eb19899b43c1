"""The parts that a service process can run: the crawler, scoring in place, and scoring through RQ."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar

from redis import Redis
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job, JobStatus
from rq.serializers import JSONSerializer

from friendprint.app.config.database import check_source
from friendprint.app.config.settings import Settings
from friendprint.app.run.crawling import crawler_config, stop_when_set, tune_interpreter
from friendprint.app.scoring.models import check_model
from friendprint.app.service.process import Process, report_as_worker, through_outages
from friendprint.app.service.scoring_jobs import ScoringJobs
from friendprint.crawler.engine.session import open_crawler
from friendprint.crawler.pool.tokens import NO_TOKEN
from friendprint.errors import UserError

log = logging.getLogger(__name__)

QUEUE = "friendprint"
LONGEST_QUEUE = 32  # the database holds the backlog
JOB_TIMEOUT_SECONDS = 3_600
FAILURE_KEPT_SECONDS = 3_600
TICK_SECONDS = 0.5
POLL_SECONDS = 1

_jobs: ContextVar[ScoringJobs] = ContextVar("jobs")


def start_crawling(process: Process) -> None:
    tune_interpreter()
    process.start(lambda: asyncio.run(_crawl(process)))


def start_scoring(process: Process, *, here: bool) -> None:
    """Score in this process if `here` or if there is no Redis, and otherwise hand the jobs to the workers."""
    jobs = ScoringJobs(process.database, process.settings)
    queue = None if here else open_queue(process.settings)
    if queue is None:
        check_model(process.settings.model)
        process.start(lambda: _run_jobs_here(jobs, process.stop))
        process.start(lambda: report_as_worker(process))
    else:
        process.start(lambda: _feed_queue(jobs, queue, process.stop))


def run_worker(process: Process) -> None:
    """Take jobs from RQ until stopped. It does not fork, so the models are loaded once."""
    queue = open_queue(process.settings)
    if queue is None:
        raise UserError(
            "A worker needs FRIENDPRINT_REDIS_URL. Without it, `crawl` and `up` score by themselves."
        )
    check_model(process.settings.model)
    jobs = ScoringJobs(process.database, process.settings)
    _jobs.set(jobs)
    process.start(lambda: _feed_queue(jobs, queue, process.stop))
    process.start(lambda: report_as_worker(process))
    logging.getLogger("rq").setLevel(logging.WARNING)
    through_outages(lambda: _take_jobs(queue, process.stop), process.stop)


def open_queue(settings: Settings) -> Queue | None:
    if settings.redis_url is None:
        return None
    try:
        redis = Redis.from_url(
            settings.redis_url.get_secret_value(), socket_connect_timeout=5, socket_timeout=30
        )
    except ValueError:
        raise UserError(
            "FRIENDPRINT_REDIS_URL must be an address such as redis://localhost:6379/0."
        ) from None
    return Queue(QUEUE, connection=redis, serializer=JSONSerializer)


def run_job(key: str) -> None:
    """Run one job. RQ calls this."""
    _jobs.get().run(key)


class ArgumentsOnlyJob(Job):
    """A job that takes only its arguments from Redis, where anyone could name a function, callback or webhook."""

    @property
    def func(self) -> Callable[[str], None]:
        return run_job

    def restore(self, raw_data: dict[bytes, bytes]) -> None:
        status = raw_data.get(b"status", b"").decode(errors="replace")
        ours = {
            "origin": QUEUE,
            "status": status if status in tuple(JobStatus) else JobStatus.QUEUED.value,
            "timeout": JOB_TIMEOUT_SECONDS,
            "result_ttl": 0,
            "failure_ttl": FAILURE_KEPT_SECONDS,
        }
        fields = {name.encode(): str(value).encode() for name, value in ours.items()}
        super().restore(fields | {b"data": raw_data.get(b"data", b"")})


def _feed_queue(jobs: ScoringJobs, queue: Queue, stop: threading.Event) -> None:
    while not stop.is_set():
        jobs.schedule(time.time())
        for key in jobs.offer(time.time(), most=max(0, LONGEST_QUEUE - len(queue))):
            queue.enqueue(
                run_job,
                key,
                job_timeout=JOB_TIMEOUT_SECONDS,
                result_ttl=0,
                failure_ttl=FAILURE_KEPT_SECONDS,
            )
        stop.wait(TICK_SECONDS)


def _run_jobs_here(jobs: ScoringJobs, stop: threading.Event) -> None:
    while not stop.is_set():
        jobs.schedule(time.time())
        if keys := jobs.offer(time.time(), most=1):
            jobs.run(keys[0])
        else:
            stop.wait(TICK_SECONDS)


async def _crawl(process: Process) -> None:
    check_source(process.database, process.settings)
    async with (
        open_crawler(process.database, crawler_config(process.settings)) as crawler,
        asyncio.TaskGroup() as tasks,
    ):
        if not crawler.dispatcher.pool.tokens:
            log.warning(f"{NO_TOKEN} Waiting for one; the dashboard asks for it too.")
        tasks.create_task(crawler.work.run_queue())
        await stop_when_set(process.stop, crawler)


def _take_jobs(queue: Queue, stop: threading.Event) -> None:
    """Run jobs until stopped.

    RQ's own loop would take over the signals and not stop while Redis is down. It would also start a thread
    that listens for a minute at a time, which redis-py waits for on exit.
    """
    queue.job_class = ArgumentsOnlyJob  # which the cleaning of abandoned jobs goes by
    worker = SimpleWorker(
        [queue], connection=queue.connection, serializer=JSONSerializer, job_class=ArgumentsOnlyJob
    )
    worker.register_birth()  # type: ignore[no-untyped-call]
    while not stop.is_set():
        worker.heartbeat()
        with suppress(DequeueTimeout, ValueError):  # the second, for what is no job's id
            if worker.should_run_maintenance_tasks:
                worker.run_maintenance_tasks()  # type: ignore[no-untyped-call]
            if taken := Queue.dequeue_any(
                [queue], POLL_SECONDS, queue.connection, job_class=ArgumentsOnlyJob, serializer=JSONSerializer
            ):
                worker.execute_job(*taken)
    worker.register_death()  # type: ignore[no-untyped-call]
