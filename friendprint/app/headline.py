"""What some scores add up to, and how to say it."""

from dataclasses import dataclass

from friendprint import words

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
        base = f"{words.count(status.scored - status.rebuilt, 'account')} scored from a whole list"
        lines += [
            f"Bot share: {status.bot_share:.0%} of the {base if status.rebuilt else 'scored accounts'} "
            f"(95% interval {status.bot_share_low:.0%} to {status.bot_share_high:.0%}).",
            f"For an audience like the training data: {status.familiar_low:.0%} to {status.familiar_high:.0%}.",
        ]
    verdicts = ", ".join(
        f"{status.verdicts.get(verdict, 0):,} {verdict}"
        for verdict in ("likely_bot", "uncertain", "likely_human")
    )
    sampled = f", sampled from {status.population:,}" if status.population else ""
    pending = f", {status.pending:,} pending" if status.pending else ""
    lines.append(
        f"{words.count(status.accounts, 'account')}{sampled}: {verdicts}, {status.unscored:,} unscored{pending}."
    )
    return lines + [f"Warning: {warning}" for warning in status.warnings]
