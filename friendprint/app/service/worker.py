"""The RQ worker. It does not fork, so its models are loaded once."""

from contextlib import suppress
from contextvars import ContextVar

from redis import RedisError
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer

from friendprint.app.scoring.models import check_model
from friendprint.app.service.job_queue import feed_queue, open_queue
from friendprint.app.service.outages import outwait
from friendprint.app.service.process import Process
from friendprint.app.service.scoring_jobs import ScoringJobs
from friendprint.errors import UserError

POLL_SECONDS = 1

_jobs: ContextVar[ScoringJobs] = ContextVar("jobs")


def run_job(key: str) -> None:
    """What RQ calls, by name."""
    _jobs.get().run(key)


class Worker(SimpleWorker):
    """Leaves signals and outages to the process, which has one way to handle each."""

    process: Process

    def _install_signal_handlers(self) -> None:
        pass

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[Job, Queue] | None:
        with suppress(RedisError):
            while not self.process.stop.is_set():
                self.heartbeat()
                with suppress(DequeueTimeout):
                    return Queue.dequeue_any(
                        self.queues, POLL_SECONDS, self.connection, serializer=JSONSerializer
                    )
        return None


def work(process: Process) -> None:
    queue = open_queue(process.settings)
    if queue is None:
        raise UserError(
            "A worker needs FRIENDPRINT_REDIS_URL. Without it, `crawl` and `up` score by themselves."
        )
    check_model(process.settings.model)
    jobs = ScoringJobs(process.database, process.settings)
    _jobs.set(jobs)
    process.start(lambda: feed_queue(jobs, queue, process.stop, is_worker=True))

    def until_redis_fails() -> None:
        worker = Worker([queue], connection=queue.connection, serializer=JSONSerializer)
        worker.process = process
        worker.work(logging_level="WARNING")

    while not process.stop.is_set():
        outwait(until_redis_fails, process.stop)
