"""Keeps tokens encrypted in the database, and pasted secrets out of stored and shown texts."""

import re
import secrets
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from filelock import FileLock

from friendprint.app.config.settings import Settings
from friendprint.crawler.pool.availability import MENDABLE
from friendprint.crawler.pool.tokens import Token, fingerprint_of
from friendprint.errors import UserError
from friendprint.store.db.database import Connection
from friendprint.store.service import tokens
from friendprint.words import _

if TYPE_CHECKING:
    from friendprint.crawler.pool.vault import Credentials, Vault

MASK = "[token]"
SHORTEST_SECRET = 16
_LONG_WORD = re.compile(rf"\w[\w.~+-]{{{SHORTEST_SECRET - 2},}}\w", re.ASCII)


def token_kinds(connection: Connection, settings: Settings) -> dict[str, bool]:
    """The fingerprint of each token, set or stored, and whether it is a service token."""
    return settings.token_kinds() | {
        token.fingerprint: token.is_service for token in tokens.stored(connection)
    }


def open_vault(settings: Settings) -> Vault:
    # cryptography is slow to import, and `status` needs none of it.
    from friendprint.crawler.pool.vault import Vault

    return Vault(lambda: settings.secret_key.get_secret_value() if settings.secret_key else _key_from_file())


def key_file() -> Path:
    return platformdirs.user_config_path("friendprint") / "secret.key"


def add_token(connection: Connection, vault: Vault, token: Token, credentials: Credentials) -> None:
    """Store a token, in place of any with the same label."""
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


class SecretMask:
    """Masks the user's own tokens and keys in a text, whatever their shape."""

    def __init__(self, connection: Connection, settings: Settings | None) -> None:
        secrets = _secrets_in(settings) if settings else []
        self._secrets = [secret for secret in secrets if len(secret) >= SHORTEST_SECRET]
        # Stored tokens and those of other processes are known here by these alone.
        self._fingerprints = {token.fingerprint for token in tokens.known(connection)}

    def __call__(self, text: str) -> str:
        if len(text) < SHORTEST_SECRET:  # nearly every line of a long list
            return text
        for secret in self._secrets:
            text = text.replace(secret, MASK)
        return _LONG_WORD.sub(self._mask_word, text)

    def _mask_word(self, word: re.Match[str]) -> str:
        return MASK if fingerprint_of(word[0]) in self._fingerprints else word[0]


def _key_from_file() -> str:
    path = key_file()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.read_bytes():
            path.write_text(secrets.token_urlsafe(32), encoding="utf-8")
        return path.read_text(encoding="utf-8").strip()


def _secrets_in(settings: Settings) -> list[str]:
    keys = [
        key.get_secret_value() for key in (settings.api_key, settings.secret_key, settings.webhook_url) if key
    ]
    return [*keys, *(token.secret for token in settings.parsed_tokens())]
