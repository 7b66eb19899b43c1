"""Pauses, resumes, cancels and retries batches."""

import time
from typing import Literal

from friendprint.app.batches.status import get_batch
from friendprint.errors import UserError
from friendprint.store import batches, jobs, work
from friendprint.store.database import Connection
from friendprint.store.tables import BatchState, Stage
from friendprint.words import N_, _

Action = Literal["pause", "resume", "cancel", "retry"]

_TARGETS = {"pause": BatchState.PAUSED, "resume": BatchState.RUNNING, "cancel": BatchState.CANCELLED}
_REFUSALS = {
    "pause": N_("Batch {batch} is {state}, so there is nothing to pause."),
    "resume": N_("Batch {batch} is {state}, so there is nothing to resume."),
    "cancel": N_("Batch {batch} is {state}, so there is nothing to cancel."),
}


class WrongState(UserError):
    """The batch is past the point where that can be done."""


def steer(connection: Connection, batch_id: int, action: Action) -> None:
    """Asking for the state that a batch is in already is no error.

    A scan ends when its batch does or is paused, so one that goes on afterwards joins the queue.
    """
    batch = get_batch(connection, batch_id)
    if action == "retry":
        jobs.retry_now(connection, time.time())
        if batch.state != BatchState.CANCELLED and (stage := work.retry_failed(connection, batch)):
            batches.switch(connection, batch_id, sources=[BatchState.DONE], target=BatchState.RUNNING)
            earliest = min(stage, Stage(batch.stage), key=list(Stage).index)
            batches.change(connection, batch_id, stage=earliest, queued=True)
    elif batch.state != _TARGETS[action]:
        if not batches.switch(connection, batch_id, sources=batches.UNFINISHED, target=_TARGETS[action]):
            raise WrongState(_(_REFUSALS[action], batch=batch_id, state=_(batch.state)))
        if action == "resume":
            batches.change(connection, batch_id, queued=True)
