"""Chooses the marks on a plot's axis."""

import math

MOST_STEPS = 5


def ticks(highest: float, smallest_step: float) -> list[float]:
    """Round values from zero up to the first that reaches `highest`."""
    rough = max(highest / MOST_STEPS, smallest_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [step * index for index in range(max(1, math.ceil(highest / step)) + 1)]
