"""Trades a refresh token for a new pair at VK ID."""

import secrets
from dataclasses import replace

import aiohttp

from friendprint.crawler.errors import CallFailed, RefreshRefused
from friendprint.crawler.pool.vault import Credentials
from friendprint.crawler.vk.errors import quotable


async def refresh(session: aiohttp.ClientSession, url: str, old: Credentials) -> Credentials:
    """The credentials with a new pair of tokens. The old refresh token is then spent."""
    form = {
        "grant_type": "refresh_token",
        "refresh_token": old.refresh_token,
        "client_id": old.client_id,
        "device_id": old.device_id,
        "state": secrets.token_urlsafe(32),
    }
    if old.service_token:
        form["service_token"] = old.service_token
    try:
        async with session.post(url, data=form, allow_redirects=False) as response:
            if response.status >= 500 or response.status == 429:
                raise CallFailed(f"HTTP {response.status}")
            reply = await response.json(content_type=None)
        if "error" in reply:
            reason = f"{reply['error']}: {reply.get('error_description', 'no reason given')}"
            raise RefreshRefused(quotable(reason, old.refresh_token, old.service_token, old.access_token))
        return replace(
            old, access_token=str(reply["access_token"]), refresh_token=str(reply["refresh_token"])
        )
    except (aiohttp.ClientError, TimeoutError, LookupError, TypeError, ValueError):
        raise CallFailed("VK ID gave no usable answer") from None
