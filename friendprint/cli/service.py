"""The operator's commands: the long-running ones, `doctor`, and those that look after the database."""

import re
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from friendprint.cli import options
from friendprint.errors import UserError
from friendprint.words import _, plural

if TYPE_CHECKING:
    from friendprint.app.config.settings import Settings

HOST, PORT = "127.0.0.1", 8000

Host = Annotated[str, typer.Option(help="Any address but loopback needs FRIENDPRINT_API_KEY.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The dashboard's port; 0 takes any free one.")]

SECONDS_IN = {"h": 3_600, "d": 86_400, "w": 7 * 86_400}


def serve(host: Host = HOST, port: Port = PORT) -> None:
    """Serve the dashboard and the HTTP API until stopped. Crawlers and workers run apart from it."""
    from friendprint.app.config.settings import load_settings
    from friendprint.app.service.process import log_as_json, stop_on_signal, wait_for_signal
    from friendprint.web.server import serving

    log_as_json()
    stop = stop_on_signal()
    with serving(load_settings(), host, port):
        wait_for_signal(stop)


def up(host: Host = HOST, port: Port = PORT, model: options.Model = None) -> None:
    """Run the crawler, the scoring, the nightly run and the dashboard in one process."""
    from friendprint.app.config.settings import load_settings

    run_everything(load_settings(model=model), host, port)


def run_everything(settings: Settings, host: str, port: int, *, greeting: str = "") -> None:
    """Run the whole service until stopped. `greeting` is printed with the dashboard's `{url}` in it."""
    from friendprint.app.service.crawl import start_crawling, start_scoring
    from friendprint.app.service.process import log_as_json, long_running
    from friendprint.web.server import serving

    log_as_json()
    with serving(settings, host, port) as url, long_running("service", settings) as process:
        start_scoring(process, here=True)
        start_crawling(process)
        if greeting:
            print(greeting.format(url=url), flush=True)
        process.wait()


def crawl(model: options.Model = None) -> None:
    """Crawl the queued batches until stopped. Run any number. Without Redis it scores too."""
    from friendprint.app.config.settings import load_settings
    from friendprint.app.service.crawl import start_crawling, start_scoring
    from friendprint.app.service.process import long_running

    with long_running("crawler", load_settings(model=model)) as process:
        start_scoring(process, here=False)
        start_crawling(process)
        process.wait()


def worker(model: options.Model = None) -> None:
    """Score crawled accounts, and take a share of the nightly run, until stopped. Needs Redis."""
    from friendprint.app.config.settings import load_settings
    from friendprint.app.service.crawl import run_worker
    from friendprint.app.service.process import long_running

    with long_running("worker", load_settings(model=model)) as process:
        run_worker(process)
        process.wait()


def migrate() -> None:
    """Bring the database up to date and exit. Every other command does that too."""
    from friendprint.app.config.database import open_database
    from friendprint.cli.terminal import output

    with open_database() as database:
        output.print(f"{database.name} is up to date.")


def rescore(
    batch: Annotated[
        int | None, typer.Argument(metavar="BATCH", help="A finished batch, to score again as a new one.")
    ] = None,
    model: options.Model = None,
    base_rate: options.BaseRate = None,
    as_json: options.Json = False,
) -> None:
    """Bring every account's current score up to date, or score one batch again. Makes no VK call."""
    from friendprint import words
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.app.service.scoring_jobs import rescore_batch, rescore_now
    from friendprint.cli.terminal import output, print_json, print_results

    if batch is None and (base_rate or as_json):
        raise typer.BadParameter(_("--base-rate and --json need a BATCH."))
    settings, started = load_settings(), time.monotonic()
    with open_database(settings) as database:
        if batch is None:
            scored = rescore_now(database, settings, model)
            print(f"Scored {words.count(scored, 'account')} in {words.duration(time.monotonic() - started)}.")
            return
        status = rescore_batch(database, settings, batch, model, base_rate)
        if as_json:
            print_json(status)
        else:
            print_results(database, status)
            output.print(_("Batch {new} is batch {old} scored again.", new=status.batch, old=batch))


def doctor(as_json: options.Json = False) -> None:
    """Say which jobs each token can do, and check our assumptions, the budget, the database and Redis.

    The JSON holds nothing secret or personal, so you can send it to us.
    """
    from importlib.metadata import version

    from friendprint.app.admin.doctor import examine
    from friendprint.app.config.settings import load_settings
    from friendprint.cli.terminal import output, print_json
    from friendprint.crawler.vk.client import API_VERSION

    settings = load_settings()
    checks = list(examine(settings))
    if as_json:
        print_json(
            {
                "ok": all(check.ok for check in checks),
                "version": version("friendprint"),
                "api_version": API_VERSION,
                "simulated": settings.simulated,
                "checks": [check.shareable() for check in checks],
            }
        )
    else:
        for check in checks:
            output.print(check.line())
    raise typer.Exit(not all(check.ok for check in checks))


def forget(
    accounts: Annotated[
        list[str] | None, typer.Argument(metavar="ACCOUNT", help="Ids, links or names.")
    ] = None,
    older_than: Annotated[
        str | None, typer.Option(metavar="AGE", help="Remove all data older than this: 90 or 90d, 12h, 4w.")
    ] = None,
) -> None:
    """Remove stored data about accounts, with their mentions in other lists, or all data past an age."""
    from friendprint.app.admin.forgetting import forget_accounts, forget_older_than
    from friendprint.app.config.database import open_database
    from friendprint.cli.terminal import output

    if bool(accounts) == (older_than is not None):
        raise UserError(_("Give either accounts or --older-than."))
    age = re.fullmatch(
        r"([0-9]{1,6}(?:\.[0-9]+)?) ?(h|hours?|d|days?|w|weeks?)?", (older_than or "0").strip().lower()
    )
    if not age:
        raise UserError(_("--older-than takes days, such as 90 or 90d, or else 12h or 4w."))
    with open_database() as database:
        if accounts:
            removed, without_id = forget_accounts(database, accounts)
            for name in without_id:
                output.print(
                    _("No id is known for {name}, so only the name went. Give its id too.", name=name)
                )
        else:
            removed = forget_older_than(database, float(age[1]) * SECONDS_IN[(age[2] or "d")[0]])
        database.scrub()
    done = plural("Removed {n:,} stored row.", "Removed {n:,} stored rows.", removed)
    output.print(
        done if removed else _("Nothing like that is stored."),
        _("Backups and files that you have exported are not touched."),
    )


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the SQLite database to a file. Other commands can go on running."""
    from friendprint.app.admin.backups import back_up
    from friendprint.app.config.secrets import key_file
    from friendprint.app.config.settings import load_settings
    from friendprint.cli.terminal import output

    settings = load_settings()
    back_up(settings, file, overwrite=force)
    output.print(_("Wrote {file}", file=file))
    if settings.secret_key or key_file().exists():
        key = "FRIENDPRINT_SECRET_KEY" if settings.secret_key else key_file()
        output.print(_("The key of stored tokens is not in it. Keep a copy of {key} elsewhere.", key=key))


def restore(file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Put a backup in place of the SQLite database, which is kept beside it. Other commands can go on running."""
    from friendprint.app.admin import backups
    from friendprint.app.config.settings import load_settings
    from friendprint.cli.terminal import output

    earlier = backups.restore(load_settings(), file)
    output.print(_("Restored {file}", file=file))
    if earlier:
        output.print(_("The database as it was is kept in {file}. Restore that to go back.", file=earlier))
