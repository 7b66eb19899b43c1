"""`friendprint labels`: accounts known to be bots or humans."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from friendprint.cli.options import batch_options, takes
from friendprint.options import Options
from friendprint.words import _, count, plural

if TYPE_CHECKING:
    from friendprint.app.admin.labels import Label, ScoredLabel

DOUBTS_SHOWN = 10

labels_app = typer.Typer(
    no_args_is_help=True, help="Label accounts as bots or humans, for references and training."
)

Accounts = Annotated[
    list[str], typer.Argument(metavar="ACCOUNT", help="Ids, links, or names that were scanned.")
]


class LabelName(StrEnum):
    BOT = "bot"
    HUMAN = "human"


@labels_app.command("import")
def import_labels(
    files: Annotated[list[Path], typer.Argument(help="Tables with an id and a label column.")],
) -> None:
    """Read labels from files. An account that has a label already gets the new one, and keeps its group and quality."""
    from friendprint.app.admin.labels import from_files
    from friendprint.cli.terminal import stderr

    _change(save=from_files(files, stderr.print))


@labels_app.command()
def add(
    label: LabelName,
    accounts: Accounts,
    group: Annotated[str | None, typer.Option(help="The bots' seller or the humans' community.")] = None,
) -> None:
    """Label accounts."""
    from friendprint.app.admin.labels import Label

    _change(save=[Label(account_id, label is LabelName.BOT, group) for account_id in _ids(accounts)])


@labels_app.command()
def remove(accounts: Accounts) -> None:
    """Take accounts' labels away."""
    _change(remove=_ids(accounts))


@labels_app.command("list")
def list_labels() -> None:
    """Print every label as JSON Lines, which `labels import` reads back."""
    from friendprint.app.admin import labels
    from friendprint.app.config.database import open_database
    from friendprint.cli.terminal import print_json

    with open_database() as database, database.read() as connection:
        known, doubts = labels.every(connection), labels.contradicted(connection)
    doubted = {each.account_id for each in doubts}
    for account_id, is_bot, group, quality in known:
        label = LabelName.BOT if is_bot else LabelName.HUMAN
        row = {"account_id": account_id, "label": label, "group": group, "quality": quality}
        print_json(row | {"contradicted": account_id in doubted})
    _point_out(doubts)


@labels_app.command()
@takes(batch=batch_options("depth", "sample_size", "with_posts"))
def crawl(
    batch: Options,
    queue: Annotated[bool, typer.Option("--queue", help="Submit the batch to the crawlers instead.")] = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="Go on even if the month's budget cannot cover it.")
    ] = False,
) -> None:
    """Scan every labelled account, so that `train crawl` and the references have their friends."""
    from friendprint.app.admin import labels
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.cli.batches import queue_and_report
    from friendprint.cli.progress import scan_and_report

    settings = load_settings()
    with open_database(settings) as database, database.read() as connection:
        request = labels.request_for_all(connection, batch)
    if queue:
        queue_and_report(replace(request, yes=yes))
    else:
        raise typer.Exit(scan_and_report(settings, request, yes=yes))


def _ids(texts: list[str]) -> list[int]:
    from friendprint.app.config.database import open_database
    from friendprint.app.evidence.account import find_account

    with open_database() as database, database.read() as connection:
        return list({find_account(connection, text) for text in texts})


def _change(*, save: list[Label] | None = None, remove: list[int] | None = None) -> None:
    from friendprint.app.admin import labels
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings

    settings = load_settings()
    with open_database(settings) as database, database.write() as connection:
        labels.save(connection, save or [], settings)
        labels.remove(connection, remove or [])
        known = labels.every(connection)
        doubts = labels.contradicted(connection, [label.account_id for label in save or []])
    bots = sum(label.is_bot for label in known)
    figures = {"bots": count(bots, "bot"), "humans": count(len(known) - bots, "human")}
    print(_("The labels now hold {bots} and {humans}.", **figures))
    _point_out(doubts)


def _point_out(doubts: list[ScoredLabel]) -> None:
    if not doubts:
        return
    from friendprint.cli.terminal import stderr

    stderr.print(
        plural(
            "The evidence contradicts {n:,} label. Look again with `friendprint explain ACCOUNT`.",
            "The evidence contradicts {n:,} labels. Look again with `friendprint explain ACCOUNT`.",
            len(doubts),
        )
    )
    for each in doubts[:DOUBTS_SHOWN]:
        line = (
            _("{account_id} is labelled a bot, and is {verdict} in batch {batch}.")
            if each.is_bot
            else _("{account_id} is labelled a human, and is {verdict} in batch {batch}.")
        )
        stderr.print("  " + line.format_map(each._asdict() | {"verdict": _(each.verdict)}))
    if doubts[DOUBTS_SHOWN:]:
        stderr.print(_("`friendprint labels list` marks them all as `contradicted`."))
