"""Reads what people paste: ids, screen names, mentions and links."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote

from friendprint.crawler.audiences import Audience, kinds
from friendprint.options import Options

LINK = re.compile(
    r"(?:(?:https?:)?//)?"
    r"(?:(?:www\.|m\.|new\.)?(?:vk\.com|vk\.ru|vk\.me|vkontakte\.ru)"
    r"|(?P<video_host>(?!live\.)(?:[a-z]+\.)?vkvideo\.ru))"  # live. has names of its own
    r"(?P<path>/[^?#\s]*)?(?:\?(?P<query>[^#\s]*))?(?:#(?P<fragment>\S*))?"
)

_OWNER, _PAGE = r"(-?[0-9]+)", r"([\w.]+)"
_KINDS = "wall|photo|video|clip|product|market|topic"
_ITEM = re.compile(rf"({_KINDS})(?:_comment)?{_OWNER}_[0-9]+")
# A path, with the query's numbers by name, and the seed that it shows. The first that fits counts.
_PATHS = [
    (re.compile(path), seed)
    for path, seed in {
        r"(?:video|clip)_(?:ext\.php|embed)": "video{oid}_{id}",
        r"widget_post\.php": "wall{owner_id}_{post_id}",
        r"friends|groups": "id{id}",
        r"board([0-9]+)": "club{0}",
        rf"(?:albums|audios|clips|docs|gifts|market|notes|photos|podcasts|tag|videos|wall){_OWNER}": "{0}",
        r"(?:video/)?playlist/[-0-9_]+/((?:video|clip)[-0-9_]+)": "{0}",
        rf"(?:video/)?@{_PAGE}(?:/[a-z]+)?": "{0}",
        rf"clips/{_PAGE}": "{0}",
        rf"{_PAGE}/(?:albums|all|clips|followers|friends|members|photos|videos)": "{0}",
        rf"wall{_OWNER}_[0-9]+_r([0-9]+)": "wall_comment{0}_{1}",
    }.items()
]
# Windows that open over a page. No other is taken for a seed, and neither is the page beneath it.
_OVERLAYS = [
    (re.compile(overlay), seed)
    for overlay, seed in {
        rf"(?:likes/)?wall(?:_reply{_OWNER}|{_OWNER}_[0-9]+)_r?([0-9]+)(?:/.*)?": "wall_comment{0}{1}_{2}",
        rf"reactions{_OWNER}_([0-9]+)\?type=comment": "wall_comment{0}_{1}",
        rf"reactions{_OWNER}_([0-9]+)\?type=post": "wall{0}_{1}",
        rf"(?:likes/)?((?:{_KINDS})(?:_comment)?-?[0-9]+_[0-9]+|club[0-9]+)(?:/.*)?": "{0}",
    }.items()
]

LARGEST_ID = 2**63 - 1

type Seed = AccountId | ScreenName | Audience

_WRAPPING = "\"'<>«»,;\u200b\ufeff"
_ACCOUNT = re.compile(r"(?:id)?([0-9]+)")
_NAME = re.compile(r"(?=.*[a-z])[a-z0-9_][a-z0-9_.]{0,30}[a-z0-9_]")
_MENTION = re.compile(r"\[([^|\]]+)\|[^\]]*\]|([@*][\w.]+)(?: ?\(.*\))?")
# VK's own pages, which have the shape of a screen name.
_RESERVED = re.compile(
    r"(?:albums?|app|audios?|board|clips?|docs?|gifts|gim|market|narrative|page|photos?|podcasts?|poll|product"
    r"|story|tag|topic|videos?|wall|write)[0-9_]*|.*\.php|about|apps|away|blog|bookmarks|club|dev|edit|event"
    r"|fave|feed|friends|games|groups|help|id|im|join|login|mail|music|notifications|privacy|public|restore"
    r"|search|services|settings|stats|stickers|support|terms"
)
# With no @ or VK host in front, these are other sites, numbers, or a program's word for an empty cell.
_NOT_A_BARE_NAME = re.compile(
    r"www\..*|.*\.(?:com|ru|org|net|me|io|su|ua|by|kz|info)|[0-9.]+e[0-9]+"
    r"|nan|na|null|none|true|false|undefined|unknown|error|deleted|banned"
)
_MAY_BE_SEVERAL = re.compile(r"""[\s,;|()\[\]"]|.https?://|[.!]$""")
_ANY_LINK = re.compile(
    r"""(?:https?://|(?<![\w.@/-])(?:[a-z0-9-]+\.){1,4}[a-z]{2,6}/)(?:&amp;|[^\s,;|()\[\]<>"'«»])*""",
    re.IGNORECASE,
)
_ONE_NUMBER = re.compile(r"\d+,\d\d?|\d\d?(?:,\d{3})+")  # a fraction, or thousands
LONG_ID = re.compile(
    r"(?<![\w.+/-])[1-9][0-9]{5,9}(?![\w/-]|\.[0-9]|,[0-9]{1,2}\b)"
)  # and no sum or phone number
_RUN_OF_IDS = re.compile(r"\b[0-9]{3,10}(?:[,;] [0-9]{3,10}){2,}\b")
_WORD = re.compile(r"\[[^\[\]|]{1,100}\|[^\[\]]{0,200}\]|[^\s,;|()]+")


@dataclass(frozen=True, slots=True)
class AccountId:
    id: int

    def __str__(self) -> str:
        return f"id{self.id}"


@dataclass(frozen=True, slots=True)
class ScreenName:
    """A page's short name, in lower case. Only VK can tell whether it is a user's or a community's."""

    name: str

    def __str__(self) -> str:
        return f"@{self.name}"


def parse_seed(text: str) -> Seed | None:
    """Read one seed. Return None for a text that names no account or audience."""
    if text.isdigit() and text.isascii() and len(text) < 19:  # nearly every line of a long list
        return AccountId(number) if (number := int(text)) else None
    text = text.strip().strip(_WRAPPING).lower()
    if len(text) > 2_000:
        return None
    if mention := _MENTION.fullmatch(text):
        text = mention[1] or mention[2]
    if link := LINK.fullmatch(text):
        return _parse_page(_opened_by(link))
    if text.startswith(("@", "*")):
        return _parse_page(text[1:])
    return None if _NOT_A_BARE_NAME.fullmatch(text) else _parse_page(text)


def split_seeds(text: str) -> list[str]:
    """Return the seeds in a line that lists several or has a note beside one, or else the line itself."""
    if not _MAY_BE_SEVERAL.search(text):
        return [text]
    links = [link.rstrip(".:!") for link in _ANY_LINK.findall(text)]
    words = _WORD.findall(text)
    addresses = [word for word in words if is_address(word)]
    numbers = [word for word in words if word.removeprefix("-").isdigit() and parse_seed(word)]
    has_commas = len(re.findall("[,;]", text)) >= len(words) - 1 and not _ONE_NUMBER.fullmatch(text)
    # With only spaces, a number beside a link is its place or a count, and a short one is part of another.
    is_list = has_commas or not numbers or (not addresses and min(map(len, numbers)) > 2)
    if is_list and len(addresses) + len(numbers) == len(words) > 1:
        return words
    if len(links) < 2 and parse_seed(text):
        return [text]
    return links or addresses or _ids_among_words(text) or [text]


def is_address(text: str) -> bool:
    """Tell whether a text is surely meant as a seed: a link, a mention or the like of id123."""
    seed, bare = parse_seed(text), text.lower().strip(_WRAPPING)
    if seed is None or bare.removeprefix("-").isdigit():
        return False
    return not (isinstance(seed, ScreenName) and seed.name == bare)


def as_meant(seed: Seed, options: Options) -> Seed:
    """Return what the seed stands for under these options, such as a post's commenters for its likers."""
    for kind in kinds():
        if chosen := kind.in_place_of(seed, options):
            return chosen
    return seed


def is_id(number: int) -> bool:
    return 0 < number <= LARGEST_ID


def _opened_by(link: re.Match[str]) -> str:
    """Spell what a link opens, such as `wall-1_2`, `id3` or a screen name. The result may be no seed."""
    path, fragment = unquote(link["path"] or "").strip("/"), link["fragment"] or ""
    query = dict(parse_qsl(link["query"].replace("&amp;", "&"))) if link["query"] else {}
    if fragment.startswith(("/", "!/")):  # older browsers kept the open page there
        path, _, later = fragment.strip("!/").partition("?")
        query = dict(parse_qsl(later))
    if reply := re.fullmatch(r"reply([0-9]+)", fragment):
        query.setdefault("reply", reply[1])
    page = _spelled(path, _PATHS, {key: value for key, value in query.items() if value.lstrip("-").isdigit()})
    if page is None:  # on the video hosts, a bare word is a section of the site
        page = path if not link["video_host"] or _ITEM.fullmatch(path) else ""
    # A photo or video (z) opens over a post (w), which opens over the page. Phones have `object`.
    overlays = (query[key] for key in ("object", "w", "z") if key in query)
    layers = [page, *(_spelled(overlay, _OVERLAYS, {}) or "" for overlay in overlays)]
    item = _ITEM.fullmatch(layers[-1])
    comment = query.get("post" if item and item[1] == "topic" else "reply")
    if not item or not comment or any(map(_ITEM.fullmatch, layers[:-1])):  # then it is the lower one's
        return layers[-1]
    return f"{item[1]}_comment{item[2]}_{comment}"


def _spelled(text: str, forms: list[tuple[re.Pattern[str], str]], query: dict[str, str]) -> str | None:
    for form, seed in forms:
        if found := form.fullmatch(text):
            try:
                return seed.format(*found.groups(""), **query)
            except KeyError:
                return ""
    return None


def _ids_among_words(text: str) -> list[str]:
    """Find several ids in a line, or one that starts it. One further on may be a sum, a date or a community."""
    if run := _RUN_OF_IDS.search(text):
        return re.findall("[0-9]+", run[0])
    ids = LONG_ID.findall(text)
    return ids if len(ids) > 1 or LONG_ID.match(text.lstrip("([\"'")) else []


def _parse_page(page: str) -> Seed | None:
    if account := _ACCOUNT.fullmatch(page):
        return AccountId(number) if is_id(number := int(account[1])) else None
    for kind in kinds():
        if spelled := kind.spelling.fullmatch(page):
            return kind.parse(spelled)
    return ScreenName(page) if _NAME.fullmatch(page) and not _RESERVED.fullmatch(page) else None
