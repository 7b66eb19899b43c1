"""Why a token, a method or everything is out of use, and how to say so."""

from enum import StrEnum

ANY = "*"  # as a pause's method, every method


class Cause(StrEnum):
    OWN_COUNT = "counted cap"  # a known cap, reached by our own count
    CAP = "cap"
    FLOOD = "flood"
    TOO_FAST = "too fast"
    FAILING = "failing"
    NOT_RENEWED = "not renewed"
    FORBIDDEN = "forbidden"
    REJECTED = "rejected"
    REFRESH_REFUSED = "refresh refused"
    OTHER_ADDRESS = "other address"
    APP_BLOCKED = "app blocked"
    NEEDS_PERSON = "needs a person"
    WRONG_KIND = "wrong kind"
    COMMUNITY_TOKEN = "community token"
    OTHER_KEY = "other key"
    SERVICE_TOKEN = "service token"


# VK's own blocks outlive a process. All else may have been mended, so a new process tries the token again.
MENDABLE = tuple(cause for cause in Cause if cause not in (Cause.CAP, Cause.FLOOD))

_WORDS = {
    Cause.OWN_COUNT: "the daily {method} cap is reached on {tokens}",
    Cause.CAP: "VK says that the daily {method} cap is reached on {tokens} (error 29)",
    Cause.FLOOD: "VK paused {method} on {tokens} (error 9: flood control, or its monthly budget is spent)",
    Cause.TOO_FAST: "VK keeps refusing {tokens} as too fast (error 6), so another program may be using it",
    Cause.FAILING: "VK keeps failing on every {method} call with {tokens}",
    Cause.NOT_RENEWED: "VK ID does not answer, so {tokens} could not be refreshed",
    Cause.FORBIDDEN: "VK does not allow {method} with {tokens}",
    Cause.REJECTED: "VK rejected {tokens} as expired, revoked or bound to another IP address{reason}; get a new token",
    Cause.REFRESH_REFUSED: (
        "VK ID refused to refresh {tokens}{reason}; add a new token, with service_token if its app is confidential"
    ),
    Cause.OTHER_ADDRESS: "VK rejected {tokens} as bound to another IP address; get a new token from this machine",
    Cause.APP_BLOCKED: (
        "VK has blocked or switched off the app of {tokens}{reason}; see the app's settings: "
        "VK blocks an app after 60 days unless its business profile is verified"
    ),
    Cause.NEEDS_PERSON: "VK wants the owner of {tokens} to sign in and pass a check (error 14 or 17)",
    Cause.WRONG_KIND: "{tokens}: a service key without its prefix. Write it as service:TOKEN",
    Cause.COMMUNITY_TOKEN: "{tokens}: not a user token but a community token, which cannot read friends",
    Cause.OTHER_KEY: "{tokens} was stored with another key; set FRIENDPRINT_SECRET_KEY to it, or add the token again",
    Cause.SERVICE_TOKEN: "a service token gets no counters, so depths sample and full need a user token",
}
HOW_TO_ASK = (
    "VK grants methods to an app by exception: write to devsupport@corp.vk.com with the app's id and the methods, "
    "or add a token of an app that has them"
)


def describe(cause: str, method: str, tokens: str, reason: str = "") -> str:
    """`reason` is what VK said, in its own words."""
    return _WORDS[Cause(cause)].format(method=method, tokens=tokens, reason=reason and f" ({reason})")
