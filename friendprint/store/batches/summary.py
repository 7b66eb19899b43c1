"""What a batch's scores add up to. Every screen, file and API reads this, and so needs no model."""

from dataclasses import dataclass, field
from typing import Any, TypedDict

BARS = 20  # of the histogram of probabilities

type Shares = dict[str, list[float]]  # for each scale, the share of friends in each bar


@dataclass(frozen=True, kw_only=True)
class ShareFigures:
    """The share of bots among the accounts that still exist. All are None if there are too few."""

    bot_share: float | None = None
    bot_share_low: float | None = None
    bot_share_high: float | None = None
    # The narrower interval that holds if the audience is drawn like the training data.
    familiar_low: float | None = None
    familiar_high: float | None = None


@dataclass(frozen=True, kw_only=True)
class AudienceFigures(ShareFigures):
    audience: str = ""  # its canonical spelling; empty for the accounts that were given one by one
    input: str = ""
    of: str = "accounts"  # or "likes"
    size: int
    accounts: int  # that the figures rest on
    deleted: int = 0
    banned: int = 0
    only_young: bool = False  # what points to bots is mostly late ids, which young people have too


class LabelCount(TypedDict):
    bots: int
    humans: int
    latest_at: float | None


class ModelFacts(TypedDict):
    """What a report says of the model."""

    name: str
    figures: dict[str, float]
    on_strangers: bool  # the figures were measured in audiences that it never saw
    training: dict[str, Any]
    typical: dict[str, Shares]


class FriendFigures(TypedDict):
    """What a report shows of the accounts' friends. It names no account."""

    shares: Shares
    accounts: int
    suspects: int
    more_suspects: bool
    groups: list[tuple[float, float]]  # the figures of each `Group`
    traits: list[tuple[int, dict[str, float], float | None]]  # a top suspect's position, and its `Traits`


@dataclass(frozen=True, kw_only=True)
class Summary:
    """Empty until the batch is first scored, and up to one scoring job behind until it is done.

    It is stored as JSON, so a new field needs a default and no migration.
    """

    # What scored it
    model: str | None = None
    model_source: str | None = None  # a shipped model's name or a path; None for the default
    base_rate: float | None = None
    labels: LabelCount | None = None
    scorer: str | None = None  # the `AccountScorer.version` of its rows, if all have had the same
    # Its finished accounts
    verdicts: dict[str, int] = field(default_factory=dict)
    unscored: dict[str, int] = field(default_factory=dict)  # by cause
    bars: list[dict[str, int]] = field(default_factory=lambda: [{} for _ in range(BARS)])  # of verdicts
    scored: int = 0
    by_lists: int = 0  # of those, the ones scored from their own or supplied lists
    rebuilt: int = 0  # and from rebuilt ones
    warnings: list[str] = field(default_factory=list)  # coded
    # Its audiences
    audiences: list[AudienceFigures] = field(default_factory=list)
    first_look: bool = False  # their figures come from samples, and no row is judged by them yet
    judged: int | None = None  # how many entries were done when they were last judged in full
    # Kept for its report, since lists and model files come and go
    model_facts: ModelFacts | None = None
    friends: FriendFigures | None = None  # once it has ended
