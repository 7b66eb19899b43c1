"""`friendprint sandbox` and `demo`: the commands that need no VK."""

import asyncio
import signal
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from friendprint.cli import options
from friendprint.cli.service import HOST, PORT, Port, run_everything
from friendprint.errors import UserError
from friendprint.options import Options
from friendprint.words import N_, Message, _

if TYPE_CHECKING:
    from friendprint.app.config.settings import Settings
    from friendprint.sandbox import Population, Sandbox

ADVICE = """\
This is a stand-in for VK. In another terminal, with a database of its own:

  export FRIENDPRINT_VK_URL={url}
  export FRIENDPRINT_TOKENS=anna,boris
  export FRIENDPRINT_DATABASE_URL=sqlite:///sandbox.db
  export FRIENDPRINT_MONTHLY_CALLS={monthly_calls}
  friendprint scan wall-1_1 --out result.csv

That post has {likers:,} likers, listed at {origin}/seeds. Counts of calls are at {origin}/stats.
growing_club changes from day to day, and a POST to {origin}/next-day skips one.
Press Ctrl-C to stop."""

POST = "https://vk.com/wall-1_1"
PAGES = ["vk.com/a.blogger", "vk.com/padded_club"]
AUDIT_CALLS = 1_000
AUDIT_TOKENS = ",".join(f"demo-{number}" for number in range(6))  # so that VK's pace is no long wait
SERVED_BUDGET = 1_000_000  # enough to try every depth
GREETING = N_(
    "Open {url} to watch three batches, or submit wall-1_1, big_club or any id.\n"
    "Ctrl-C stops the demo and deletes its data."
)


def sandbox(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8900,
    host: Annotated[str, typer.Option(help="Leave it, except inside a container.")] = "127.0.0.1",
    replay: Annotated[
        Path | None, typer.Option(metavar="DATASET", help="Serve a data set, not made-up accounts.")
    ] = None,
    future: Annotated[
        str | None, typer.Option(help="Move the replay to today's ids, as in this future, such as community.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Decides the made-up accounts and the faults.")] = 0,
    likers: Annotated[int, typer.Option(min=0, max=200_000, help="Likers of the made-up wall-1_1.")] = 300,
    members: Annotated[
        int, typer.Option(min=0, max=100_000_000, help="Members of the made-up club2.")
    ] = 1_000_000,
    latency: Annotated[float, typer.Option(min=0, help="Seconds before each answer.")] = 0,
    jitter: Annotated[float, typer.Option(min=0, help="Most seconds that a request arrives late.")] = 0,
    fail_rate: Annotated[float, typer.Option(min=0, max=1, help="Share of requests that fail.")] = 0,
    per_second: Annotated[int, typer.Option(min=1, help="Requests a second for a user token.")] = 3,
    service_per_second: Annotated[int, typer.Option(min=1, help="The same for a service token.")] = 5,
    daily_cap: Annotated[
        list[str] | None,
        typer.Option(metavar="METHOD=CALLS", help="Repeatable. wall.get and groups.get start at 5000."),
    ] = None,
    monthly_calls: Annotated[int, typer.Option(min=0, help="Budget of all tokens together.")] = 100_000_000,
    quirks: Annotated[
        bool, typer.Option("--quirks", help="Also do all that VK's users report and VK does not document.")
    ] = False,
) -> None:
    """Run a stand-in for the VK API on this machine, with VK's limits and errors."""
    from friendprint.sandbox import QUIRKS, Faults, Rules, Sandbox, made_up, with_coauthored_posts

    rules = Rules(
        user_per_second=per_second, service_per_second=service_per_second, monthly_calls=monthly_calls
    )
    rules.daily_caps = {**rules.daily_caps, **dict(map(_parse_cap, daily_cap or []))}
    if replay:
        population = _replayed(replay, future)
    elif future:
        raise UserError("--future moves a --replay. The made-up accounts have today's ids already.")
    else:
        population = made_up(seed, likers=likers, members=members)
    if quirks:
        rules, population = replace(rules, **QUIRKS), with_coauthored_posts(population)
    faults = Faults(latency=latency, jitter=jitter, fail_rate=fail_rate, seed=seed)
    try:
        asyncio.run(_serve(Sandbox(population, rules=rules, faults=faults, host=host, port=port)))
    except OSError as error:
        raise UserError(
            f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
        ) from error


def demo(
    out: Annotated[Path, typer.Option(help="Where to leave the report.")] = Path("demo-report.html"),
    as_json: options.Json = False,
    serve: Annotated[bool, typer.Option("--serve", help="Show it live on the dashboard instead.")] = False,
    audit: Annotated[
        bool, typer.Option("--audit", help="Audit two pages instead, one of them padded with bots.")
    ] = False,
    port: Port = PORT,
) -> None:
    """Scan a post on a simulated VK. Needs no token and leaves your data and budget alone."""
    from pydantic import SecretStr

    from friendprint.app.audits.starting import order_of
    from friendprint.app.config.database import sqlite_url
    from friendprint.app.config.settings import Settings
    from friendprint.cli.progress import audit_and_report, scan_and_report
    from friendprint.cli.terminal import stderr
    from friendprint.crawler.submit import Request
    from friendprint.sandbox import Faults, Sandbox, made_up
    from friendprint.sandbox.populations.made_up import BOUGHT_SHARE

    stderr.print(_("These accounts are simulated: the real crawler and model run against a stand-in for VK."))
    if audit:
        stderr.print(_("The simulated community has bought members, and the likes of one post."))
    else:
        stderr.print(_("{share:.0%} of the simulated post's likers are bots.", share=BOUGHT_SHARE))
    with TemporaryDirectory() as folder, Sandbox(made_up(), faults=Faults(latency=0.05)) as vk:
        # Built without a look at the environment, so none of the user's tokens or databases can be reached.
        settings = Settings.model_construct(
            vk_url=vk.url,
            tokens=SecretStr("demo-anna,demo-boris"),
            database_url=SecretStr(sqlite_url(Path(folder, "demo.db"))),
        )
        if serve:
            _serve_dashboard(settings.model_copy(update={"monthly_calls": SERVED_BUDGET}), port)
        elif audit:
            more_tokens = settings.model_copy(update={"tokens": SecretStr(AUDIT_TOKENS)})
            raise typer.Exit(
                audit_and_report(more_tokens, order_of(PAGES, AUDIT_CALLS), out=out, as_json=as_json)
            )
        else:
            request = Request(seeds=[POST])
            raise typer.Exit(scan_and_report(settings, request, out=out, as_json=as_json))


def _replayed(path: Path, future: str | None) -> Population:
    from friendprint.files.datasets import load_dataset
    from friendprint.sandbox.populations.replay import moved_to_today, replay, with_clubs
    from friendprint.scorer.id_scale import FUTURES

    if future and future not in FUTURES:
        raise UserError(f"There is no future {future!r}. Choose from {', '.join(FUTURES)}.")
    dataset = load_dataset(path)
    return with_clubs(replay(moved_to_today(dataset, FUTURES[future]) if future else dataset))


def _parse_cap(text: str) -> tuple[str, int]:
    method, _, calls = text.partition("=")
    if not calls.isdecimal():
        raise UserError(f"--daily-cap takes a method and a number, such as wall.get=100, not {text!r}.")
    return method, int(calls)


async def _serve(server: Sandbox) -> None:
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: loop.call_soon_threadsafe(stopped.set))
    async with server as vk:
        likers, budget = len(vk.population.seeds), vk.rules.monthly_calls
        advice = ADVICE.format(url=vk.url, origin=vk.origin, likers=likers, monthly_calls=budget)
        print(vk.url, advice, sep="\n", flush=True)
        await stopped.wait()


def _serve_dashboard(settings: Settings, port: int) -> None:
    from friendprint.app.config.database import open_database
    from friendprint.app.run.submitting import queue_request
    from friendprint.crawler.submit import Request

    requests = [
        Request(seeds=[POST], title=Message("Likes of a post")),
        Request(
            seeds=["big_club"],
            options=Options(sample_size=3_000),
            title=Message("Members of a large community"),
        ),
        # More than two tokens' daily caps allow, so that it shows a batch being held up.
        Request(
            seeds=["big_club"],
            options=Options(sample_size=500, depth="sample"),
            title=Message("A closer look at the community"),
        ),
    ]
    with open_database(settings) as database, database.write() as connection:
        for request in requests:
            queue_request(connection, replace(request, yes=True), settings)
    run_everything(settings, HOST, port, greeting=_(GREETING))
