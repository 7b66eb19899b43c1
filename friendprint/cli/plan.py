"""`friendprint plan`."""

import time
from typing import Annotated

import typer

from friendprint.cli import options


def plan(
    context: typer.Context,
    accounts: Annotated[int, typer.Option(min=1, max=10**10, help="How many accounts to scan.")],
    tokens: Annotated[
        int | None, typer.Option(min=1, max=100_000, help="How many tokens; by default those that are set.")
    ] = None,
    depth: options.Depth = "quick",
    paper: Annotated[bool, typer.Option("--paper", help="Use the paper's formula instead.")] = False,
    as_json: options.Json = False,
) -> None:
    """Estimate the calls and the time of a scan, and name the limit that binds."""
    from friendprint import words
    from friendprint.app.batches.planning import planned_capacity
    from friendprint.app.database import open_database
    from friendprint.app.settings import load_settings
    from friendprint.cli.terminal import describe_plan, print_json
    from friendprint.crawler.costs import calls_for
    from friendprint.crawler.plan import PAPER_CALLS_A_PROFILE, Plan, estimate, paper_seconds
    from friendprint.options import Options

    if paper and getattr(context.get_parameter_source("depth"), "name", "") != "DEFAULT":
        raise typer.BadParameter("the paper's formula has no depth; give --paper or --depth.")
    settings = load_settings()
    with open_database(settings) as database, database.read() as connection:
        capacity = planned_capacity(connection, settings, time.time(), tokens=tokens)
    tokens = tokens or len(capacity.tokens)
    if paper:
        seconds = paper_seconds(accounts, tokens)
        result = Plan(
            round(accounts * PAPER_CALLS_A_PROFILE), seconds, "the smallest daily cap", fits_month=True
        )
        text = (
            f"{words.count(accounts, 'profile')} with {words.count(tokens, 'token')}, by the paper's formula: "
            f"{words.count(result.calls, 'call')} and {words.exact_duration(seconds)}.\n"
            f"It charges every call to {result.binding}."
        )
    else:
        result = estimate(calls_for(accounts, Options(depth=depth)), capacity, time.time())
        text = describe_plan(accounts, depth, result, capacity)
    if as_json:
        print_json({"calls": result.calls, "seconds": round(result.seconds), "limit": result.binding})
    else:
        print(text)
