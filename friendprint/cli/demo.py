"""`friendprint demo`."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from friendprint.cli import options
from friendprint.cli.service import HOST, PORT, Port, run_everything
from friendprint.options import Options
from friendprint.words import N_, _

if TYPE_CHECKING:
    from friendprint.app.settings import Settings

POST = "https://vk.com/wall-1_1"
PAGES = ["vk.com/a.blogger", "vk.com/padded_club"]
AUDIT_CALLS = 1_000
AUDIT_TOKENS = ",".join(f"demo-{number}" for number in range(6))  # so that VK's pace is no long wait
SERVED_BUDGET = 1_000_000  # enough to try every depth
GREETING = N_(
    "Open {url} to watch three batches, or submit wall-1_1, big_club or any id.\n"
    "Ctrl-C stops the demo and deletes its data."
)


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
    from friendprint.app.database import sqlite_url
    from friendprint.app.settings import Settings
    from friendprint.cli.audit_text import audit_and_report
    from friendprint.cli.progress import scan_and_report
    from friendprint.cli.terminal import aside
    from friendprint.crawler.submit import Request
    from friendprint.sandbox import Faults, Sandbox, made_up
    from friendprint.sandbox.populations.made_up import BOUGHT_SHARE

    aside.print(_("These accounts are simulated: the real crawler and model run against a stand-in for VK."))
    if audit:
        aside.print(_("The simulated community has bought members, and the likes of one post."))
    else:
        aside.print(_("{share:.0%} of the simulated post's likers are bots.", share=BOUGHT_SHARE))
    with TemporaryDirectory() as folder, Sandbox(made_up(), faults=Faults(latency=0.05)) as vk:
        # Built without a look at the environment, so none of the user's tokens or databases can be reached.
        settings = Settings.model_construct(
            vk_url=vk.url,
            tokens=SecretStr("demo-anna,demo-boris"),
            database_url=SecretStr(sqlite_url(Path(folder, "demo.db"))),
        )
        if serve:
            _serve(settings.model_copy(update={"monthly_calls": SERVED_BUDGET}), port)
        elif audit:
            more_tokens = settings.model_copy(update={"tokens": SecretStr(AUDIT_TOKENS)})
            raise typer.Exit(
                audit_and_report(more_tokens, order_of(PAGES, AUDIT_CALLS), out=out, as_json=as_json)
            )
        else:
            request = Request(seeds=[POST])
            raise typer.Exit(scan_and_report(settings, request, out=out, as_json=as_json))


def _serve(settings: Settings, port: int) -> None:
    from friendprint.app.batches.submitting import queue_request
    from friendprint.app.database import open_database
    from friendprint.crawler.submit import Request

    requests = [
        Request(seeds=[POST], title=_("Likes of a post")),
        Request(
            seeds=["big_club"], options=Options(sample_size=3_000), title=_("Members of a large community")
        ),
        # More than two tokens' daily caps allow, so that it shows a batch being held up.
        Request(
            seeds=["big_club"],
            options=Options(sample_size=500, depth="sample"),
            title=_("A closer look at the community"),
        ),
    ]
    with open_database(settings) as database, database.write() as connection:
        for request in requests:
            queue_request(connection, replace(request, yes=True), settings)
    run_everything(settings, HOST, port, greeting=_(GREETING))
