"""Sets friends beside those of typical humans and bots, for plots and for the terminal."""

from dataclasses import dataclass
from itertools import pairwise

from friendprint.scorer.friend_lists import FriendLists
from friendprint.scorer.trained import Trained
from friendprint.scorer.typical import BARS, BENFORD, as_shares, histograms


@dataclass(frozen=True)
class Reference:
    key: str  # humans, bots or benford
    name: str
    shares: list[float]


@dataclass(frozen=True, kw_only=True)
class Scale:
    title: str
    axis: str
    note: str
    labels: list[str]  # of the bars
    marks: list[tuple[float, str]]  # places along the axis, from 0 to 1, and their texts


@dataclass(frozen=True)
class Comparison:
    key: str
    scale: Scale
    shares: list[float]  # of the friends, in each bar
    references: list[Reference]

    @property
    def highest(self) -> float:
        return max(self.shares + [share for each in self.references for share in each.shares])


def _follower_labels(starts: list[float]) -> list[str]:
    closed = [f"{low:,} to {high - 1:,}" if high - low > 1 else f"{low}" for low, high in pairwise(starts)]
    return [*closed, f"{starts[-1]:,} or more"]


SCALES = {
    "id_age": Scale(
        title="Age of friends' accounts",
        axis="Share of all accounts that registered earlier",
        note="VK numbers accounts in order. Bots tend to have friends who registered late.",
        labels=[f"{low:.0%} to {high:.0%}" for low, high in pairwise([*BARS["id_age"], 1])],
        marks=[(0.06, "oldest"), (0.5, "50%"), (0.93, "newest")],
    ),
    "followers": Scale(
        title="Friends' own friends and followers",
        axis="Friends and followers of an open friend",
        note="Bots tend to have more friends at both ends: nearly empty accounts, and ones with thousands.",
        labels=_follower_labels(BARS["followers"]),
        marks=[
            (index / len(BARS["followers"]), f"{start / 1000:g}k" if start >= 1000 else f"{start}")
            for index, start in enumerate(BARS["followers"])
            if index % 2
        ],
    ),
    "first_digits": Scale(
        title="First digits",
        axis="First digit of a friend's number of friends and followers",
        note="Natural counts follow Benford's law. Bots' friends follow it too, so a match clears nobody.",
        labels=[str(digit) for digit in BARS["first_digits"]],
        marks=[((digit - 0.5) / len(BARS["first_digits"]), str(digit)) for digit in BARS["first_digits"]],
    ),
}


def compare(lists: FriendLists, model: Trained | None) -> list[Comparison]:
    """One comparison for each scale on which something is known of the friends."""
    shares = as_shares(histograms(lists)) if len(lists) else {}
    return [
        Comparison(key, SCALES[key], bars, _references(key, model))
        for key, bars in shares.items()
        if any(bars)
    ]


def _references(key: str, model: Trained | None) -> list[Reference]:
    typical = model.typical if model else {}
    references = [Reference(f"{kind}s", f"Typical {kind}s", bars[key]) for kind, bars in typical.items()]
    if key == "first_digits":
        references.append(Reference("benford", "Benford's law", BENFORD.tolist()))
    return references
