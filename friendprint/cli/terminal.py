"""What the commands print. Results go to standard output and all else to standard error."""

from typing import Any

import orjson
from rich.console import Console
from rich.table import Table

from friendprint import words
from friendprint.app.batches.rows import first_rows
from friendprint.app.batches.status import Status, get_batch
from friendprint.app.database import Database
from friendprint.app.headline import describe
from friendprint.app.tokens.states import TokenState
from friendprint.crawler.plan import Capacity, Plan

ROWS_SHOWN = 10

# Users' text is printed, so nothing in it may be read as markup.
output = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
aside = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def print_json(value: Any) -> None:
    print(orjson.dumps(value).decode(), flush=True)


def printable(text: str) -> str:
    """Without the control characters that could command the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def describe_plan(accounts: int, depth: str, plan: Plan, capacity: Capacity) -> str:
    budget = capacity.limits.monthly_calls
    return (
        f"{words.count(accounts, 'account')} at depth {depth} with {words.count(len(capacity.tokens), 'token')}: "
        f"about {words.count(plan.calls, 'call')} and {words.duration(plan.seconds)}.\n"
        f"The limit that binds is {plan.binding}. "
        f"{max(0, budget - capacity.month_spent):,} of the month's {budget:,} calls are left."
    )


def print_results(database: Database, status: Status) -> None:
    """Every row of a small batch, or the top suspects of a large one."""
    every = status.accounts <= ROWS_SHOWN
    with database.read() as connection:
        batch = get_batch(connection, status.batch)
        rows = first_rows(connection, batch, most=ROWS_SHOWN, suspects=not every)
    title, causes = None if every else "Top suspects", (batch.summary or {}).get("unscored")
    table = Table(title=title, title_justify="left", box=None, pad_edge=False)
    table.add_column("account", overflow="fold", no_wrap=True, max_width=32)
    table.add_column("verdict", no_wrap=True)
    table.add_column("probability", justify="right", no_wrap=True)
    table.add_column("reason")
    for row in rows:
        probability = "" if row.probability is None else f"{row.probability:.2f}"
        table.add_row(
            str(row.account_id or printable(row.input)), row.verdict, probability, printable(row.reason)
        )
    if rows:
        output.print(table, soft_wrap=False)
    output.print(*describe(status), sep="\n")
    if title and causes:
        output.print(
            f"Unscored: {', '.join(f'{count:,} {cause}' for cause, count in sorted(causes.items()))}."
        )


def progress_line(status: Status) -> str:
    done = f"{status.accounts - status.pending:,} of {words.count(status.accounts, 'account')}"
    line = (
        f"Batch {status.batch} ({printable(status.title)}), depth {status.depth}: {status.state}, "
        f"{done if status.counted else 'accounts not counted yet'}, {words.count(status.calls, 'call')}."
    )
    if status.eta_seconds:
        line += f" ETA {words.duration(status.eta_seconds)}, bound by {status.limit}."
    if status.waiting_for:
        resumes = f"; resumes {words.moment(status.resumes_at)}" if status.resumes_at else ""
        line += f" Waiting: {status.waiting_for}{resumes}."
    return line


def token_line(token: TokenState) -> str:
    caps = ", ".join(f"{use.method} {use.used:,} of {use.cap:,}" for use in token.caps if use.cap)
    kind = f"{'stored ' * token.stored}{token.kind} token"
    lines = [f"{printable(token.label)} ({kind}): {token.state}. In 24 hours: {caps}."]
    for trouble in token.troubles:
        again = f" It is tried again at {words.moment(trouble.until)}." if trouble.until else ""
        lines.append(f"  {words.sentence(trouble.text)}{again}")
    return "\n".join(lines)
