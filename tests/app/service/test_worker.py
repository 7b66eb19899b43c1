"""A worker runs our job function and nothing else, whatever is in Redis."""

import pickle
import threading
import zlib
from types import SimpleNamespace

from rq import Callback
from rq.webhook import Webhook

from friendprint.app.service import crawl
from friendprint.app.service.crawl import open_queue, run_job

MARKS = []


def mark(*_, **__):
    MARKS.append("run")


class MarksWhenUnpickled:
    def __reduce__(self):
        return mark, ()


def test_nothing_in_redis_makes_a_worker_run_other_code_or_stop(world, valkey, monkeypatch):
    vk, user = world({}, redis_url=valkey.url)
    queue, stop, done = open_queue(user.settings()), threading.Event(), []
    redis, marker, pickled = queue.connection, f"{__name__}.mark", pickle.dumps(MarksWhenUnpickled())
    monkeypatch.setattr(Webhook, "send", mark)
    MARKS.clear()

    def run(key):
        done.append(key)
        if key == "fails":
            raise ValueError(key)
        if key == "last":
            stop.set()

    extras = {
        **{f"on_{event}": Callback(marker) for event in ("success", "failure", "stopped")},
        "webhooks": [Webhook(vk.url, status) for status in ("finished", "failed")],
    }
    abandoned = queue.enqueue(run_job, "abandoned", **extras)
    queue.remove(abandoned)
    redis.zadd(queue.started_job_registry.key, {f"{abandoned.id}:execution": 1})
    first = queue.enqueue(marker, "names another function", **extras)
    jobs = [abandoned, first, queue.enqueue(run_job, "fails", **extras)]
    jobs.append(queue.enqueue(marker, "depends", depends_on=first, **extras))
    for job in jobs:
        redis.hset(job.key, mapping={"meta": pickled, "result": pickled})
    for field, value in [
        ("data", zlib.compress(pickled)),
        ("data", b"[1]"),
        ("timeout", "x"),
        ("status", "x"),
    ]:
        redis.hset(queue.enqueue(run_job, f"bad {field}").key, field, value)
    redis.rpush(queue.key, "no such job", b"\xff", "a:b")
    queue.enqueue(run_job, "last")

    crawl._jobs.set(SimpleNamespace(run=run))
    crawl._take_jobs(queue, stop)
    redis.close()

    assert MARKS == []
    assert set(done) - {"depends"} == {"names another function", "fails", "bad timeout", "bad status", "last"}
