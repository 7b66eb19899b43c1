"""Tokens kept in the database, encrypted, and the key that they are encrypted with."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from filelock import FileLock

from friendprint.app.settings import Settings
from friendprint.crawler.pool.pauses import MENDABLE
from friendprint.crawler.pool.tokens import Token
from friendprint.errors import UserError
from friendprint.store import tokens
from friendprint.store.database import Connection
from friendprint.words import _

if TYPE_CHECKING:
    from friendprint.crawler.pool.vault import Credentials, Vault


def token_kinds(connection: Connection, settings: Settings) -> dict[str, bool]:
    """The fingerprint of each token, set or stored, and whether it is a service token."""
    return settings.token_kinds() | {
        token.fingerprint: token.is_service for token in tokens.stored(connection)
    }


def open_vault(settings: Settings) -> Vault:
    from friendprint.crawler.pool.vault import (
        Vault,
    )  # cryptography is slow to import, and `status` needs none of it

    return Vault(lambda: settings.secret_key.get_secret_value() if settings.secret_key else _key_from_file())


def key_file() -> Path:
    return platformdirs.user_config_path("friendprint") / "secret.key"


def add_token(connection: Connection, vault: Vault, token: Token, credentials: Credentials) -> None:
    """A token stored under the same label is replaced."""
    for other in tokens.stored(connection):
        if other.label == token.label:
            tokens.store(connection, other.fingerprint, None)
        elif other.sealed:
            vault.open(other.sealed)  # tokens under two keys could be read by no crawler
    tokens.register(connection, token.fingerprint, is_service=token.is_service, label=token.label)
    tokens.store(connection, token.fingerprint, vault.seal(credentials))
    tokens.lift_pauses(connection, [token.fingerprint], MENDABLE)


def remove_token(connection: Connection, label: str) -> None:
    found = [token for token in tokens.stored(connection) if token.label == label]
    if not found:
        raise UserError(
            _("No stored token is labelled {label!r}. `friendprint tokens list` shows them.", label=label)
        )
    tokens.store(connection, found[0].fingerprint, None)


def _key_from_file() -> str:
    path = key_file()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.read_bytes():
            path.write_text(secrets.token_urlsafe(32), encoding="utf-8")
        return path.read_text(encoding="utf-8").strip()
