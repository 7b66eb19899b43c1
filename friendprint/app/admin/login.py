"""Takes a service key or a sign-in through VK ID, tries the token on VK, and stores it if VK accepts it."""

import asyncio
import re
import time
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlsplit

from friendprint.app.admin.token_check import advice, kind_of, tasks_by_answer
from friendprint.app.config.database import Database, check_source
from friendprint.app.config.secrets import add_token, open_vault
from friendprint.app.config.settings import Settings
from friendprint.app.run.crawling import crawler_config
from friendprint.crawler.engine.caller import Caller
from friendprint.crawler.engine.preflight import Outcome, Trial, probe
from friendprint.crawler.engine.session import open_crawler
from friendprint.crawler.errors import CallFailed, VkIdRefused
from friendprint.crawler.pool.availability import ANY, describe
from friendprint.crawler.pool.tokens import SERVICE_PREFIX, Token, parse_token
from friendprint.crawler.pool.vault import Credentials
from friendprint.crawler.vk.client import Client
from friendprint.crawler.vk.errors import quotable
from friendprint.crawler.vk.vk_id import SCOPE, redeem
from friendprint.crawler.vk.vk_id import SignIn as SignIn
from friendprint.errors import CrawlError, SettingsError, UserError
from friendprint.store.service import tokens
from friendprint.words import _

APPS_AT_VK = "https://id.vk.com/business/go"
REDIRECT_URI = "http://localhost"  # VK ID allows it on port 80 only, so nothing listens and the user pastes


@dataclass(frozen=True)
class Stored:
    summary: str
    tasks: dict[str, list[str]]  # by heading
    advice: list[str]


def log_in_with_key(database: Database, settings: Settings, text: str) -> Stored:
    token = _parse_key(text)
    with database.read() as connection:
        labels = {each.fingerprint: each.label for each in tokens.stored(connection)}
    token.label = labels.get(token.fingerprint, f"key-{token.fingerprint[:6]}")
    return _store_if_accepted(database, settings, token, Credentials(access_token=token.secret))


def begin_sign_in(app_id: str, redirect_uri: str = REDIRECT_URI, scope: str = "") -> SignIn:
    """Start a sign-in. `scope` names more rights to ask for, with spaces or commas between them."""
    if not re.fullmatch(r"[0-9]{1,12}", app_id := app_id.strip()):
        raise UserError(_("The app's id is a number, such as 51234567. It is in the app's settings at VK."))
    if not re.fullmatch(r"https?://[^\s#]{1,300}", redirect_uri := redirect_uri.strip()):
        raise UserError(_("The redirect address must look like {example}.", example=REDIRECT_URI))
    if not re.fullmatch(r"[a-z_., ]{0,300}", scope := scope.lower()):
        raise UserError(_("A scope is a list of VK's names for rights, such as wall, photos."))
    rights = dict.fromkeys([SCOPE, *scope.replace(",", " ").split()])
    return SignIn(app_id, redirect_uri, " ".join(rights))


def finish_sign_in(
    database: Database, settings: Settings, sign_in: SignIn, address: str, service_key: str = ""
) -> Stored:
    """Finish a sign-in with the address that the browser ended on. Only a confidential app needs `service_key`."""
    code, device_id = _read_address(sign_in, address)
    service_token = _parse_key(service_key).secret if service_key.strip() else None

    async def ask_for_tokens() -> tuple[str, Credentials]:
        async with Client(settings.vk_url, timeout=settings.timeout_seconds) as client:
            url = settings.token_refresh_url
            return await redeem(
                client.session, url, sign_in, code=code, device_id=device_id, service_token=service_token
            )

    try:
        user_id, credentials = asyncio.run(ask_for_tokens())
    except VkIdRefused as refusal:
        raise UserError(
            _(
                "VK ID refused the sign-in ({reason}). An address works once, for ten minutes, "
                "and a confidential app must give its service key too.",
                reason=refusal,
            )
        ) from None
    except CallFailed as failure:
        raise CrawlError(_("The sign-in failed: {why}. Try again.", why=failure.why)) from None
    # The same user's next sign-in to the same app takes this one's place.
    token = parse_token(credentials.access_token, f"id{user_id}-app{sign_in.client_id}")
    return _store_if_accepted(database, settings, token, credentials)


def _parse_key(text: str) -> Token:
    try:
        return parse_token(SERVICE_PREFIX + text.strip("\ufeff \t\r\n\"'").removeprefix(SERVICE_PREFIX), "")
    except SettingsError:
        raise UserError(
            _("That is not a service key. Copy the key from the app's settings at VK, and paste it alone.")
        ) from None


def _read_address(sign_in: SignIn, address: str) -> tuple[str, str]:
    try:
        given = dict(parse_qsl(urlsplit(address.strip("\ufeff \t\r\n\"'")).query))
    except ValueError:
        given = {}
    if "error" in given:
        reason = quotable(given.get("error_description", given["error"]))
        raise UserError(_("VK ID did not sign you in: {reason}.", reason=reason))
    if not given.keys() >= {"code", "state", "device_id"}:
        raise UserError(
            _("That address lacks VK ID's answer. Sign in first, then copy all of the browser's address bar.")
        )
    if given["state"] != sign_in.state:
        raise UserError(_("That address is from another sign-in. Open the latest link, and sign in again."))
    return given["code"], given["device_id"]


def _store_if_accepted(
    database: Database, settings: Settings, token: Token, credentials: Credentials
) -> Stored:
    check_source(database, settings)
    kind, trials = asyncio.run(_try(database, settings, token))
    if kind == "user" and token.is_service:  # it was given as a key, and tried only for what a key can do
        token = replace(token, is_service=False)
        kind, trials = asyncio.run(_try(database, settings, token))
    with database.write() as connection:
        add_token(connection, open_vault(settings), token, credentials)
    if token.is_service:
        summary = _("The service key is stored, encrypted, as {label}. It does not expire.")
    elif credentials.refresh_token:
        summary = _("You are signed in. The token is stored, encrypted, as {label}, and renews itself.")
    else:
        summary = _("That is a user token. It is stored, encrypted, as {label}, and works until it expires.")
    return Stored(summary.format(label=token.label), tasks_by_answer(trials), advice(trials))


async def _try(database: Database, settings: Settings, token: Token) -> tuple[str, dict[str, Trial]]:
    """Try the token through a crawler of its own, so that these calls are paced and counted like all others."""
    config = replace(crawler_config(settings), tokens=[token], uses_stored_tokens=False)
    async with open_crawler(database, config) as crawler:
        await crawler.token_leases.introduced()
        trials = await probe(Caller(crawler.dispatcher, None), token)
        kind = kind_of(crawler.dispatcher.pool, token, trials)
        stop = crawler.dispatcher.pool.pause_on(token, ANY, time.time())
        block = crawler.dispatcher.block_on("users.get")
    if kind == "community":
        why = _("that is a community's key, which cannot read friends; give an app's service key")
    elif stop:
        why = describe(stop.cause, stop.method, _("this token"), stop.reason)
    elif trials["users.get"].outcome is not Outcome.WORKS:
        why = str(block or _("VK gives no usable answer"))
    else:
        return kind, trials
    raise CrawlError(_("Nothing was stored: {why}.", why=why.rstrip(".")))
