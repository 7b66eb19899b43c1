"""The long-lived crawler, and how its scoring jobs get done: through RQ, or right here."""

import asyncio
import logging
import threading
import time

from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

from friendprint.app.config.database import check_source
from friendprint.app.config.settings import Settings
from friendprint.app.run.runner import crawler_config, stop_when_set, tune_interpreter
from friendprint.app.scoring.models import check_model
from friendprint.app.service.process import Process, report_as_worker
from friendprint.app.service.scoring_jobs import ScoringJobs
from friendprint.crawler.engine.session import open_crawler
from friendprint.crawler.pool.tokens import NO_TOKEN
from friendprint.errors import UserError

log = logging.getLogger(__name__)

QUEUE = "friendprint"
JOB_FUNCTION = "friendprint.app.service.worker.run_job"
LONGEST_QUEUE = 32  # the database holds the backlog
JOB_TIMEOUT_SECONDS = 3_600
FAILURE_KEPT_SECONDS = 3_600
TICK_SECONDS = 0.5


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


def feed_queue(jobs: ScoringJobs, queue: Queue, stop: threading.Event) -> None:
    while not stop.is_set():
        jobs.schedule(time.time())
        for key in jobs.offer(time.time(), most=max(0, LONGEST_QUEUE - len(queue))):
            queue.enqueue(
                JOB_FUNCTION,
                key,
                job_timeout=JOB_TIMEOUT_SECONDS,
                result_ttl=0,
                failure_ttl=FAILURE_KEPT_SECONDS,
            )
        stop.wait(TICK_SECONDS)


def run_jobs_here(jobs: ScoringJobs, stop: threading.Event) -> None:
    while not stop.is_set():
        jobs.schedule(time.time())
        if keys := jobs.offer(time.time(), most=1):
            jobs.run(keys[0])
        else:
            stop.wait(TICK_SECONDS)


def start_crawling(process: Process) -> None:
    def crawl() -> None:
        check_source(process.database, process.settings)
        asyncio.run(_crawl(process))

    tune_interpreter()
    process.start(crawl)


def start_scoring(process: Process, *, here: bool) -> None:
    """Score in this process if `here` or if there is no Redis, and otherwise hand the jobs to the workers."""
    jobs = ScoringJobs(process.database, process.settings)
    queue = None if here else open_queue(process.settings)
    if queue is None:
        check_model(process.settings.model)
        process.start(lambda: run_jobs_here(jobs, process.stop))
        process.start(lambda: report_as_worker(process))
    else:
        process.start(lambda: feed_queue(jobs, queue, process.stop))


async def _crawl(process: Process) -> None:
    async with (
        open_crawler(process.database, crawler_config(process.settings)) as crawler,
        asyncio.TaskGroup() as tasks,
    ):
        if not crawler.dispatcher.pool.tokens:
            log.warning(f"{NO_TOKEN} Waiting for one; the dashboard asks for it too.")
        tasks.create_task(crawler.work.run_queue())
        await stop_when_set(process.stop, crawler)
