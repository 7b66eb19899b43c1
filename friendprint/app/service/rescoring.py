"""A bulk run that a person asks for. Workers that are up take their share, and this process does the rest."""

import time

from friendprint.app.scoring.models import check_model, model_source
from friendprint.app.service.bulk_scoring import close_finished_runs
from friendprint.app.service.scoring_jobs import ScoringJobs, start_run
from friendprint.app.settings import Settings
from friendprint.errors import UserError
from friendprint.store import activity, jobs
from friendprint.store.database import Database

MOST_FAILURES = 3


def rescore_now(database: Database, settings: Settings, model: str | None) -> int:
    """Returns how many accounts were scored."""
    # Named in the run, so that workers with other settings do not score part of it differently.
    source = model_source(model or settings.model or "forest", "{depth}")
    with database.read() as connection:
        check_model(source, with_posts=activity.has_walls(connection))
    runner = ScoringJobs(database, settings)
    with database.write() as connection:
        run_id = start_run(connection, None, source, time.time())
    while True:
        if keys := runner.offer(time.time(), most=1, run_id=run_id):
            runner.run(keys[0])
            continue
        close_finished_runs(database, time.time())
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
