"""Sets friends beside those of typical humans and bots, for plots."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from friendprint.app.scoring.stored_inputs import read_lists, scale_of
from friendprint.scorer.friend_lists import FriendLists
from friendprint.scorer.models.explainer import BARS, BENFORD, as_shares, histograms
from friendprint.store.accounts import friend_data
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.summary import Shares
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Evidence
from friendprint.words import _, short_number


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


def shown_lists(
    connection: Connection, batch: Batch, scored_by: Mapping[int, str | None], *, depth: str
) -> FriendLists:
    """Read the lists that scored these accounts, by each one's kind of evidence. Skip gone or incomplete ones."""
    sources = {
        Evidence.OWN_LIST: friend_data.own_lists(),
        Evidence.SUPPLIED_LIST: friend_data.supplied_lists(batch.id),
    }
    parts = []
    for kind, source in sources.items():
        account_ids = [each for each in scored_by if scored_by[each] == kind]
        lists, complete = read_lists(connection, source, account_ids, depth=depth, scale=scale_of(batch))
        whole = complete & (lists.lengths > 0)
        parts.append(lists if whole.all() else lists.take(whole))
    own, supplied = parts
    return FriendLists.join(parts) if len(supplied) else own  # a copy of a million friends takes 70 MB


def shares_of(lists: FriendLists) -> Shares:
    return as_shares(histograms(lists)) if len(lists) else {}


def compare(shares: Shares, typical: dict[str, Shares]) -> list[Comparison]:
    """Make one comparison for each scale on which something is known of the friends."""
    return [
        Comparison(key, _scales()[key], bars, _references(key, typical))
        for key, bars in shares.items()
        if any(bars)
    ]


def _follower_labels(starts: list[float]) -> list[str]:
    closed = [
        _("{low:,} to {high:,}", low=low, high=high - 1) if high - low > 1 else f"{low}"
        for low, high in pairwise(starts)
    ]
    return [*closed, _("{low:,} or more", low=starts[-1])]


def _scales() -> dict[str, Scale]:
    ages, followers, digits = BARS["id_age"], BARS["followers"], BARS["first_digits"]
    return {
        "id_age": Scale(
            title=_("Age of friends' accounts"),
            axis=_("Share of all accounts that registered earlier"),
            note=_("VK numbers accounts in order. Bots tend to have friends who registered late."),
            labels=[_("{low:.0%} to {high:.0%}", low=low, high=high) for low, high in pairwise([*ages, 1])],
            marks=[(0.06, _("oldest")), (0.5, "50%"), (0.93, _("newest"))],
        ),
        "followers": Scale(
            title=_("Friends' own friends and followers"),
            axis=_("Friends and followers of an open friend"),
            note=_(
                "Bots tend to have more friends at both ends: nearly empty accounts, and ones with thousands."
            ),
            labels=_follower_labels(followers),
            marks=[
                (index / len(followers), short_number(start))
                for index, start in enumerate(followers)
                if index % 2
            ],
        ),
        "first_digits": Scale(
            title=_("First digits"),
            axis=_("First digit of a friend's number of friends and followers"),
            note=_(
                "Natural counts start with 1 far more often than with 9, which is known as Benford's law. "
                "Bots' friends follow it too, so a match clears nobody."
            ),
            labels=[str(digit) for digit in digits],
            marks=[((digit - 0.5) / len(digits), str(digit)) for digit in digits],
        ),
    }


def _references(key: str, typical: dict[str, Shares]) -> list[Reference]:
    names = {"human": _("Typical humans"), "bot": _("Typical bots")}
    references = [Reference(f"{kind}s", names[kind], bars[key]) for kind, bars in typical.items()]
    if key == "first_digits":
        references.append(Reference("benford", _("Benford's law"), BENFORD.tolist()))
    return references
