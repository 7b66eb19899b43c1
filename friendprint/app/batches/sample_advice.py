"""Suggests a sample by the precision that it buys. The model's own error soon outweighs that of sampling."""

from friendprint.words import _

SIZES = (100, 200, 300, 500, 1_000, 2_000)
NEARLY_AS_NARROW = 1.1  # the interval's width, over that of the whole audience
EXAMPLE_SHARE = 0.2
LARGE_AUDIENCE = 10**7  # a sample of it costs the most to list, and is the least exact


def sample_advice(most_that_fit: int) -> str:
    if not most_that_fit:
        return _("No sample fits.")
    from friendprint.scorer.audience import sample_interval  # the scorer is slow to import

    def width(size: int) -> float:
        low, high = sample_interval(size, LARGE_AUDIENCE, EXAMPLE_SHARE)
        return high - low

    narrow = NEARLY_AS_NARROW * width(LARGE_AUDIENCE)
    enough = next((size for size in SIZES if width(size) <= narrow), SIZES[-1])
    size = min(enough, most_that_fit)
    low, high = sample_interval(size, LARGE_AUDIENCE, EXAMPLE_SHARE)
    advice = _(
        "A sample of {size:,} would fit, and would place a share of {share:.0%} between {low:.0%} and {high:.0%}.",
        size=size,
        share=EXAMPLE_SHARE,
        low=low,
        high=high,
    )
    return " ".join([advice, _("A larger one adds little.")]) if size == enough else advice
