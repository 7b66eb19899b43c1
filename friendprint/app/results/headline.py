"""What some scores add up to, and how to say it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from friendprint.scorer.shares import BOTS_FOUND, NO_SIGN, SHARE_FIGURES, UNCLEAR, conclusion_of
from friendprint.store.batches.summary import AudienceFigures, ShareFigures
from friendprint.words import N_, _, count, plural

ANSWERS = {
    "likes": {
        BOTS_FOUND: N_(
            "About {part} in {whole} of these likes come from bots (between {low:.0%} and {high:.0%})."
        ),
        NO_SIGN: N_("There is no sign of bots: at most {high:.0%} of these likes could come from them."),
        UNCLEAR: N_(
            "The answer is unclear: between {low:.0%} and {high:.0%} of these likes could come from bots."
        ),
    },
    "accounts": {
        BOTS_FOUND: N_(
            "About {part} in {whole} of these accounts are bots (between {low:.0%} and {high:.0%})."
        ),
        NO_SIGN: N_("There is no sign of bots: at most {high:.0%} of these accounts could be bots."),
        UNCLEAR: N_(
            "The answer is unclear: between {low:.0%} and {high:.0%} of these accounts could be bots."
        ),
    },
}
TOO_FEW = N_("There are too few accounts to give a share of bots.")
ONLY_YOUNG = N_(
    "The answer is unclear: many of these accounts registered late, as bots and young people both do, "
    "and too little else points to bots."
)
UNSEEN = N_("Likes and follows that are bought from ordinary people cannot be seen.")


@dataclass(frozen=True, kw_only=True)
class Share(ShareFigures):
    """A share of bots, and what it says."""

    conclusion: str = UNCLEAR


@dataclass(frozen=True, kw_only=True)
class AudienceResult(AudienceFigures, Share):
    @classmethod
    def read(cls, figures: dict[str, Any]) -> Self:
        return cls(
            **figures, conclusion=conclusion_of(*map(figures.get, ("bot_share_low", "bot_share_high")))
        )

    @property
    def shows_share(self) -> bool:
        """Whether a screen may give its share. That of a young audience is near zero, and would read as clean."""
        return self.bot_share is not None and not self.only_young

    @property
    def answer(self) -> str:
        if self.bot_share is None or self.bot_share_low is None or self.bot_share_high is None:
            return _(TOO_FEW)
        if self.only_young:
            return _(ONLY_YOUNG)
        # Rounded outward, so that the words never promise more than the figures.
        low, high = (
            math.floor(round(100 * self.bot_share_low, 6)),
            math.ceil(round(100 * self.bot_share_high, 6)),
        )
        part, whole = _fraction(self.bot_share, low / 100, high / 100)
        return _(ANSWERS[self.of][self.conclusion]).format(
            part=part, whole=whole, low=low / 100, high=high / 100
        )

    @property
    def apart(self) -> str:
        if not (self.deleted or self.banned):
            return ""
        return _(
            "Counted apart: {deleted:,} deleted and {banned:,} banned, of {accounts}.",
            deleted=self.deleted,
            banned=self.banned,
            accounts=count(self.accounts, "account"),
        )


@dataclass(frozen=True, kw_only=True)
class Headline(Share):
    accounts: int
    scored: int
    rebuilt: int = 0  # of those, the ones scored from a rebuilt list
    unscored: int
    pending: int = 0
    population: int | None = None  # how many accounts a sample was drawn from
    verdicts: dict[str, int]
    audiences: list[AudienceResult] = field(default_factory=list)
    warnings: list[str]

    @property
    def answered(self) -> list[AudienceResult]:
        """The audiences that get an answer, which a few accounts given one by one do not."""
        return [
            each for each in self.audiences if each.bot_share is not None or (each.audience and each.accounts)
        ]


def together(audiences: Sequence[AudienceResult]) -> dict[str, Any]:
    """Combine audiences into the fields of one Share. Each weighs by its size, and bots in one are bots found."""
    known = [each for each in audiences if each.bot_share is not None]
    if not known:
        return {}
    conclusions, size = {each.conclusion for each in known}, sum(each.size for each in known)
    return {
        "conclusion": next(each for each in (BOTS_FOUND, UNCLEAR, NO_SIGN) if each in conclusions),
        **{
            name: round(sum(getattr(each, name) * each.size for each in known) / size, 4)
            for name in SHARE_FIGURES
        },
    }


def describe(status: Headline) -> list[str]:
    lines = []
    for each in status.answered:
        answer = f"{each.answer} {each.apart}".strip()
        name = each.audience or _("Listed accounts")
        lines.append(f"{name}: {answer}" if status.audiences[1:] else answer)
    if status.bot_share is not None:
        lines.append(_(UNSEEN))
    figures: dict[str, object] = {"likely_bot": 0, "uncertain": 0, "likely_human": 0, **status.verdicts}
    # As on the dashboard and in the report, an account that is not finished counts as unscored.
    figures |= {
        "unscored": status.unscored + status.pending,
        "pending": status.pending,
        "accounts": _accounts(status),
    }
    counts = (
        _(
            "{accounts}: {likely_bot:,} likely_bot, {uncertain:,} uncertain, {likely_human:,} likely_human, "
            "{unscored:,} unscored ({pending:,} unfinished)."
        )
        if status.pending
        else _(
            "{accounts}: {likely_bot:,} likely_bot, {uncertain:,} uncertain, {likely_human:,} likely_human, "
            "{unscored:,} unscored."
        )
    )
    warnings = [_("Warning: {warning}", warning=warning) for warning in status.warnings]
    return [*lines, counts.format(**figures), *warnings]


def _fraction(share: float, low: float, high: float) -> tuple[int, int]:
    """Choose the nearest of "1 in n" and "n in 10" that lies in the interval, or else hundredths."""
    plain = (1, max(2, round(1 / max(share, 0.001)))), (round(10 * share), 10)
    inside = [(part, whole) for part, whole in plain if low <= part / whole <= high and 0 < part < whole]
    return min(inside, key=lambda each: abs(each[0] / each[1] - share), default=(round(100 * share), 100))


def _accounts(status: Headline) -> str:
    if not status.population:
        return count(status.accounts, "account")
    return plural(
        "{n:,} account, sampled from {population:,}",
        "{n:,} accounts, sampled from {population:,}",
        status.accounts,
        population=status.population,
    )
