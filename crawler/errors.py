"""The ways in which a call, or a whole crawl, ends without an answer."""

import math

from friendprint.errors import CrawlError
from friendprint.words import Message, _


class LeaseLost(CrawlError):
    def __init__(self) -> None:
        super().__init__(
            _("This process stalled, and other crawlers may have taken over its work. Run it again.")
        )


class Problem(Exception):
    """Why one call has no answer. That may be stored, so it is a Message or a constant."""

    @property
    def why(self) -> Message:
        text = str(self)
        return text if isinstance(text, Message) else Message(text)


type Problems = dict[int, Problem]  # by account


class Refused(Problem):
    """VK answered that the target is private, blocked or gone. That is a fact worth storing."""

    def __init__(self, code: int, why: str = "") -> None:
        super().__init__(why or Message("VK error {code}", code=code))
        self.code = code


class NotFound(Problem):
    """VK knows no such target."""


class CallFailed(Problem):
    """VK kept failing, which says nothing about the target."""

    def __init__(self, why: str, code: int = 0) -> None:
        super().__init__(why)
        self.code = code


class VkIdRefused(Problem):
    """VK ID will not give or refresh a token. The message is its reason."""


class Blocked(Problem):
    """No token may make the call before `until`."""

    def __init__(self, why: str, until: float = math.inf) -> None:
        super().__init__(why)
        self.until = until

    @property
    def for_good(self) -> bool:
        return self.until == math.inf


class Outage(Blocked):
    """VK does not answer at all."""


class Stopped(Blocked):
    def __init__(self) -> None:
        super().__init__(Message("the crawl was stopped"))
