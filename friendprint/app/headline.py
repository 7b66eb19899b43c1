"""What some scores add up to, and how to say it."""

from dataclasses import dataclass

from friendprint.words import CONFIDENCE, _, count, plural

FEWEST_FOR_A_SHARE = 11  # fewer rows speak for themselves, and their share would say next to nothing


@dataclass(frozen=True, kw_only=True)
class Headline:
    accounts: int
    scored: int
    rebuilt: int = 0  # of those, the ones scored from a rebuilt list, which the bot share leaves out
    unscored: int
    pending: int = 0
    population: int | None = None  # how many accounts a sample was drawn from
    verdicts: dict[str, int]
    bot_share: float | None
    bot_share_low: float | None
    bot_share_high: float | None
    # The narrower interval that holds if the audience is drawn like the training data.
    familiar_low: float | None
    familiar_high: float | None
    warnings: list[str]


def describe(status: Headline) -> list[str]:
    lines = []
    if status.bot_share is not None and (status.population or status.accounts) >= FEWEST_FOR_A_SHARE:
        lines += _bot_share(status)
    figures: dict[str, object] = {"likely_bot": 0, "uncertain": 0, "likely_human": 0, **status.verdicts}
    figures |= {"unscored": status.unscored, "pending": status.pending, "accounts": _accounts(status)}
    counts = (
        _(
            "{accounts}: {likely_bot:,} likely_bot, {uncertain:,} uncertain, {likely_human:,} likely_human, "
            "{unscored:,} unscored, {pending:,} pending."
        )
        if status.pending
        else _(
            "{accounts}: {likely_bot:,} likely_bot, {uncertain:,} uncertain, {likely_human:,} likely_human, "
            "{unscored:,} unscored."
        )
    )
    warnings = [_("Warning: {warning}", warning=warning) for warning in status.warnings]
    return [*lines, counts.format(**figures), *warnings]


def _accounts(status: Headline) -> str:
    if not status.population:
        return count(status.accounts, "account")
    return plural(
        "{n:,} account, sampled from {population:,}",
        "{n:,} accounts, sampled from {population:,}",
        status.accounts,
        population=status.population,
    )


def _bot_share(status: Headline) -> list[str]:
    figures = {
        "share": status.bot_share,
        "low": status.bot_share_low,
        "high": status.bot_share_high,
        "level": CONFIDENCE,
    }
    if status.rebuilt:
        share = plural(
            "Bot share: {share:.0%} of the {n:,} account scored from a whole list "
            "({level:.0%} interval {low:.0%} to {high:.0%}).",
            "Bot share: {share:.0%} of the {n:,} accounts scored from a whole list "
            "({level:.0%} interval {low:.0%} to {high:.0%}).",
            status.scored - status.rebuilt,
            **figures,
        )
    else:
        share = _(
            "Bot share: {share:.0%} of the scored accounts ({level:.0%} interval {low:.0%} to {high:.0%}).",
            **figures,
        )
    familiar = _("For an audience like the training data: {low:.0%} to {high:.0%}.")
    return [share, familiar.format(low=status.familiar_low, high=status.familiar_high)]
