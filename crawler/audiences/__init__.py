"""The kinds of audience. Each module here is one, and names its class `KIND`."""

import importlib
import pkgutil
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, ClassVar, Self

from friendprint.crawler.vk.calls import Params, Probe
from friendprint.crawler.vk.limits import IDS_A_PAGE
from friendprint.options import Options

if TYPE_CHECKING:
    from friendprint.crawler.collect.readers import Reader
    from friendprint.store.db.database import Connection


class Audience(ABC):
    """A seed that stands for a list of accounts. Its `str` is stored, so `spelling` must match that."""

    spelling: ClassVar[re.Pattern[str]]  # in lower case, alone or as the path of a link
    job: ClassVar[str]  # what `doctor --json` calls listing it
    about: ClassVar[str]  # and what `doctor` does
    probe: ClassVar[Probe]  # of the method that lists it
    page_size: ClassVar[int] = IDS_A_PAGE  # listing costs a call a page
    bytes_each: ClassVar[int] = 11  # of a member in a reply
    reader: ClassVar[type[Reader] | None] = None  # where the method gives no plain list of ids

    @classmethod
    @abstractmethod
    def parse(cls, spelled: re.Match[str]) -> Self | None:
        """Read the audience from its spelling. Return None if its numbers are no ids."""

    @classmethod
    def in_place_of(cls, seed: object, options: Options) -> Self | None:
        """Return the audience that an option makes this seed stand for, if it is of this kind."""
        return None

    @abstractmethod
    def params(self, options: Options) -> Params:
        """Return the parameters of a call for one page, without `offset` and `count`."""

    def counted_as(self, options: Options) -> str:
        """Whether its result speaks of "likes" or of "accounts"."""
        return "accounts"

    def why_withheld(self, options: Options) -> str | None:
        """What to say if VK refuses it or lists nobody, where that need not mean hidden or empty."""
        return None

    def record(self, connection: Connection, account_ids: Sequence[int]) -> None:  # noqa: B027
        """Store what it says of these accounts that they are in the audience."""


@cache
def kinds() -> list[type[Audience]]:
    return [
        importlib.import_module(f"{__name__}.{each.name}").KIND for each in pkgutil.iter_modules(__path__)
    ]
