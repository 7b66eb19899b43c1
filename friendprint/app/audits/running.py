"""One audit from its pages to its result, in this process."""

from collections.abc import Callable
from dataclasses import dataclass

from friendprint.app.audits.results import AuditResult, read_audit
from friendprint.app.audits.starting import AuditPlan, Order, plan_audit, resume_audit, start_audit
from friendprint.app.config.database import check_source
from friendprint.app.config.secrets import token_kinds
from friendprint.app.config.settings import Settings
from friendprint.app.results.status import get_batch
from friendprint.app.run.runner import Outcome, Scan, Watcher, check_tokens
from friendprint.crawler.kinds.page_samples import ROUNDS
from friendprint.errors import UserError
from friendprint.options import Options
from friendprint.store.batches import audits
from friendprint.store.db.database import Database
from friendprint.store.db.tables import BatchState
from friendprint.store.service import tokens
from friendprint.words import _

MOST_PASSES = 2 * ROUNDS  # a round is crawled again if stored lists have changed meanwhile


@dataclass(frozen=True)
class AuditOutcome:
    result: AuditResult
    stopped_at: Outcome | None  # of the page that could not be finished

    @property
    def unfinished(self) -> str:
        """Why some pages lack a part that they could have, and what to do; or ""."""
        if self.stopped_at:
            return self.stopped_at.unfinished or _("Stopped. Run the same command again to resume.")
        if any(page.failed or (page.ran_short and page.not_seen) for page in self.result.pages):
            return _("Parts of the audit could not be read. Run the same command again to top it up.")
        return ""


class Audit:
    def __init__(self, settings: Settings, watcher: Watcher, show_plan: Callable[[AuditPlan], None]) -> None:
        self._settings, self._show_plan = settings, show_plan
        self._scan = Scan(settings, watcher, yes=True)  # consent is to the whole audit

    def run(self, database: Database, order: Order) -> AuditOutcome:
        with database.read() as connection:
            check_tokens(token_kinds(connection, self._settings), Options())
            self._show_plan(plan_audit(connection, self._settings, order))
        check_source(database, self._settings)
        with database.write() as connection:
            tokens.end_rests(connection)
            audit = resume_audit(connection, self._settings, order) or start_audit(
                connection, self._settings, order, queued=False
            )
            pages = audits.pages_of(connection, audit)
        stopped_at = next(filter(None, (self._finish(database, page.batch_id) for page in pages)), None)
        result = read_audit(database, self._settings, audit)
        if not stopped_at and len(result.unknown_pages) == len(pages):  # an older report must stay
            raise UserError(" ".join(result.unknown_pages))
        return AuditOutcome(result, stopped_at)

    def stop(self) -> None:
        """From any thread. What was crawled is still scored."""
        self._scan.stop()

    def _finish(self, database: Database, batch_id: int) -> Outcome | None:
        """Round after round. Returns what cut it short."""
        with database.read() as connection:
            if get_batch(connection, batch_id).state == BatchState.DONE:
                return None
        for _attempt in range(MOST_PASSES):
            outcome = self._scan.crawl_and_score(database, batch_id)
            if outcome.status.state == BatchState.DONE:
                # A stop that came as the page ended is meant for the pages after it too.
                if outcome.block:
                    self.stop()
                return None
            if outcome.block or outcome.status.state != BatchState.RUNNING:
                break
        return outcome
