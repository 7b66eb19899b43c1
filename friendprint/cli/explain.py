"""`friendprint explain`."""

from typing import Annotated

import typer

from friendprint.cli import options


def explain(
    account: Annotated[
        str,
        typer.Argument(metavar="ACCOUNT", help="An id, a link, or a screen name that was scanned before."),
    ],
    as_json: options.Json = False,
) -> None:
    """Show an account's latest result and the evidence for it. Makes no VK call."""
    from friendprint.app.database import is_simulated, open_database
    from friendprint.app.evidence.account import as_object, read_evidence
    from friendprint.app.evidence.lookup import find_account
    from friendprint.app.settings import load_settings
    from friendprint.cli.evidence_text import print_evidence
    from friendprint.cli.terminal import print_json

    with open_database(load_settings()) as database:
        simulated = is_simulated(database)
        with database.read() as connection:
            evidence = read_evidence(connection, find_account(connection, account))
    if as_json:
        print_json(as_object(evidence) | {"simulated": simulated})
    else:
        print_evidence(evidence, simulated=simulated)
