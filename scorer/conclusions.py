"""What an interval for the share of bots says of its audience."""

from collections.abc import Sequence

BOTS_FOUND, NO_SIGN, UNCLEAR = "bots_found", "no_sign", "unclear"
FEWEST_FOR_A_SHARE = 20
FOUND_FROM, NO_SIGN_UP_TO = 0.03, 0.1  # for the interval's lower and upper end
SHARE_FIGURES = ("bot_share", "bot_share_low", "bot_share_high", "familiar_low", "familiar_high")


def conclusion_of(low: float | None, high: float | None) -> str:
    if low is not None and low >= FOUND_FROM:
        return BOTS_FOUND
    return NO_SIGN if high is not None and high <= NO_SIGN_UP_TO else UNCLEAR


def share_figures(share: Sequence[float] | None) -> dict[str, float]:
    """A BotShare under the names that a status gives it."""
    return {name: round(float(value), 4) for name, value in zip(SHARE_FIGURES, share or (), strict=False)}
