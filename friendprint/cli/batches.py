"""The commands that queue, follow, steer, compare and export batches."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from friendprint.cli import options
from friendprint.cli.options import takes
from friendprint.words import _, figure

if TYPE_CHECKING:
    from friendprint.app.run.steering import Action
    from friendprint.app.run.submitting import Given
    from friendprint.crawler.submit import Request

BATCHES_LISTED = 20
ACCOUNTS_NAMED = 5  # of each change in a diff
CURRENT, FRIENDS = "current", "friends"


@takes(given=options.read_request)
def submit(
    given: Given,
    yes: Annotated[
        bool, typer.Option("--yes", help="Consent to any cost, and to later months' budgets.")
    ] = False,
) -> None:
    """Queue seeds for `crawl` or `up`, and print the batch's number."""
    queue_and_report(replace(given.request, yes=yes))


def queue_and_report(request: Request) -> None:
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.app.results.status import current_statuses
    from friendprint.app.run.submitting import queue_request
    from friendprint.cli.terminal import progress_line, stderr

    settings = load_settings()
    with open_database(settings) as database:
        with database.write() as connection:
            batch_id = queue_request(connection, request, settings)
        print(batch_id, flush=True)
        with database.read() as connection:
            [queued] = current_statuses(connection, settings, [batch_id])
    stderr.print(progress_line(queued), *queued.warnings, sep="\n")


def status(
    batch: Annotated[
        int | None, typer.Argument(metavar="BATCH", help="Without it, the latest batches.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Show a batch's progress, its ETA and what it is waiting for."""
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.app.results.headline import describe
    from friendprint.app.results.record import changes_since
    from friendprint.app.results.status import current_statuses, get_batch, latest_statuses
    from friendprint.app.results.tally import tally_of_batch
    from friendprint.cli.terminal import output, print_causes, print_json, printable, progress_line

    settings = load_settings()
    with open_database(settings) as database, database.read() as connection:
        if batch is None:
            found = latest_statuses(connection, settings, most=BATCHES_LISTED).batches
        else:
            found = current_statuses(connection, settings, [batch])
            asked = get_batch(connection, batch)
            changes, tally = changes_since(connection, asked), tally_of_batch(connection, asked)
    if as_json:
        print_json({"batches": found} if batch is None else found[0])
    elif batch is None:
        output.print("\n".join(map(progress_line, found)) or _("There are no batches yet."))
    else:
        output.print(progress_line(found[0]), *describe(found[0]), sep="\n")
        print_causes(tally.unscored)
        for name, value in found[0].record.facts if found[0].record else ():
            output.print(printable(f"{name}: {value}"))
        if changes:
            output.print(
                *changes, _("`friendprint rescore {batch}` scores it again as a new batch.", batch=batch)
            )


def export(
    batch: Annotated[
        str,
        typer.Argument(
            metavar="BATCH",
            help=f"Its number, `{CURRENT}` for every account's latest score, "
            f"or `{FRIENDS}` for pairs of friends.",
        ),
    ],
    out: Annotated[Path, typer.Option(help="A .csv, .jsonl, .parquet, .xlsx, .txt or .html file.")],
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KINDS",
            help="Only rows with these verdicts or causes, as in likely_bot,banned. Your labels win.",
        ),
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", help="The batch's seed file: write it with the result added.")
    ] = None,
    column: options.Column = None,
    worded: options.TranslateHeadings = False,
) -> None:
    """Write a batch's results as they stand."""
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.app.results.exports import write_friend_pairs, write_with_own_columns
    from friendprint.app.results.rows import filter_words, read_filter
    from friendprint.cli.terminal import stderr
    from friendprint.reports.output import check_output, write_batch, write_current

    if batch == FRIENDS and (only or file):
        raise typer.BadParameter(
            _("`{friends}` writes every pair, so it takes no --only and no --file.", friends=FRIENDS)
        )
    if batch == FRIENDS and worded:
        raise typer.BadParameter(_("The headings of `{friends}` are not translated.", friends=FRIENDS))
    if batch not in (CURRENT, FRIENDS) and not (batch.isascii() and batch.isdigit()):
        raise typer.BadParameter(
            _("BATCH is a number, `{current}` or `{friends}`.", current=CURRENT, friends=FRIENDS)
        )
    if file and (only or batch == CURRENT):
        raise typer.BadParameter(_("--file keeps every row, so it takes a batch's number and no --only."))
    if file and out.resolve() == file.resolve():
        raise typer.BadParameter(_("--out would overwrite {file}, which is being read.", file=file))
    selection = read_filter(",".join(only)) if only else None
    check_output(out, worded=worded)
    settings = load_settings()
    with open_database(settings) as database:
        if file:
            from friendprint.files.inputs import read_seed_file

            write_with_own_columns(database, int(batch), read_seed_file(file, column), out, worded=worded)
        elif batch == FRIENDS:
            write_friend_pairs(database, out)
        elif batch == CURRENT:
            write_current(database, out, selection, worded=worded)
        else:
            write_batch(database, settings, int(batch), out, selection, worded=worded)
    if selection:
        stderr.print(
            _("Wrote {file}, with only: {kinds}", file=out, kinds=", ".join(filter_words(selection)))
        )
    else:
        stderr.print(_("Wrote {file}", file=out))


def approve(
    batch: options.BatchId,
    sample: Annotated[
        int | None, typer.Option(min=1, max=10**9, metavar="N", help="Score only this many of each audience.")
    ] = None,
) -> None:
    """Let a held batch go on, in later months if this one's budget is too small."""
    _steer(batch, "approve", sample)


def pause(batch: options.BatchId) -> None:
    """Stop crawling a batch for now."""
    _steer(batch, "pause")


def resume(batch: options.BatchId) -> None:
    """Go on with a paused batch."""
    _steer(batch, "resume")


def cancel(batch: options.BatchId) -> None:
    """Stop a batch for good. What it has scored stays."""
    _steer(batch, "cancel")


def retry(batch: options.BatchId) -> None:
    """Queue a batch's failed accounts again. A finished batch stays as it is, and a new one goes on from it."""
    _steer(batch, "retry")


def _steer(batch_id: int, action: Action | Literal["approve"], sample: int | None = None) -> None:
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.app.results.status import current_statuses
    from friendprint.app.run import steering
    from friendprint.cli.terminal import output, progress_line

    settings = load_settings()
    with open_database(settings) as database, database.write() as connection:
        if action == "approve":
            steering.approve(connection, settings, batch_id, sample)
        else:
            batch_id = steering.steer(connection, settings, batch_id, action)
        output.print(progress_line(current_statuses(connection, settings, [batch_id])[0]))


def diff(
    before: Annotated[int, typer.Argument(metavar="BATCH", help="The earlier run.")],
    after: Annotated[int, typer.Argument(metavar="BATCH", help="The later run on the same audience.")],
    out: Annotated[
        Path | None,
        typer.Option(help="The accounts that changed: a .csv, .xlsx, .jsonl, .parquet or .html file."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Show who came, left, was banned or changed verdict, and whether the share of bots moved."""
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.app.results.diff import read_diff
    from friendprint.cli.terminal import output, print_json, stderr
    from friendprint.reports.output import check_diff_output, write_diff

    if out:
        check_diff_output(out)
    with open_database(load_settings()) as database:
        found = read_diff(database, before, after)
        if out:
            write_diff(database, found, out)
            stderr.print(_("Wrote {file}", file=out))
    if as_json:
        print_json(found)
        return
    for each in found.audiences:
        audience = each.audience or _("Listed accounts")
        output.print(_("{audience}: {answer}", audience=audience, answer=each.share_sentence))
        output.print(*each.coverage_sentences)
        for name, accounts in each.changes.items():
            output.print(f"  {name}: {_counted(accounts)}")
    for warning in found.warnings:
        output.print(_("Warning: {warning}", warning=warning))


def _counted(accounts: list[int] | None) -> str:
    if not accounts:
        return _("unknown") if accounts is None else "0"
    named = [*map(str, accounts[:ACCOUNTS_NAMED]), *"…" * (len(accounts) > ACCOUNTS_NAMED)]
    return f"{figure(len(accounts))} ({', '.join(named)})"
