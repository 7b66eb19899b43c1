"""`friendprint scan` and `audit`, with `plan` for before them and `explain` for after."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from friendprint.cli import options
from friendprint.cli.options import takes
from friendprint.options import Options
from friendprint.words import _, count, plural

if TYPE_CHECKING:
    from friendprint.app.run.submitting import Given


@takes(given=options.read_request)
def scan(
    given: Given,
    out: Annotated[Path | None, typer.Option(help="A .csv, .jsonl, .parquet, .xlsx or .html file.")] = None,
    keep_columns: Annotated[
        bool, typer.Option("--keep-columns", help="Write --out as your own --file, with the result added.")
    ] = False,
    worded: options.TranslateHeadings = False,
    as_json: options.Json = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="Start even if the month's budget cannot cover it.")
    ] = False,
) -> None:
    """Crawl accounts' friends, score the accounts and write the result. Run it again to resume."""
    from friendprint.app.config.settings import load_settings
    from friendprint.cli.progress import scan_and_report
    from friendprint.cli.terminal import stderr

    for source in given.paths:
        if out and out.resolve() == source.resolve():
            raise typer.BadParameter(_("--out would overwrite {file}, which is being read.", file=source))
    if keep_columns and not (out and given.seed_file):
        raise typer.BadParameter(_("--keep-columns needs both --file and --out."))
    own = given.seed_file if keep_columns else None
    if not own and given.seed_file and len(given.seed_file.table.columns) > 1:
        stderr.print(_("To get your own table back with the result added, use --keep-columns and --out."))
    raise typer.Exit(
        scan_and_report(
            load_settings(), given.request, out=out, own=own, worded=worded, as_json=as_json, yes=yes
        )
    )


def plan(
    context: typer.Context,
    accounts: Annotated[int, typer.Option(min=1, max=10**10, help="How many accounts to scan.")],
    tokens: Annotated[
        int | None, typer.Option(min=1, max=100_000, help="How many tokens; by default those that are set.")
    ] = None,
    depth: options.ScanDepth = "quick",
    paper: Annotated[bool, typer.Option("--paper", help="Use the paper's formula instead.")] = False,
    as_json: options.Json = False,
) -> None:
    """Estimate the calls and the time of a scan, and name the limit that binds."""
    from friendprint import words
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.app.run.planning import estimate_accounts
    from friendprint.cli.terminal import describe_plan, print_json
    from friendprint.crawler.budget.plan import PAPER_CALLS_A_PROFILE, paper_seconds

    if paper and getattr(context.get_parameter_source("depth"), "name", "") != "DEFAULT":
        raise typer.BadParameter(_("the paper's formula has no depth; give --paper or --depth."))
    settings = load_settings()
    with open_database(settings) as database, database.read() as connection:
        ahead = estimate_accounts(connection, settings, accounts, Options(depth=depth), tokens=tokens)
    calls, seconds, limit = ahead.calls, round(ahead.seconds), ahead.limit
    text = describe_plan(ahead, _("{accounts} at depth {depth} with {tokens}: about {calls} and {time}."))
    if paper:
        tokens = len(ahead.capacity.tokens)
        calls, seconds = round(accounts * PAPER_CALLS_A_PROFILE), paper_seconds(accounts, tokens)
        limit = _("the smallest daily cap")
        text = plural(
            "{n:,} profile with {tokens}, by the paper's formula: {calls} and {time}.\n"
            "It charges every call to the smallest daily cap.",
            "{n:,} profiles with {tokens}, by the paper's formula: {calls} and {time}.\n"
            "It charges every call to the smallest daily cap.",
            accounts,
            tokens=count(tokens, "token"),
            calls=count(calls, "call"),
            time=words.exact_duration(seconds),
        )
    if as_json:
        print_json({"calls": calls, "seconds": seconds, "limit": limit})
    else:
        print(text)


def explain(
    account: Annotated[
        str,
        typer.Argument(metavar="ACCOUNT", help="An id, a link, or a screen name that was scanned before."),
    ],
    as_json: options.Json = False,
) -> None:
    """Show an account's latest result and the evidence for it. Makes no VK call."""
    from friendprint.app.config.database import is_simulated, open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.app.evidence.account import as_object, find_account, read_evidence
    from friendprint.cli.evidence_text import print_evidence
    from friendprint.cli.terminal import print_json

    with open_database(load_settings()) as database:
        simulated = is_simulated(database)
        with database.read() as connection:
            evidence = read_evidence(connection, find_account(connection, account))
    if as_json:
        print_json(as_object(evidence) | {"simulated": simulated})
    else:
        print_evidence(evidence, simulated=simulated)


def audit(
    seeds: Annotated[
        list[str],
        typer.Argument(
            metavar="PAGE...", help="People or communities: ids, names or links.", show_default=False
        ),
    ],
    calls: Annotated[
        int | None,
        typer.Option(metavar="N", help="The most VK calls for all pages together. By default 1,000 a page."),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="An .html, .xlsx or .csv file.")] = None,
    as_json: options.Json = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="Start even if the month's budget cannot cover it.")
    ] = False,
) -> None:
    """Find out how real the audiences of some pages are, and which posts have bought likes. Run it again to resume."""
    from friendprint.app.audits.starting import order_of
    from friendprint.app.config.settings import load_settings
    from friendprint.cli.progress import audit_and_report

    order = order_of([page for seed in seeds for page in options.split_argument(seed)], calls, yes=yes)
    raise typer.Exit(audit_and_report(load_settings(), order, out=out, as_json=as_json))
