"""Reads what people paste: ids, screen names, mentions and links."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qs, unquote

from friendprint.crawler.audiences import Audience, LinkQuery, kinds
from friendprint.options import Options

LARGEST_ID = 2**63 - 1


@dataclass(frozen=True, slots=True)
class AccountId:
    id: int

    def __str__(self) -> str:
        return f"id{self.id}"


@dataclass(frozen=True, slots=True)
class ScreenName:
    """Lower-cased. Only VK can tell whether it is a user's or a community's."""

    name: str

    def __str__(self) -> str:
        return f"@{self.name}"


Seed = AccountId | ScreenName | Audience

_ACCOUNT = re.compile(r"(?:id)?([0-9]+)")
_NAME = re.compile(r"(?=.*[a-z])[a-z0-9_][a-z0-9_.]{0,30}[a-z0-9_]")
_MENTION = re.compile(r"\[([^|\]]+)\|[^\]]*\]|([@*][\w.]+)(?: ?\(.*\))?")
_LINK = re.compile(
    r"(?:(?:https?:)?//)?(?:www\.|m\.|new\.)?(?:vk\.com|vk\.ru|vk\.me|vkontakte\.ru|vkvideo\.ru)"
    r"(?P<path>/[^?#\s]*)?(?:\?(?P<query>[^#\s]*))?(?:#\S*)?"
)
# VK's own pages, which have the shape of a screen name.
_RESERVED = re.compile(
    r"(?:albums?|app|audios?|board|clips?|docs?|gifts|market|narrative|page|photos?|podcasts?|poll|product"
    r"|story|tag|topic|videos?|wall|write)[0-9_]*|.*\.php|about|apps|away|blog|bookmarks|club|dev|edit|event"
    r"|fave|feed|friends|games|groups|help|id|im|join|login|mail|music|notifications|privacy|public|restore"
    r"|search|services|settings|stickers|support|terms"
)
# With no @ or VK host in front, these are other sites, numbers, or a program's word for an empty cell.
_NOT_A_BARE_NAME = re.compile(
    r"www\..*|.*\.(?:com|ru|org|net|me|io|su|ua|by|kz|info)|[0-9.]+e[0-9]+|nan|na|null|none|true|false"
)


def parse_seed(text: str) -> Seed | None:
    """None for anything that names no account or audience."""
    if text.isdigit() and text.isascii() and len(text) < 19:  # nearly every line of a long list
        return AccountId(number) if (number := int(text)) else None
    text = text.strip().strip("\"'<>«»,;\u200b\ufeff").lower()
    if len(text) > 2_000:
        return None
    if mention := _MENTION.fullmatch(text):
        text = mention[1] or mention[2]
    if link := _LINK.fullmatch(text):
        return _parse_link((link["path"] or "").strip("/"), parse_qs(link["query"] or ""))
    if text.startswith(("@", "*")):
        return _parse_page(text[1:], {})
    return None if _NOT_A_BARE_NAME.fullmatch(text) else _parse_page(text, {})


def as_meant(seed: Seed, options: Options) -> Seed:
    """An option can make a seed stand for another audience than usual."""
    for kind in kinds():
        if chosen := kind.in_place_of(seed, options):
            return chosen
    return seed


def _parse_link(path: str, query: LinkQuery) -> Seed | None:
    # A photo or video (z) opens over a post (w), which opens over the page. The top one is meant.
    for layer in (*query.get("z", []), *query.get("w", [])):
        top = layer.partition("/")[0]
        if any(kind.spelling.fullmatch(top) for kind in kinds()):
            return _parse_page(top, query)
    return _parse_page(unquote(path), query)


def _parse_page(page: str, query: LinkQuery) -> Seed | None:
    if account := _ACCOUNT.fullmatch(page):
        return AccountId(number) if is_id(number := int(account[1])) else None
    for kind in kinds():
        if spelled := kind.spelling.fullmatch(page):
            return kind.parse(spelled, query)
    return ScreenName(page) if _NAME.fullmatch(page) and not _RESERVED.fullmatch(page) else None


def is_id(number: int) -> bool:
    return 0 < number <= LARGEST_ID
