"""`friendprint watch`."""

from typing import TYPE_CHECKING, Annotated

import typer

from friendprint.cli import options
from friendprint.words import _, count

if TYPE_CHECKING:
    from friendprint.app.watching.checks import Alert
    from friendprint.app.watching.history import WatchedPage

watch_app = typer.Typer(no_args_is_help=True, help="Follow pages every night, and be told of a wave of bots.")

Page = Annotated[str, typer.Argument(metavar="PAGE", help="A community, a person or a post.")]


@watch_app.command(context_settings=options.SEED_COMMAND)
def add(
    page: Page,
    calls: Annotated[
        int | None,
        typer.Option(metavar="N", help="The most calls that it may take in a night; 200 at first."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Watch a page, or change its allowance. Counting it takes up to 10 calls now."""
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.app.watching.checking_now import add_and_count
    from friendprint.app.watching.history import cost_in_words
    from friendprint.cli.terminal import output, print_json

    settings = load_settings()
    with open_database(settings) as database:
        watched = add_and_count(database, settings, page, calls)
    if as_json:
        print_json(watched)
        return
    output.print(_line(watched), *cost_in_words(watched), sep="\n")
    output.print(
        _(
            "--calls sets the allowance. `friendprint up` checks it every night, and `friendprint watch run` at once."
        )
    )


@watch_app.command("list")
def list_pages(as_json: options.Json = False) -> None:
    """Show the watched pages, their last checks and the alerts."""
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.app.watching.checks import open_alerts
    from friendprint.app.watching.history import watched_pages

    with open_database(load_settings()) as database, database.read() as connection:
        _show(watched_pages(connection), open_alerts(connection), as_json)


@watch_app.command(context_settings=options.SEED_COMMAND)
def remove(page: Page) -> None:
    """Stop watching a page, and delete its members, history and alerts. Its batches stay."""
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.app.watching.managing import remove_watch
    from friendprint.cli.terminal import output

    with open_database(load_settings()) as database, database.write() as connection:
        watch = remove_watch(connection, page)
    output.print(_("{page} is no longer watched.", page=watch.page))


@watch_app.command()
def run(as_json: options.Json = False) -> None:
    """Check every page now, with what is left of its allowance for the night."""
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.app.watching.checking_now import check_now
    from friendprint.app.watching.checks import open_alerts

    settings = load_settings()
    with open_database(settings) as database:
        pages = check_now(database, settings)
        with database.read() as connection:
            _show(pages, open_alerts(connection), as_json)
    if any(page.problem or page.running_batch for page in pages):
        raise typer.Exit(options.INCOMPLETE)


def _show(pages: list[WatchedPage], alerts: list[Alert], as_json: bool) -> None:
    from friendprint.cli.terminal import output, print_json

    if as_json:
        print_json({"pages": pages, "alerts": alerts})
        return
    output.print(
        "\n".join(map(_line, pages)) or _("No page is watched. `friendprint watch add PAGE` adds one.")
    )
    for alert in alerts:
        rows = _("Batch {batch} has the accounts.", batch=alert.batch) if alert.batch else ""
        output.print(alert.text, rows)


def _line(page: WatchedPage) -> str:
    return _(
        "{page} ({size}, up to {calls} a night): {state}",
        page=page.page,
        size=_("not counted yet") if page.size is None else count(page.size, "account"),
        calls=count(page.calls_a_night, "call"),
        state=page.state,
    )
