"""What the commands print. Results go to standard output and all else to standard error."""

import time
from collections.abc import Iterator, Mapping
from typing import Any

import orjson
from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.table import Table

from friendprint import words
from friendprint.app.admin.token_states import TokenState
from friendprint.app.config.database import Database
from friendprint.app.results.headline import describe
from friendprint.app.results.record import reuse_note
from friendprint.app.results.rows import LABELS, first_entries, name_of, row_of
from friendprint.app.results.status import Status, get_batch
from friendprint.app.results.tally import tally_of_batch
from friendprint.app.run.holds import Hold
from friendprint.crawler.budget.plan import Estimate
from friendprint.words import _, count, escape_controls, plural

ROWS_SHOWN = 10


class PlainConsole(Console):
    """A console that reads nothing as markup or as a terminal command, since it prints users' and VK's text."""

    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)

    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterator[Segment]:
        for segment in super().render(renderable, options):
            yield segment if segment.control else segment._replace(text=escape_controls(segment.text))


output, stderr = PlainConsole(), PlainConsole(stderr=True)


def print_json(value: Any) -> None:
    print(escape_controls(orjson.dumps(value).decode()), flush=True)


def printable(text: str) -> str:
    """Put text on one line, so that a line break in it cannot forge the next row or sentence."""
    return "".join(character if character.isprintable() else " " for character in text)


def describe_plan(ahead: Estimate, opening: str) -> str:
    """`opening` is the first sentence, with placeholders for the figures."""
    capacity, budget = ahead.capacity, ahead.capacity.limits.monthly_calls
    cost = opening.format(
        accounts=count(ahead.accounts, "account"),
        depth=ahead.depth,
        tokens=count(len(capacity.tokens), "token"),
        calls=count(ahead.calls, "call"),
        time=words.duration(ahead.seconds),
    )
    limits = plural(
        "The limit that binds is {limit}. {left:,} of the month's {n:,} call is left.",
        "The limit that binds is {limit}. {left:,} of the month's {n:,} calls are left.",
        budget,
        limit=ahead.limit,
        left=max(0, budget - capacity.month_spent),
    )
    return f"{cost}\n{limits}"


def print_results(database: Database, status: Status) -> None:
    """Print every row of a small batch, or the top suspects of a large one."""
    every = status.accounts <= ROWS_SHOWN
    with database.read() as connection:
        batch = get_batch(connection, status.batch)
        entries = first_entries(connection, batch, most=ROWS_SHOWN, suspects=not every)
        causes = tally_of_batch(connection, batch).unscored
    title = None if every else _("Top suspects")
    table = Table(title=title, title_justify="left", box=None, pad_edge=False)
    table.add_column(_("account"), overflow="fold", no_wrap=True, max_width=32)
    table.add_column(_("verdict"), no_wrap=True)
    table.add_column(_("probability"), justify="right", no_wrap=True)
    table.add_column(_("reason"))
    for entry in entries:
        row, name = row_of(entry, batch), name_of(entry)
        account = f"{row.account_id}\n{name}" if name else str(row.account_id or printable(row.input))
        verdict = f"{_(row.verdict)}\n{_(LABELS[row.label]).lower()}" if row.label else _(row.verdict)
        probability = "" if row.probability is None else words.figure(row.probability, ".2f")
        table.add_row(account, verdict, probability, printable(row.reason))
    if entries:
        output.print(table, soft_wrap=False)
    output.print(*describe(status), sep="\n")
    if title or status.pending:
        print_causes(causes)
    if note := reuse_note(batch, time.time()):
        output.print(note)


def print_causes(unscored: Mapping[str, int]) -> None:
    if unscored:
        listed = ", ".join(
            _("{accounts:,} {cause}", accounts=accounts, cause=_(cause))
            for cause, accounts in sorted(unscored.items())
        )
        output.print(_("Unscored: {causes}.", causes=listed))


def progress_line(status: Status) -> str:
    done = status.accounts - status.pending
    progress = plural("{done:,} of {n:,} account", "{done:,} of {n:,} accounts", status.accounts, done=done)
    sentences = [
        _(
            "Batch {batch} ({title}), depth {depth}: {state}, {progress}, {calls}.",
            batch=status.batch,
            title=printable(status.title),
            depth=status.depth,
            state=_(status.state),
            progress=progress if status.counted else _("accounts not counted yet"),
            calls=count(status.calls, "call"),
        )
    ]
    if status.eta_seconds:
        eta = (
            _("ETA {eta} once it goes on, bound by {limit}.")
            if status.waiting_for and not status.resumes_at
            else _("ETA {eta}, bound by {limit}.")
        )
        sentences.append(eta.format(eta=words.duration(status.eta_seconds), limit=status.limit))
    if share := round(status.vk_failure_rate or 0, 2):
        sentences.append(_("VK failed {share:.0%} of requests in the last 5 minutes.", share=share))
    if status.waiting_for and status.resumes_at:
        moment = words.moment(status.resumes_at)
        sentences.append(_("Waiting: {cause}; resumes {time}.", cause=status.waiting_for, time=moment))
    elif status.waiting_for:
        sentences.append(_("Waiting: {cause}.", cause=status.waiting_for))
    if status.hold:
        sentences += [status.hold.explanation, _choices(status.batch, status.hold)]
    return " ".join(sentences)


def _choices(batch: int, hold: Hold) -> str:
    if not hold.can_sample:
        return _("Choose `friendprint approve {batch}` or `friendprint cancel {batch}`.", batch=batch)
    return _(
        "Choose `friendprint approve {batch} --sample {size}`, `friendprint approve {batch}` "
        "or `friendprint cancel {batch}`.",
        batch=batch,
        size=hold.sample_size or "N",
    )


def token_line(token: TokenState) -> str:
    caps = ", ".join(
        _("{method} {used:,} of {cap:,}", method=use.method, used=use.used, cap=use.cap)
        for use in token.caps
        if use.cap
    )
    if token.kind == "service":
        kind = _("stored service token") if token.stored else _("service token")
    else:
        kind = _("stored user token") if token.stored else _("user token")
    if token.place:
        kind = _("{kind}, number {place} in FRIENDPRINT_TOKENS", kind=kind, place=token.place)
    line = _("{label} ({kind}): {state}. In 24 hours: {caps}.")
    lines = [line.format(label=printable(token.label), kind=kind, state=_(token.state), caps=caps)]
    if share := token.vk_failure_rate:
        lines.append("  " + _("VK failed {share:.0%} of its requests in the last 5 minutes.", share=share))
    for trouble in token.troubles:
        again = [_("It is tried again at {time}.", time=words.moment(trouble.until))] if trouble.until else []
        lines.append("  " + " ".join([words.sentence(trouble.text), *again]))
    return "\n".join(lines)
