"""`friendprint scan`."""

from pathlib import Path
from typing import Annotated

import typer

from friendprint.cli import options
from friendprint.cli.shared_options import takes


@takes(given=options.read_request)
def scan(
    given: options.Given,
    out: Annotated[Path | None, typer.Option(help="A .csv, .jsonl, .parquet, .xlsx or .html file.")] = None,
    as_json: options.Json = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="Start on an audience that the budget cannot cover.")
    ] = False,
) -> None:
    """Crawl accounts' friends, score the accounts and write the result. Run it again to resume."""
    from friendprint.app.settings import load_settings
    from friendprint.cli.progress import scan_and_report

    for source in given.files:
        if out and out.resolve() == source.resolve():
            raise typer.BadParameter(f"--out would overwrite {source}, which is being read.")
    raise typer.Exit(scan_and_report(load_settings(), given.request, out=out, as_json=as_json, yes=yes))
