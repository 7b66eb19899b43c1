"""`friendprint.audit`, `audit_async` and `diff`."""

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from friendprint.api.calling import await_result, in_a_thread, in_its_language, wait_for_result
from friendprint.api.scans import ProgressBar, Seed, seed_texts
from friendprint.app.audits.results import AuditResult
from friendprint.app.audits.running import run_audit
from friendprint.app.audits.starting import AuditPlan, order_of
from friendprint.app.config.database import open_database
from friendprint.app.config.settings import Settings, load_settings
from friendprint.app.results.diff import Diff, read_diff
from friendprint.app.run.runner import Runner
from friendprint.errors import FriendprintError
from friendprint.reports.output import PAGE_COLUMNS, page_row, write_audit, write_diff
from friendprint.words import language

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

log = logging.getLogger("friendprint")


@dataclass(frozen=True, kw_only=True)
class AuditReport(AuditResult):
    _settings: Settings = field(repr=False)

    def to_polars(self) -> pl.DataFrame:
        """A row for each page."""
        import polars as pl

        return pl.DataFrame(list(map(page_row, self.pages)), schema=PAGE_COLUMNS, orient="row")

    def to_pandas(self) -> pd.DataFrame:
        """Needs pandas, which is not installed with Friendprint."""
        import pandas as pd

        return pd.DataFrame(map(page_row, self.pages), columns=PAGE_COLUMNS)

    def save(self, path: str | Path) -> None:
        """As .html for the report, as .xlsx, or as .csv with a row for each page."""
        with language(self._settings.lang), open_database(self._settings) as database:
            write_audit(database, self, Path(path))


class AuditIncomplete(FriendprintError):
    """Some pages have no result. `result` has the others, and the same call resumes the audit."""

    def __init__(self, message: str, result: AuditReport) -> None:
        super().__init__(message)
        self.result = result


def audit(pages: Seed | Iterable[Seed], **keywords: Any) -> AuditReport:
    """Find out how real the audiences of people and communities are, and which of their posts stand out.

    Keywords are `calls` (for all pages together; by default 1,000 a page), `yes`, `progress=False`, and any
    setting. An interrupt keeps what was crawled, and the same call resumes the audit.
    """
    return wait_for_result(*_start(pages, **keywords))


async def audit_async(pages: Seed | Iterable[Seed], **keywords: Any) -> AuditReport:
    """`audit` for a running event loop, which it leaves free. Cancelling it stops the audit."""
    return await await_result(*_start(pages, **keywords))


@in_its_language
def _start(
    pages: Seed | Iterable[Seed],
    *,
    calls: int | None = None,
    yes: bool = False,
    progress: bool = True,
    **keywords: Any,
) -> tuple[Callable[[], None], Future[AuditReport]]:
    order, settings = order_of(seed_texts(pages), calls, yes=yes), load_settings(**keywords)
    shown = ProgressBar(shown=progress)

    def show_plan(plan: AuditPlan) -> None:
        (shown.bar.write if progress else log.info)(" ".join(plan.sentences))

    runner = Runner(settings, shown)

    def run() -> AuditReport:
        with open_database(settings) as database, shown.bar:
            outcome = run_audit(runner, database, order, show_plan)
        report = AuditReport(**vars(outcome.result), _settings=settings)
        if shortfall := outcome.unfinished or " ".join(report.unknown_pages):
            raise AuditIncomplete(shortfall, report)
        return report

    return runner.stop, in_a_thread(run)


@in_its_language
def diff(before: int, after: int, *, out: str | Path | None = None, **settings: Any) -> Diff:
    """Compare two finished batches of one audience. A scan's number is its `status.batch`.

    `out` gets the accounts that changed. Other keywords are settings, such as `database_url`.
    """
    with open_database(load_settings(**settings)) as database:
        found = read_diff(database, before, after)
        if out:
            write_diff(database, found, Path(out))
    return found
