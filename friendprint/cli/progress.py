"""Runs a scan in the terminal: the plan, the progress bar and the closing words."""

import signal
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from friendprint.app.batches.own_table import write_with_own_columns
from friendprint.app.batches.planning import Forecast
from friendprint.app.batches.sample_advice import sample_advice
from friendprint.app.batches.status import Status
from friendprint.app.crawling import tune_interpreter
from friendprint.app.database import Database, open_database
from friendprint.app.scan import Outcome, Scan, progress_note
from friendprint.app.settings import Settings
from friendprint.cli.options import INCOMPLETE, INTERRUPTED
from friendprint.cli.terminal import aside, describe_plan, print_json, print_results
from friendprint.crawler.seeds import AccountId, ScreenName, parse_seed
from friendprint.crawler.submit import Request
from friendprint.errors import OverBudget, UserError
from friendprint.files.exports.own_table import check_ending
from friendprint.reports.output import check_output, write_batch
from friendprint.words import _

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
