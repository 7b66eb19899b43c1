"""What each VK error is about, and so what to do."""

from dataclasses import dataclass
from enum import Enum, auto

from friendprint.words import N_, Message


class Remedy(Enum):
    RETRY = auto()
    SPLIT = auto()  # halve the batch
    SEND_ALONE = auto()  # VK did not say which call of the batch this error belongs to
    GIVE_UP = auto()
    SLOW_DOWN = auto()
    RENEW_TOKEN = auto()
    PARK_TOKEN = auto()
    STOP_APP = auto()
    STOP_METHOD = auto()
    PAUSE_FOR_CAP = auto()
    PAUSE_FOR_FLOOD = auto()
    RECORD_REFUSAL = auto()
    NOT_FOUND = auto()


_CODES = {
    Remedy.RETRY: (1, 10, 36),
    Remedy.RENEW_TOKEN: (5, 1117),
    Remedy.STOP_APP: (2, 11, 38),
    Remedy.SLOW_DOWN: (6,),
    Remedy.GIVE_UP: (8, 12, 34, 100),
    Remedy.PAUSE_FOR_FLOOD: (9,),
    Remedy.SPLIT: (13,),
    Remedy.PARK_TOKEN: (14, 17, 24, 25, 41),
    Remedy.RECORD_REFUSAL: (15, 18, 19, 30, 37, 42, 200, 203, 204, 205, 210, 211, 212, 232, 260, 3610),
    Remedy.STOP_METHOD: (3, 7, 20, 21, 23, 27, 28, 1051),
    Remedy.PAUSE_FOR_CAP: (29,),
    Remedy.NOT_FOUND: (39, 40, 104, 113, 125),
}
_REMEDIES = {code: remedy for remedy, codes in _CODES.items() for code in codes}

BAD_REQUEST_OR_BLOCKED_APP = 8
ACCESS_DENIED = 15
DELETED_OR_BANNED = 18
NOT_FOR_COMMUNITY_TOKENS = 27
LONG_ID_WITHHELD = 35
INVALID_PARAMETER = 100
MISSING_RIGHTS_SUBCODES = (1133, 1134)
OTHER_ADDRESS_SUBCODE = 1130
ACCOUNT_IS_GONE = (DELETED_OR_BANNED, 37, 3610)
# These can also be about the token or its app. Only a call that has no target tells.
AMBIGUOUS = (BAD_REQUEST_OR_BLOCKED_APP, 37, 42, 212, 232, 3610)


@dataclass(frozen=True)
class Failure:
    remedy: Remedy
    text: str  # a Message or a constant
    code: int = 0
    subcode: int | None = None
    timed_out: bool = False
    never_sent: bool = False
    may_be_too_large: bool = False


STUB_CAME = Failure(
    Remedy.GIVE_UP,
    N_("VK sent a stub in place of a long id, as it does when the header X-Owner: long is lost on the way"),
    LONG_ID_WITHHELD,
)
_HEADER_LOST = N_("VK error 35, which means that the header X-Owner: long was lost on the way")


def from_vk(code: int, subcode: int | None, message: str) -> Failure:
    if code == LONG_ID_WITHHELD:
        return Failure(Remedy.GIVE_UP, _HEADER_LOST, code, subcode)
    remedy = _REMEDIES.get(code, Remedy.RETRY)
    words = message.lower()
    if code == BAD_REQUEST_OR_BLOCKED_APP and "blocked" in words:
        remedy = Remedy.STOP_APP
    if code == ACCESS_DENIED:
        # Inside `execute` the subcode can be missing, so the words count too.
        if subcode in MISSING_RIGHTS_SUBCODES or "scope" in words or "call this method" in words:
            remedy = Remedy.STOP_METHOD
        elif "token" in words:
            remedy = Remedy.RENEW_TOKEN
    return Failure(remedy, Message("VK error {code}: {message}", code=code, message=message), code, subcode)


def quotable(text: str, *secrets: str | None) -> str:
    """VK's words, fit to be shown and stored."""
    for secret in filter(None, secrets):
        text = text.replace(secret, "[token]")
    return "".join(character if character.isprintable() else " " for character in text[:200])


def from_http(status: int) -> Failure:
    # A reply that is too large is also seen as an HTML page with one of these.
    return Failure(
        Remedy.RETRY, Message("HTTP {status}", status=status), may_be_too_large=status in (404, 500)
    )
