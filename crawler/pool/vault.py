"""Encrypts stored tokens with a key that is kept outside the database."""

import base64
import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import orjson
from cryptography.fernet import Fernet, InvalidToken

from friendprint.errors import CrawlError
from friendprint.words import _


@dataclass(frozen=True, kw_only=True, repr=False)
class Credentials:
    access_token: str
    # VK ID wants these three for a refresh, and from a confidential app its service key as well.
    refresh_token: str | None = None
    client_id: str | None = None
    device_id: str | None = None
    service_token: str | None = None


class Vault:
    def __init__(self, read_key: Callable[[], str]) -> None:
        self._read_key = read_key  # called when first needed, so those who store no token need no key

    def seal(self, credentials: Credentials) -> str:
        return self._cipher.encrypt(orjson.dumps(credentials)).decode()

    def open(self, sealed: str) -> Credentials:
        try:
            return Credentials(**orjson.loads(self._cipher.decrypt(sealed)))
        except InvalidToken:
            raise CrawlError(
                _(
                    "The stored tokens were encrypted with another key. Set FRIENDPRINT_SECRET_KEY to that key, "
                    "or remove them and add them again."
                )
            ) from None

    @cached_property
    def _cipher(self) -> Fernet:
        return Fernet(base64.urlsafe_b64encode(hashlib.sha256(self._read_key().encode()).digest()))
