"""What a share of bots says: its conclusion, whether it has changed, and whether newcomers are a wave."""

import math
from collections.abc import Sequence
from typing import NamedTuple

BOTS_FOUND, NO_SIGN, UNCLEAR = "bots_found", "no_sign", "unclear"
FEWEST_FOR_A_SHARE = 20
FOUND_FROM, NO_SIGN_UP_TO = 0.03, 0.1  # for the interval's lower and upper end
SHARE_FIGURES = ("bot_share", "bot_share_low", "bot_share_high", "familiar_low", "familiar_high")

# A score is an unsure sign of what an account is, so it varies more than a true label would.
VARIANCE_FACTOR, LEAST_VARIANCE = 2, 0.1
# How far the share of the very same accounts wanders as their friends and their audience change.
DRIFT = 0.01

SUREST_HISTORY = 300  # in accounts: nights differ by more than chance, so a long history is no surer
# Young people look like bots on some nights and not on others, so a share strays more the higher it usually is.
LEAST_NIGHT_VARIANCE, YOUNG_VARIANCE = 0.1, 3
WAVE_DEVIATIONS = 3.5  # thirty nights are thirty tests
LEAST_RISE = 0.2


def conclusion_of(low: float | None, high: float | None) -> str:
    if low is not None and low >= FOUND_FROM:
        return BOTS_FOUND
    return NO_SIGN if high is not None and high <= NO_SIGN_UP_TO else UNCLEAR


def share_figures(share: Sequence[float] | None) -> dict[str, float]:
    """Give a BotShare the names that a status gives it."""
    return {name: round(float(value), 4) for name, value in zip(SHARE_FIGURES, share or (), strict=False)}


class Measured(NamedTuple):
    share: float
    accounts: float


def chance_deviation(first: Measured, second: Measured, *, in_both: int = 0) -> float:
    """Estimate the standard deviation of two shares' difference, if both are of one kind of people.

    One model judged both, so its own error is left out. So is an account in both, which adds the same to each.
    """
    share = (first.share * first.accounts + second.share * second.accounts) / (
        first.accounts + second.accounts
    )
    apart = 1 / first.accounts + 1 / second.accounts - 2 * in_both / (first.accounts * second.accounts)
    variance = LEAST_VARIANCE + VARIANCE_FACTOR * share * (1 - share)
    return math.sqrt(variance * max(0, apart) + DRIFT**2)


# Until a page has a history, it is taken to look a little young.
UNKNOWN_PAGE = Measured(0.05, 100)


def usual_of(calm_nights: Sequence[Measured]) -> Measured:
    nights = [UNKNOWN_PAGE, *calm_nights]
    accounts = sum(each.accounts for each in nights)
    share = sum(each.share * each.accounts for each in nights) / accounts
    return Measured(share, min(accounts, SUREST_HISTORY))


def is_wave(tonight: Measured, usual: Measured) -> bool:
    variance = LEAST_NIGHT_VARIANCE + YOUNG_VARIANCE * usual.share * (1 - usual.share)
    deviation = math.sqrt(variance * (1 / tonight.accounts + 1 / usual.accounts))
    return tonight.share - usual.share > max(LEAST_RISE, WAVE_DEVIATIONS * deviation)
