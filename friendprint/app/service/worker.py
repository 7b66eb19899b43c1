"""The RQ worker. It does not fork, so its models are loaded once."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar

from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job, JobStatus
from rq.serializers import JSONSerializer

from friendprint.app.scoring.models import check_model
from friendprint.app.service.crawl import (
    FAILURE_KEPT_SECONDS,
    JOB_TIMEOUT_SECONDS,
    QUEUE,
    feed_queue,
    open_queue,
)
from friendprint.app.service.process import Process, outwait, report_as_worker
from friendprint.app.service.scoring_jobs import ScoringJobs
from friendprint.errors import UserError

POLL_SECONDS = 1

_jobs: ContextVar[ScoringJobs] = ContextVar("jobs")


def run_job(key: str) -> None:
    """What RQ calls, by name."""
    _jobs.get().run(key)


class ScoringJob(Job):
    """Takes only its arguments from Redis. Whoever can write there could name any function, callback or webhook."""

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


def work(process: Process) -> None:
    queue = open_queue(process.settings)
    if queue is None:
        raise UserError(
            "A worker needs FRIENDPRINT_REDIS_URL. Without it, `crawl` and `up` score by themselves."
        )
    check_model(process.settings.model)
    jobs = ScoringJobs(process.database, process.settings)
    _jobs.set(jobs)
    process.start(lambda: feed_queue(jobs, queue, process.stop))
    process.start(lambda: report_as_worker(process))
    logging.getLogger("rq").setLevel(logging.WARNING)
    outwait(lambda: _take_jobs(queue, process.stop), process.stop)


def _take_jobs(queue: Queue, stop: threading.Event) -> None:
    """Run jobs until stopped.

    RQ's own loop would take over the signals and not stop while Redis is down. It would also start a thread
    that listens for a minute at a time, which redis-py waits for on exit.
    """
    queue.job_class = ScoringJob  # which the cleaning of abandoned jobs goes by
    worker = SimpleWorker(
        [queue], connection=queue.connection, serializer=JSONSerializer, job_class=ScoringJob
    )
    worker.register_birth()  # type: ignore[no-untyped-call]
    while not stop.is_set():
        worker.heartbeat()
        with suppress(DequeueTimeout, ValueError):  # the second, for what is no job's id
            if worker.should_run_maintenance_tasks:
                worker.run_maintenance_tasks()  # type: ignore[no-untyped-call]
            if taken := Queue.dequeue_any(
                [queue], POLL_SECONDS, queue.connection, job_class=ScoringJob, serializer=JSONSerializer
            ):
                worker.execute_job(*taken)
    worker.register_death()  # type: ignore[no-untyped-call]
