"""Runs a scan or an audit in the terminal: its plan, its progress and its findings."""

import signal
import sys
import textwrap
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import rich.progress
import typer
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn
from rich.table import Table

from friendprint.app.audits import wording
from friendprint.app.audits.results import AuditResult
from friendprint.app.audits.running import AuditOutcome, run_audit
from friendprint.app.audits.starting import Order
from friendprint.app.config.database import open_database
from friendprint.app.config.settings import Settings
from friendprint.app.results.exports import write_with_own_columns
from friendprint.app.results.headline import UNSEEN, AudienceResult
from friendprint.app.results.status import Status
from friendprint.app.run.crawling import tune_interpreter
from friendprint.app.run.holds import sample_advice
from friendprint.app.run.runner import Outcome, Progress, Runner, progress_note
from friendprint.cli.options import INCOMPLETE, INTERRUPTED
from friendprint.cli.terminal import describe_plan, output, print_json, print_results, printable, stderr
from friendprint.crawler.budget.plan import Estimate
from friendprint.crawler.seeds import AccountId, ScreenName, parse_seed
from friendprint.crawler.submit import Request
from friendprint.errors import OverBudget, UserError
from friendprint.files.exports.own_table import check_ending
from friendprint.reports.output import check_audit_output, check_output, write_audit, write_batch
from friendprint.reports.pages.rendering import percent
from friendprint.words import _, count, figure

if TYPE_CHECKING:
    from friendprint.files.inputs import SeedFile


WIDEST_HEADING = 12  # so that an audit's table fits 80 columns with no word cut


class TerminalProgress(Progress):
    def __init__(self, *, with_titles: bool = False) -> None:
        self._with_titles = with_titles
        self.progress = rich.progress.Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TextColumn("{task.description}", markup=False),
            console=stderr,
            auto_refresh=False,
            redirect_stdout=False,
        )
        self._task = self.progress.add_task("", total=None)

    def close(self) -> None:
        if self.progress.live.is_started:
            self.progress.stop()

    def plan(self, ahead: Estimate, notes: Sequence[str], *, resumed: bool) -> None:
        for note in notes:
            stderr.print(note)
        opening = (
            _("Resuming with {accounts} at depth {depth} with {tokens}: about {calls} and {time}.")
            if resumed
            else _("Plan for {accounts} at depth {depth} with {tokens}: about {calls} and {time}.")
        )
        stderr.print(describe_plan(ahead, opening))
        if not ahead.fits_month:
            stderr.print(
                _("This does not fit what is left of the month's budget. Use --sample."),
                sample_advice(ahead.sample_that_fits),
            )

    def show(self, status: Status, note: str) -> None:
        self.progress.start()
        title = printable(status.title) if self._with_titles else ""
        description = progress_note(status, "; ".join(filter(None, [title, note])))
        self.progress.update(
            self._task, total=status.accounts, completed=status.crawled, description=description, refresh=True
        )


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def _one_person(request: Request) -> str:
    seed = parse_seed(request.seeds[0]) if len(request.seeds) == 1 and not request.options.followers else None
    return str(seed).removeprefix("@") if isinstance(seed, AccountId | ScreenName) else ""


def _asking_if_over_budget[T](run: Callable[[bool], T], *, yes: bool) -> T:
    """Run a scan or an audit, and again with a yes if it is over the budget and the user agrees."""
    tune_interpreter()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too writes what there is
    try:
        return run(yes)
    except OverBudget:
        if not (can_ask() and typer.confirm(_("Go as far as the budget allows?"), err=True)):
            raise
        return run(True)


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

    def scan(yes: bool) -> Outcome:
        with closing(TerminalProgress()) as progress:
            return Runner(settings, progress).scan(database, replace(request, yes=yes), can_ask=can_ask())

    with open_database(settings) as database:
        outcome = _asking_if_over_budget(scan, yes=yes)
        if as_json:
            print_json(outcome.status)
        else:
            print_results(database, outcome.status)
        if (person := _one_person(request)) and outcome.status.accounts == 1:
            stderr.print(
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
            stderr.print(_("Wrote {file}", file=out))
        elif not as_json:
            stderr.print(
                _("To keep every row: friendprint export {batch} --out result.csv", batch=outcome.batch_id)
            )

    for trouble in outcome.troubles:
        if trouble not in str(outcome.block):
            stderr.print(_("Note: {trouble}.", trouble=trouble))
    if outcome.unfinished:
        stderr.print(outcome.unfinished)
        return INTERRUPTED if outcome.interrupted else INCOMPLETE
    if outcome.empty_audiences:
        raise UserError(outcome.empty_audiences)
    return 0


def audit_and_report(settings: Settings, order: Order, *, out: Path | None, as_json: bool) -> int:
    """Returns the exit status."""
    if out:
        check_audit_output(out)

    def audit(yes: bool) -> AuditOutcome:
        with closing(TerminalProgress(with_titles=True)) as progress:
            runner = Runner(settings, progress)
            return run_audit(
                runner, database, replace(order, yes=yes), lambda plan: stderr.print(*plan.sentences)
            )

    with open_database(settings) as database:
        outcome = _asking_if_over_budget(audit, yes=order.yes)
        (print_json if as_json else _print_findings)(outcome.result)
        if out:
            write_audit(database, outcome.result, out)
            stderr.print(_("Wrote {file}", file=out))
    if outcome.unfinished:
        stderr.print(outcome.unfinished)
        return INTERRUPTED if outcome.stopped_at and outcome.stopped_at.interrupted else INCOMPLETE
    if outcome.result.unknown_pages:
        raise UserError(" ".join(outcome.result.unknown_pages))
    return 0


def _print_findings(audit: AuditResult) -> None:
    def share(found: AudienceResult | None) -> str:
        return "-" if not (found and found.shows_share) else percent(found.bot_share or 0)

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
