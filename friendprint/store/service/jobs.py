"""Jobs and nightly runs. The queue only carries their keys, so losing it loses nothing."""

from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, func, select

from friendprint.store.db import bulk
from friendprint.store.db.tables import jobs, runs, workers


class Job(NamedTuple):
    key: str
    kind: str
    run_id: int | None
    arguments: dict[str, Any]
    offer_at: float
    taken_until: float
    failures: int
    error: str | None
    failed_at: float | None


class Run(NamedTuple):
    id: int
    night: str | None
    model: str | None
    started_at: float
    planned_at: float | None
    finished_at: float | None
    scored: int


def add(
    connection: Connection, key: str, kind: str, *, at: float, run_id: int | None = None, **arguments: Any
) -> None:
    """Add a job, unless one with this key is unfinished."""
    statement = bulk.insert(connection, jobs).values(
        key=key, kind=kind, run_id=run_id, arguments=arguments, offer_at=at
    )
    connection.execute(statement.on_conflict_do_nothing())


def offer(
    connection: Connection, now: float, *, again_at: float, most: int, run_id: int | None = None
) -> list[str]:
    """Return the keys of jobs that are due. One that nobody has taken by `again_at` is offered again."""
    due = select(jobs.c.key).where(jobs.c.offer_at <= now, jobs.c.taken_until <= now)
    if run_id is not None:
        due = due.filter_by(run_id=run_id)
    # Somebody is watching a batch, and nobody the night's run.
    due = (
        due.order_by(jobs.c.run_id.is_not(None), jobs.c.offer_at)
        .limit(most)
        .with_for_update(skip_locked=True)
    )
    keys = list(connection.scalars(due))
    connection.execute(jobs.update().where(jobs.c.key.in_(keys)).values(offer_at=again_at))
    return keys


def take(connection: Connection, key: str, now: float, *, until: float) -> Job | None:
    """Take a job. Return None if it is finished or somebody else is on it."""
    statement = jobs.update().where(jobs.c.key == key, jobs.c.taken_until <= now).values(taken_until=until)
    rows: list[Any] = list(connection.execute(statement.returning(jobs)))
    return Job(*rows[0]) if rows else None


def finish(connection: Connection, job: Job) -> None:
    connection.execute(jobs.delete().filter_by(key=job.key))


def fail(connection: Connection, job: Job, error: str, now: float, *, retry_at: float) -> None:
    values = {
        "failures": job.failures + 1,
        "error": error,
        "failed_at": now,
        "offer_at": retry_at,
        "taken_until": 0,
    }
    connection.execute(jobs.update().filter_by(key=job.key).values(values))


def retry_now(connection: Connection, now: float) -> None:
    connection.execute(jobs.update().where(jobs.c.error.is_not(None)).values(offer_at=now))


def failing(connection: Connection) -> list[Job]:
    query = select(jobs).where(jobs.c.error.is_not(None)).order_by(jobs.c.failed_at.desc())
    return [Job(*row) for row in connection.execute(query)]


def keys(connection: Connection, **columns: Any) -> list[str]:
    return list(connection.scalars(select(jobs.c.key).filter_by(**columns)))


def count(connection: Connection, **columns: Any) -> int:
    return connection.scalar(select(func.count()).select_from(jobs).filter_by(**columns)) or 0


def start_run(connection: Connection, night: str | None, model: str | None, now: float) -> int | None:
    """Add a run and return its id, or None if that night has one already."""
    if night and connection.scalar(select(runs.c.id).filter_by(night=night)):
        return None  # a refused insert would use up a number each time
    statement = bulk.insert(connection, runs).values(night=night, model=model, started_at=now)
    run_id: int | None = connection.scalar(statement.on_conflict_do_nothing().returning(runs.c.id))
    return run_id


def find_runs(connection: Connection, *, limit: int | None = None, **columns: Any) -> list[Run]:
    """Return the runs with these values, newest first."""
    query = select(runs).filter_by(**columns).order_by(runs.c.id.desc()).limit(limit)
    return [Run(*row) for row in connection.execute(query)]


def last_planned_at(connection: Connection) -> float:
    return connection.scalar(select(func.max(runs.c.planned_at))) or 0


def advance_run(
    connection: Connection, run_id: int, step: Literal["planned_at", "finished_at"], now: float
) -> bool:
    """Note a run's step. Return False if another process has taken it already."""
    statement = runs.update().where(runs.c.id == run_id, runs.c[step].is_(None)).values({step: now})
    return connection.execute(statement).rowcount == 1


def count_scored(connection: Connection, run_id: int, accounts: int) -> None:
    connection.execute(runs.update().filter_by(id=run_id).values(scored=runs.c.scored + accounts))


def note_worker(connection: Connection, worker_id: str, now: float) -> None:
    bulk.upsert(connection, workers, id=worker_id, seen_at=now)


def workers_seen(connection: Connection, *, since: float) -> list[float]:
    return list(connection.scalars(select(workers.c.seen_at).where(workers.c.seen_at >= since)))


def drop_worker(connection: Connection, worker_id: str) -> None:
    connection.execute(workers.delete().filter_by(id=worker_id))


def drop_workers(connection: Connection, *, before: float) -> None:
    connection.execute(workers.delete().where(workers.c.seen_at < before))


def drop_run(connection: Connection, run_id: int) -> None:
    connection.execute(runs.delete().filter_by(id=run_id))
