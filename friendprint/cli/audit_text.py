"""Runs an audit in the terminal: its plan, its progress and its findings."""

import signal
import textwrap
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import typer
from rich.table import Table

from friendprint.app.audits import wording
from friendprint.app.audits.results import AuditResult
from friendprint.app.audits.running import Audit, AuditOutcome
from friendprint.app.audits.starting import Order
from friendprint.app.batches.planning import Forecast
from friendprint.app.batches.status import Status
from friendprint.app.crawling import tune_interpreter
from friendprint.app.database import Database, open_database
from friendprint.app.headline import UNSEEN, Share
from friendprint.app.settings import Settings
from friendprint.cli.options import INCOMPLETE, INTERRUPTED
from friendprint.cli.progress import TerminalWatcher, can_ask
from friendprint.cli.terminal import aside, output, print_json, printable
from friendprint.errors import OverBudget, UserError
from friendprint.reports.audit_files import check_output, write_audit
from friendprint.reports.pages.rendering import percent
from friendprint.words import _, count, figure

WIDEST_HEADING = 12  # so that the table fits 80 columns with no word cut


class PageWatcher(TerminalWatcher):
    def begin(self, ahead: Forecast) -> None:
        """The plan of the whole audit has been shown."""

    def show(self, status: Status, note: str) -> None:
        super().show(status, "; ".join(filter(None, [printable(status.title), note])))


def audit_and_report(settings: Settings, order: Order, *, out: Path | None, as_json: bool) -> int:
    """Returns the exit status."""
    if out:
        check_output(out)
    tune_interpreter()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with open_database(settings) as database:
        try:
            outcome = _run(database, settings, order)
        except OverBudget:
            if not (can_ask() and typer.confirm(_("Go as far as the budget allows?"), err=True)):
                raise
            outcome = _run(database, settings, replace(order, yes=True))
        (print_json if as_json else _print_findings)(outcome.result)
        if out:
            write_audit(database, outcome.result, out)
            aside.print(_("Wrote {file}", file=out))
    if outcome.unfinished:
        aside.print(outcome.unfinished)
        return INTERRUPTED if outcome.stopped_at and outcome.stopped_at.interrupted else INCOMPLETE
    if outcome.result.unknown_pages:
        raise UserError(" ".join(outcome.result.unknown_pages))
    return 0


def _run(database: Database, settings: Settings, order: Order) -> AuditOutcome:
    with closing(PageWatcher()) as watcher:
        return Audit(settings, watcher, lambda plan: aside.print(*plan.sentences)).run(database, order)


def _print_findings(audit: AuditResult) -> None:
    def share(found: Share | None) -> str:
        return "-" if not found or found.bot_share is None else percent(found.bot_share)

    table = Table(box=None, pad_edge=False)
    table.add_column(_("page"), overflow="fold")
    for name in (_("audience"), _("real"), _("bot followers"), _("bot likers"), _("bot commenters")):
        table.add_column(textwrap.fill(name, WIDEST_HEADING), justify="right", no_wrap=True)
    table.add_column(_("conclusion"), no_wrap=True)
    for page in audit.pages:
        size = "-" if page.size is None else figure(page.size)
        shares = map(share, (page.followers, page.likers, page.commenters))
        title = printable(wording.title_of(page))
        conclusion = [_(page.conclusion), *textwrap.wrap(wording.not_seen(page), WIDEST_HEADING)]
        table.add_row(title, size, wording.about(page.real_audience), *shares, "\n".join(conclusion))
    output.print(table, soft_wrap=False)
    for page in audit.pages:
        names = {"title": printable(wording.title_of(page)), "page": printable(page.page)}
        lines = [
            _("{audience}: {answer}", audience=name, answer=found.answer)
            for name, found in wording.audiences_of(page)
            if found
        ]
        lines += [*wording.findings(page), *map(wording.what_is_missing, page.missing)]
        lines += [_("Warning: {warning}", warning=warning) for warning in page.warnings]
        output.print("", _("{title} ({page}, batch {batch})", batch=page.batch, **names), sep="\n")
        output.print(*(f"  {line}" for line in lines), sep="\n")
    spent = _(
        "The audit took {calls} of {limit:,}.", calls=count(audit.calls, "call"), limit=audit.calls_allowed
    )
    output.print("", _(UNSEEN), spent, sep="\n")
