"""The long-running commands, and those that look after their database."""

import signal
import threading
import time
from typing import TYPE_CHECKING, Annotated

import typer

from friendprint.cli import options
from friendprint.words import _

if TYPE_CHECKING:
    from friendprint.app.settings import Settings

HOST, PORT = "127.0.0.1", 8000

Host = Annotated[str, typer.Option(help="Any address but loopback needs FRIENDPRINT_API_KEY.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The dashboard's port; 0 takes any free one.")]


def serve(host: Host = HOST, port: Port = PORT) -> None:
    """Serve the dashboard and the HTTP API until stopped. Crawlers and workers run apart from it."""
    from friendprint.app.crawling import STOP_SIGNALS
    from friendprint.app.service.logs import log_as_json
    from friendprint.app.service.process import wait_for_signal
    from friendprint.app.settings import load_settings
    from friendprint.web.server import serving

    log_as_json()
    stop = threading.Event()
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: stop.set())
    with serving(load_settings(), host, port):
        wait_for_signal(stop)
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)  # a second signal need not wait for downloads


def up(host: Host = HOST, port: Port = PORT, model: options.Model = None) -> None:
    """Run the crawler, the scoring, the nightly run and the dashboard in one process."""
    from friendprint.app.settings import load_settings

    run_everything(load_settings(model=model), host, port)


def run_everything(settings: Settings, host: str, port: int, *, greeting: str = "") -> None:
    """`greeting` is printed with the dashboard's `{url}` in it."""
    from friendprint.app.service.crawl import start_crawling, start_scoring
    from friendprint.app.service.logs import log_as_json
    from friendprint.app.service.process import long_running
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
    from friendprint.app.service.crawl import start_crawling, start_scoring
    from friendprint.app.service.process import long_running
    from friendprint.app.settings import load_settings

    with long_running("crawler", load_settings(model=model)) as process:
        start_scoring(process, here=False)
        start_crawling(process)
        process.wait()


def worker(model: options.Model = None) -> None:
    """Score crawled accounts, and take a share of the nightly run, until stopped. Needs Redis."""
    from friendprint.app.service.process import long_running
    from friendprint.app.service.worker import work
    from friendprint.app.settings import load_settings

    with long_running("worker", load_settings(model=model)) as process:
        work(process)
        process.wait()


def migrate() -> None:
    """Bring the database up to date and exit. Every other command does that too."""
    from friendprint.app.database import open_database
    from friendprint.app.settings import load_settings
    from friendprint.cli.terminal import output

    with open_database(load_settings()) as database:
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
    from friendprint.app.database import open_database
    from friendprint.app.service.rescoring import rescore_batch, rescore_now
    from friendprint.app.settings import load_settings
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
