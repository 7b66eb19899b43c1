"""`friendprint login` and `tokens`: tokens kept in the database."""

import sys
import time
from typing import Annotated

import typer

from friendprint.errors import UserError
from friendprint.words import _

tokens_app = typer.Typer(no_args_is_help=True, help="Store, list and remove tokens.")

Label = Annotated[str, typer.Argument(metavar="LABEL", help="Your name for the token.")]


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
    from friendprint.app.admin import login as logins
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.cli.terminal import output, stderr

    settings, key = load_settings(), ""
    with open_database(settings) as database:
        if app_id is None and not scope:
            stderr.print(_("Register an app at {url} and copy its service key.", url=logins.APPS_AT_VK))
            stderr.print(_("The key stays hidden when you paste it. In Windows, paste with a right click."))
            key = _ask(_("Service key, or just Enter to sign in through VK ID"))
        if key:
            stderr.print(_("Asking VK what it can do..."))
            stored = logins.log_in_with_key(database, settings, key)
        else:
            app_id = app_id or _ask(_("Your app's id"), hidden=False)
            sign_in = logins.begin_sign_in(app_id, redirect_uri or logins.REDIRECT_URI, " ".join(scope or []))
            stderr.print(
                _(
                    "The app's settings at VK must list {redirect} as a trusted redirect. Open this and sign in:",
                    redirect=sign_in.redirect_uri,
                )
            )
            stderr.print(f"\n{sign_in.address(settings.token_refresh_url)}\n")
            stderr.print(_("The browser may then say that it cannot open the page. Copy its address anyway."))
            address = _ask(_("The address that the browser ended on"), hidden=False)
            key = _ask(_("Service key if the app is confidential, or else just Enter"), optional=True)
            stderr.print(_("Asking VK what it can do..."))
            stored = logins.finish_sign_in(database, settings, sign_in, address, key)

    output.print(stored.summary)
    for heading, tasks in stored.tasks.items():
        output.print("\n  - ".join([heading, *tasks]))
    for note in stored.advice:
        output.print(note)


@tokens_app.command()
def add(
    label: Label,
    client_id: Annotated[str | None, typer.Option(help="Your app's id, needed to refresh the token.")] = None,
    device_id: Annotated[
        str | None, typer.Option(help="The device id that VK ID gave with the token.")
    ] = None,
) -> None:
    """Store a token, encrypted. It is read from standard input: the token, service:TOKEN or VK ID's JSON reply.

    For a confidential app, add its service key to that JSON as "service_token".
    """
    import orjson

    from friendprint.app.config.database import open_database
    from friendprint.app.config.secrets import add_token, open_vault
    from friendprint.app.config.settings import load_settings
    from friendprint.crawler.pool.tokens import parse_token
    from friendprint.crawler.pool.vault import Credentials

    if not (label.isprintable() and 0 < len(label) <= 40):
        raise UserError(_("A label has 1 to 40 characters. The token itself goes on standard input."))
    if sys.stdin.isatty():
        text = typer.prompt(_("Token"), hide_input=True).strip()
    else:
        text = sys.stdin.buffer.read().decode("utf-8-sig", "replace").strip()
    try:
        given = orjson.loads(text) if text.startswith("{") else {"access_token": text}
        token = parse_token(given["access_token"].strip(), label)
    except ValueError, KeyError, AttributeError:
        raise UserError(_('That is neither a token nor JSON with an "access_token".')) from None
    if not all(
        isinstance(given.get(key) or "", str) for key in ("refresh_token", "device_id", "service_token")
    ):
        raise UserError(_('"refresh_token", "device_id" and "service_token" must be texts in quotes.'))
    service_key = (given.get("service_token") or "").strip()
    credentials = Credentials(
        access_token=token.secret,
        refresh_token=given.get("refresh_token"),
        client_id=str(client_id or given.get("client_id") or "") or None,
        device_id=device_id or given.get("device_id"),
        service_token=parse_token(service_key, '"service_token"').secret if service_key else None,
    )
    if credentials.refresh_token and not (credentials.client_id and credentials.device_id):
        raise UserError(_("To refresh this token VK ID needs --client-id and --device-id."))

    settings = load_settings()
    with open_database(settings) as database, database.write() as connection:
        add_token(connection, open_vault(settings), token, credentials)
    print(_("Stored {label}.", label=label))
    if credentials.refresh_token:
        print(_("It is refreshed when it expires."))
    elif not token.is_service:
        print(_("It has no refresh token, so it stops working when it expires. VK ID's tokens last an hour."))


@tokens_app.command()
def remove(label: Label) -> None:
    """Delete a stored token. Running crawlers stop using it."""
    from friendprint.app.config.database import open_database
    from friendprint.app.config.secrets import remove_token

    with open_database() as database, database.write() as connection:
        remove_token(connection, label)
    print(_("Removed {label}.", label=label))


@tokens_app.command("list")
def list_tokens() -> None:
    """Show each token's state and its use of the daily caps."""
    from friendprint.app.admin.token_states import read_token_states
    from friendprint.app.config.database import open_database
    from friendprint.app.config.settings import load_settings
    from friendprint.cli.terminal import output, token_line

    settings = load_settings()
    with open_database(settings) as database, database.read() as connection:
        states = read_token_states(connection, settings, time.time())
    output.print("\n".join(map(token_line, states)) or _("There are no tokens."))


def _ask(question: str, *, hidden: bool = True, optional: bool = False) -> str:
    if sys.stdin.isatty():
        return str(typer.prompt(question, "", hide_input=hidden, show_default=False, err=True)).strip()
    # A hidden prompt would pass the pipe by, and wait at the keyboard.
    if not (line := sys.stdin.buffer.readline()) and not optional:
        raise UserError(_("Standard input has no answer to this: {question}.", question=question))
    return line.decode("utf-8-sig", "replace").strip()
