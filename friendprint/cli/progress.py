"""Runs a scan or an audit in the terminal: its plan, its progress and its findings."""

import signal
import sys
import textwrap
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.table import Table

from friendprint.app.audits import wording
from friendprint.app.audits.results import AuditResult
from friendprint.app.audits.running import Audit, AuditOutcome
from friendprint.app.audits.starting import Order
from friendprint.app.config.database import Database, open_database
from friendprint.app.config.settings import Settings
from friendprint.app.results.exports import write_with_own_columns
from friendprint.app.results.headline import UNSEEN, Share
from friendprint.app.results.status import Status
from friendprint.app.run.holds import sample_advice
from friendprint.app.run.planning import Forecast
from friendprint.app.run.runner import Outcome, Scan, progress_note, tune_interpreter
from friendprint.cli.options import INCOMPLETE, INTERRUPTED
from friendprint.cli.terminal import aside, describe_plan, output, print_json, print_results, printable
from friendprint.crawler.seeds import AccountId, ScreenName, parse_seed
from friendprint.crawler.submit import Request
from friendprint.errors import OverBudget, UserError
from friendprint.files.exports.own_table import check_ending
from friendprint.reports.audit_files import check_audit_output, write_audit
from friendprint.reports.output import check_output, write_batch
from friendprint.reports.pages.rendering import percent
from friendprint.words import _, count, figure

if TYPE_CHECKING:
    from friendprint.files.inputs import SeedFile


class TerminalWatcher:
    def __init__(self) -> None:
        self.progress = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TextColumn("{task.description}", markup=False),
            console=aside,
            auto_refresh=False,
            redirect_stdout=False,
        )
        self._task = self.progress.add_task("", total=None)

    def close(self) -> None:
        if self.progress.live.is_started:
            self.progress.stop()

    def begin(self, ahead: Forecast) -> None:
        for note in ahead.notes:
            aside.print(note)
        opening = (
            _("Resuming with {accounts} at depth {depth} with {tokens}: about {calls} and {time}.")
            if ahead.resumed
            else _("Plan for {accounts} at depth {depth} with {tokens}: about {calls} and {time}.")
        )
        aside.print(describe_plan(ahead, opening))
        if not ahead.plan.fits_month:
            aside.print(
                _("This does not fit what is left of the month's budget. Use --sample."),
                sample_advice(ahead.sample_that_fits),
            )

    def show(self, status: Status, note: str) -> None:
        self.progress.start()
        description = progress_note(status, note)
        self.progress.update(
            self._task, total=status.accounts, completed=status.crawled, description=description, refresh=True
        )


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def _one_person(request: Request) -> str:
    seed = parse_seed(request.seeds[0]) if len(request.seeds) == 1 and not request.options.followers else None
    return str(seed).removeprefix("@") if isinstance(seed, AccountId | ScreenName) else ""


def _scan(database: Database, settings: Settings, request: Request, *, yes: bool) -> Outcome:
    with closing(TerminalWatcher()) as watcher:
        return Scan(settings, watcher, yes=yes, can_ask=can_ask()).run(database, request)


def scan_and_report(
    settings: Settings,
    request: Request,
    *,
    out: Path | None = None,
    own: SeedFile | None = None,
    worded: bool = False,
    as_json: bool = False,
    yes: bool = False,
) -> int:
    """Returns the exit status. With `own`, `out` is that table with the result added."""
    if out:
        check_output(out, worded=worded)
        if own:
            check_ending(out)
    tune_interpreter()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too writes what there is
    with open_database(settings) as database:
        try:
            outcome = _scan(database, settings, request, yes=yes)
        except OverBudget:
            if not (can_ask() and typer.confirm(_("Go as far as the budget allows?"), err=True)):
                raise
            outcome = _scan(database, settings, request, yes=True)

        if as_json:
            print_json(outcome.status)
        else:
            print_results(database, outcome.status)
        if (person := _one_person(request)) and outcome.status.accounts == 1:
            aside.print(
                _(
                    "That is the account itself. For its followers, likers and commenters: friendprint audit {page}",
                    page=person,
                )
            )
        if out:
            if own:
                write_with_own_columns(database, outcome.batch_id, own, out, worded=worded)
            else:
                write_batch(database, settings, outcome.batch_id, out, worded=worded)
            aside.print(_("Wrote {file}", file=out))
        elif not as_json:
            aside.print(
                _("To keep every row: friendprint export {batch} --out result.csv", batch=outcome.batch_id)
            )

    for trouble in outcome.troubles:
        if trouble not in str(outcome.block):
            aside.print(_("Note: {trouble}.", trouble=trouble))
    if outcome.unfinished:
        aside.print(outcome.unfinished)
        return INTERRUPTED if outcome.interrupted else INCOMPLETE
    if outcome.empty_audiences:
        raise UserError(outcome.empty_audiences)
    return 0


WIDEST_HEADING = 12  # so that the table fits 80 columns with no word cut


class PageWatcher(TerminalWatcher):
    def begin(self, ahead: Forecast) -> None:
        """The plan of the whole audit has been shown."""

    def show(self, status: Status, note: str) -> None:
        super().show(status, "; ".join(filter(None, [printable(status.title), note])))


def audit_and_report(settings: Settings, order: Order, *, out: Path | None, as_json: bool) -> int:
    """Returns the exit status."""
    if out:
        check_audit_output(out)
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
