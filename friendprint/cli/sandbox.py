"""`friendprint sandbox`."""

import asyncio
import signal
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from friendprint.errors import UserError

if TYPE_CHECKING:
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


def _replayed(path: Path, future: str | None) -> Population:
    from friendprint.files.datasets import load_dataset
    from friendprint.sandbox.populations.replay import moved_to_today, replay, with_clubs
    from friendprint.scorer.futures import FUTURES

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
