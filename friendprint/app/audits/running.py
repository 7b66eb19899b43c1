"""One audit from its pages to its result, in this process."""

from collections.abc import Callable
from dataclasses import dataclass

from friendprint.app.audits.results import AuditResult, read_audit
from friendprint.app.audits.starting import AuditPlan, Order, plan_audit, resume_audit, start_audit
from friendprint.app.run.runner import Outcome, Runner
from friendprint.errors import UserError
from friendprint.options import Options
from friendprint.store.batches import audits
from friendprint.store.db.database import Database
from friendprint.store.db.tables import BatchState
from friendprint.store.service import tokens
from friendprint.words import _


@dataclass(frozen=True)
class AuditOutcome:
    result: AuditResult
    stopped_at: Outcome | None  # of the page that could not be finished

    @property
    def unfinished(self) -> str:
        """Why some pages lack a part that they could have, and what to do; or ""."""
        if self.stopped_at:
            return self.stopped_at.unfinished or _("Stopped. Run the same command again to resume.")
        if any(page.not_seen and (page.failed or page.ran_short) for page in self.result.pages):
            return _("Parts of the audit could not be read. Run the same command again to top it up.")
        return ""


def run_audit(
    runner: Runner, database: Database, order: Order, show_plan: Callable[[AuditPlan], None]
) -> AuditOutcome:
    """Run a new audit or resume the same one, a page at a time."""
    runner.check_access(database, Options())
    with database.read() as connection:
        show_plan(plan_audit(connection, runner.settings, order))
    with database.write() as connection:
        tokens.end_rests(connection)
        audit = resume_audit(connection, runner.settings, order)
        audit = audit or start_audit(connection, runner.settings, order, queued=False)
        pages = audits.pages_of(connection, audit)

    stopped_at = None
    for page in pages:
        outcome = runner.outcome(database, page.batch_id, runner.finish(database, [page.batch_id]))
        if outcome.status.state != BatchState.DONE:
            stopped_at = outcome
            break
        if outcome.block:  # a stop that came as the page ended is meant for the pages after it too
            runner.stop()
    result = read_audit(database, runner.settings, audit)
    if not stopped_at and len(result.unknown_pages) == len(pages):  # an older report must stay
        raise UserError(" ".join(result.unknown_pages))
    return AuditOutcome(result, stopped_at)
