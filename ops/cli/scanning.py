"""Runs a scan in the terminal: the checks, the plan, the progress bar and the closing words."""

import signal
from collections.abc import Sequence
from pathlib import Path

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from crawler.errors import Outage, Stopped
from crawler.submit import Request
from ops import words
from ops.batches.output import write_batch
from ops.batches.status import MOST_AUDIENCES_NAMED, Status, empty_audiences, get_batch
from ops.cli.options import INCOMPLETE, INTERRUPTED
from ops.cli.terminal import aside, describe_plan, print_json, print_results
from ops.crawling import check_tokens, tune_interpreter
from ops.database import check_source, open_database
from ops.errors import UserError
from ops.exports import check_output
from ops.scan import Forecast, Outcome, Scan
from ops.scoring.batch_scorer import BatchScorer
from ops.scoring.models import check_scan, model_source
from ops.settings import Settings
from ops.tokens.stored import token_kinds
from store.tables import BatchState


class TerminalWatcher:
    def __init__(self, *, yes: bool) -> None:
        self._yes = yes
        self.progress = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TextColumn("{task.description}", markup=False),
            console=aside,
            redirect_stdout=False,
        )
        self._task = self.progress.add_task("", total=None)

    def approve(self, ahead: Forecast) -> bool:
        start = "Resuming with" if ahead.resumed else "Plan for"
        aside.print(f"{start} {describe_plan(ahead.accounts, ahead.depth, ahead.plan, ahead.capacity)}")
        if not ahead.plan.fits_month:
            sample = (
                f"--sample {ahead.sample_that_fits} would" if ahead.sample_that_fits else "no sample would"
            )
            aside.print(f"This does not fit what is left of the month's budget; {sample}.")
            # Someone who lists accounts knows how many there are. A link can hide a million.
            if ahead.has_audience and not (self._yes or ahead.resumed):
                return False
        self.progress.start()
        return True

    def show(self, status: Status, note: str) -> None:
        eta = f", ETA {words.duration(status.eta_seconds)}" if status.eta_seconds else ""
        description = f"accounts, {words.count(status.calls, 'call')}{eta}" + (f" ({note})" if note else "")
        self.progress.update(
            self._task, total=status.accounts, completed=status.crawled, description=description
        )


def scan_and_report(
    settings: Settings, request: Request, *, outs: Sequence[Path], as_json: bool, yes: bool
) -> int:
    """Returns the exit status."""
    for out in outs:
        check_output(out)
    model = model_source(request.model or settings.model, request.depth)
    check_scan(model, request.depth, with_posts=request.with_posts)
    tune_interpreter()
    signal.signal(
        signal.SIGTERM, signal.default_int_handler
    )  # so that it too ends with what there is written
    with open_database(settings) as database:
        with database.read() as connection:
            check_tokens(token_kinds(connection, settings), request.depth)
        check_source(database, settings)
        watcher = TerminalWatcher(yes=yes)
        scan = Scan(database, settings, BatchScorer(database, settings), watcher)
        try:
            outcome = scan.run(request)
            with database.read() as connection:
                status = scan.status(connection, outcome.batch_id)
                empty = empty_audiences(get_batch(connection, outcome.batch_id))
            watcher.show(status, "")
        finally:
            if watcher.progress.live.is_started:
                watcher.progress.stop()

        if empty and len(empty) == status.accounts and not status.pending:  # an older result must stay
            raise UserError(" ".join(empty[:MOST_AUDIENCES_NAMED]))
        if as_json:
            print_json(status)
        else:
            print_results(database, status)
        for out in outs:
            write_batch(database, settings, status.batch, out)
            aside.print(f"Wrote {out}")
    if not outs and not as_json:
        aside.print(f"To keep every row: friendprint export {status.batch} --out result.csv")
    exit_status = _closing_words(outcome, status)
    if empty and not exit_status:
        raise UserError(" ".join(empty[:MOST_AUDIENCES_NAMED]))
    return exit_status


def _closing_words(outcome: Outcome, status: Status) -> int:
    block = outcome.block
    for trouble in outcome.troubles:
        if trouble not in str(block):
            aside.print(f"Note: {trouble}.")
    if status.state in (BatchState.PAUSED, BatchState.CANCELLED):
        aside.print(f"Stopped: batch {status.batch} was {status.state}.")
        return INCOMPLETE
    if status.pending:
        if block is None or isinstance(block, Stopped):
            when = "at any time"
        elif isinstance(block, Outage):
            when = "when VK answers"
        else:
            when = "once that is put right" if block.for_good else f"after {words.moment(block.until)}"
        aside.print(
            f"Stopped with {words.count(status.pending, 'account')} still pending: {block or 'their lists changed'}. "
            f"Run the same command again {when} to resume; nothing is fetched twice."
        )
        return INTERRUPTED if isinstance(block, Stopped) else INCOMPLETE
    if status.failed:
        aside.print(
            f"VK kept failing on {words.count(status.failed, 'seed')}. Run the same command again to retry."
        )
        return INCOMPLETE
    return 0
