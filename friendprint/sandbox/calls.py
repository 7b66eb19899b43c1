"""One call to one method: who makes it, and its parameters."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from friendprint.sandbox.errors import Refusal

LARGEST_ID = 2**63 - 1


@dataclass(frozen=True)
class Token:
    """Needs no registration: its text says what it is."""

    text: str
    scope: frozenset[str] | None = None  # known for a token that a sign-in gave

    @property
    def kind(self) -> Literal["user", "service", "community"]:
        if self.text.startswith("service"):
            return "service"
        return "community" if self.text.startswith("community") else "user"

    @property
    def owner(self) -> str:
        return self.text.partition(".")[0]


@dataclass
class Call:
    token: Token
    method: str
    params: Mapping[str, Any]
    takes_long_ids: bool = True
    # What the answer reveals, as (kind of data, account ids). It is counted only if the answer is sent.
    served: list[tuple[str, list[int]]] = field(default_factory=list)

    def number(self, name: str, default: int | None = None) -> int:
        try:
            number = int(str(self.params.get(name, default)))
        except ValueError:
            raise Refusal(100, f"{name} is undefined or not an integer") from None
        if abs(number) > LARGEST_ID:
            raise Refusal(100, f"{name} is out of range")
        return number

    def words(self, name: str) -> list[str]:
        """A list parameter, which is comma-separated, or inside execute may be an array."""
        value = self.params.get(name, "")
        if isinstance(value, list):
            return [str(word) for word in value]
        return str(value).replace(" ", "").split(",") if value != "" else []

    def page(self, *, default: int, most: int) -> slice:
        offset, count = self.number("offset", 0), self.number("count", default)
        if offset < 0 or not 0 <= count <= most:
            raise Refusal(100, f"offset should be positive and count at most {most}")
        return slice(offset, offset + (count or default))

    def is_about(self, target: int) -> bool:
        names = ("user_ids", "user_id", "owner_id", "group_id")
        return any(str(target) in self.words(name) for name in names)
