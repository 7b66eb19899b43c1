"""`friendprint login`."""

import sys
from typing import Annotated

import typer

from friendprint.errors import UserError
from friendprint.words import _


def login(
    app_id: Annotated[
        str | None, typer.Option(metavar="ID", help="Go straight to VK ID, with this app of yours.")
    ] = None,
    redirect_uri: Annotated[
        str | None,
        typer.Option(metavar="URL", show_default="http://localhost", help="As in the app's settings at VK."),
    ] = None,
    scope: Annotated[
        list[str] | None,
        typer.Option(metavar="RIGHT", help="Ask VK ID for this beside friends, such as wall. Repeatable."),
    ] = None,
) -> None:
    """Give a service key or sign in through VK ID. Stores the token, encrypted, and says what it can do."""
    from friendprint.app.database import open_database
    from friendprint.app.settings import load_settings
    from friendprint.app.tokens import login as logins
    from friendprint.cli.terminal import aside, output

    settings, key = load_settings(), ""
    with open_database(settings) as database:
        if app_id is None and not scope:
            aside.print(_("Register an app at {url} and copy its service key.", url=logins.APPS_AT_VK))
            aside.print(_("The key stays hidden when you paste it. In Windows, paste with a right click."))
            key = _ask(_("Service key, or just Enter to sign in through VK ID"))
        if key:
            aside.print(_("Asking VK what it can do..."))
            stored = logins.log_in_with_key(database, settings, key)
        else:
            app_id = app_id or _ask(_("Your app's id"), hidden=False)
            sign_in = logins.begin_sign_in(app_id, redirect_uri or logins.REDIRECT_URI, " ".join(scope or []))
            aside.print(
                _(
                    "The app's settings at VK must list {redirect} as a trusted redirect. Open this and sign in:",
                    redirect=sign_in.redirect_uri,
                )
            )
            aside.print(f"\n{sign_in.address(settings.token_refresh_url)}\n")
            aside.print(_("The browser may then say that it cannot open the page. Copy its address anyway."))
            address = _ask(_("The address that the browser ended on"), hidden=False)
            key = _ask(_("Service key if the app is confidential, or else just Enter"), optional=True)
            aside.print(_("Asking VK what it can do..."))
            stored = logins.finish_sign_in(database, settings, sign_in, address, key)

    output.print(stored.summary)
    for heading, tasks in stored.tasks.items():
        output.print("\n  - ".join([heading, *tasks]))
    for note in stored.advice:
        output.print(note)


def _ask(question: str, *, hidden: bool = True, optional: bool = False) -> str:
    if sys.stdin.isatty():
        return str(typer.prompt(question, "", hide_input=hidden, show_default=False, err=True)).strip()
    # A hidden prompt would pass the pipe by, and wait at the keyboard.
    if not (line := sys.stdin.buffer.readline()) and not optional:
        raise UserError(_("Standard input has no answer to this: {question}.", question=question))
    return line.decode("utf-8-sig", "replace").strip()
