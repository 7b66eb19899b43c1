"""VK ID: signs a user in with PKCE, and trades a refresh token for a new pair."""

import base64
import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import urlencode, urljoin

import aiohttp

from friendprint.crawler.errors import CallFailed, VkIdRefused
from friendprint.crawler.pool.vault import Credentials
from friendprint.crawler.vk.errors import quotable
from friendprint.words import N_, Message

SCOPE = "friends"  # others only on request, since they would let the token write
SECRET_FIELDS = ("refresh_token", "service_token", "code", "code_verifier")

_random_text = partial(secrets.token_urlsafe, 48)


@dataclass(frozen=True)
class SignIn:
    """What is kept while the user is at VK ID."""

    client_id: str
    redirect_uri: str
    scope: str = SCOPE  # separated by spaces
    state: str = field(default_factory=_random_text)
    verifier: str = field(default_factory=_random_text, repr=False)

    def address(self, token_url: str) -> str:
        """Return the address for the user to open."""
        digest = hashlib.sha256(self.verifier.encode()).digest()
        query = {
            "response_type": "code",
            "client_id": self.client_id,
            "redirect_uri": self.redirect_uri,
            "state": self.state,
            "code_challenge": base64.urlsafe_b64encode(digest).rstrip(b"="),
            "code_challenge_method": "S256",
            "scope": self.scope,
        }
        return f"{urljoin(token_url, '/authorize')}?{urlencode(query)}"


async def redeem(
    session: aiohttp.ClientSession,
    url: str,
    sign_in: SignIn,
    *,
    code: str,
    device_id: str,
    service_token: str | None,
) -> tuple[str, Credentials]:
    """Trade the code that the browser came back with for the user's id and tokens."""
    form = {
        "grant_type": "authorization_code",
        "code": code,
        "code_verifier": sign_in.verifier,
        "client_id": sign_in.client_id,
        "device_id": device_id,
        "redirect_uri": sign_in.redirect_uri,
        "state": sign_in.state,
        "service_token": service_token,
    }
    user_id, access_token, refresh_token = await _ask(
        session, url, form, "user_id", "access_token", "refresh_token"
    )
    return user_id, Credentials(
        access_token=access_token,
        refresh_token=refresh_token,
        client_id=sign_in.client_id,
        device_id=device_id,
        service_token=service_token,
    )


async def refresh(session: aiohttp.ClientSession, url: str, old: Credentials) -> Credentials:
    """Trade the refresh token for a new pair of tokens. The old one is then spent."""
    form = {
        "grant_type": "refresh_token",
        "refresh_token": old.refresh_token,
        "client_id": old.client_id,
        "device_id": old.device_id,
        "state": _random_text(),
        "service_token": old.service_token,
    }
    access_token, refresh_token = await _ask(
        session, url, form, "access_token", "refresh_token", unquotable=old.access_token
    )
    return replace(old, access_token=access_token, refresh_token=refresh_token)


async def _ask(
    session: aiohttp.ClientSession,
    url: str,
    form: Mapping[str, str | None],
    *wanted: str,
    unquotable: str | None = None,
) -> list[str]:
    filled = {name: value for name, value in form.items() if value}
    try:
        async with session.post(url, data=filled, allow_redirects=False) as response:
            if response.status >= 500 or response.status == 429:
                raise CallFailed(Message("HTTP {status}", status=response.status))
            reply = await response.json(content_type=None)
        if "error" in reply:
            reason = f"{reply['error']}: {reply.get('error_description', 'no reason given')}"
            raise VkIdRefused(quotable(reason, *map(form.get, SECRET_FIELDS), unquotable))
        return [str(reply[name]) for name in wanted]
    except aiohttp.ClientError, TimeoutError, LookupError, TypeError, ValueError:
        raise CallFailed(N_("VK ID gave no usable answer")) from None
