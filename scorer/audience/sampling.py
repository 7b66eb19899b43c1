"""What precision a sample of an audience buys."""

import numpy as np

from friendprint.scorer.audience.model import AudienceModel, load_audience_model
from friendprint.scorer.audience.share import with_margins
from friendprint.scorer.bot_share import CALIBRATION_DEVIATION, BotShare

# An account's class is itself unsure, so a sample varies this much more than a count of known bots would.
BLUR = 1.3


def sample_interval(
    sample: int, size: int, share: float = 0.2, model: AudienceModel | None = None
) -> tuple[float, float]:
    """About the interval that `sample` accounts with their lists give, if the audience of `size` has that share."""
    sample = max(1, min(sample, size))
    variance = share * (1 - share) * (BLUR / sample - 1 / max(size, sample))
    half = 1.96 * float(np.hypot(np.sqrt(variance), CALIBRATION_DEVIATION))
    margins = (model or load_audience_model()).margins["lists"]
    found = with_margins(BotShare(share, 0, 1, share - half, share + half), *margins)
    return found.low, found.high
