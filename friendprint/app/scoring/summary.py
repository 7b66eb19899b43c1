"""What a batch's scores add up to."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from friendprint.app.scoring.account_scorer import AccountScorer
from friendprint.app.tally import tally_of_groups
from friendprint.scorer.novelty import coded_novelty_warning
from friendprint.store.results import PROBABILITY_BINS, Group


def summarise(groups: Sequence[Group], judge: AccountScorer, population: int | None) -> dict[str, Any]:
    tally = tally_of_groups(groups)
    bins: Counter[int] = Counter()
    unusual = 0
    for group in groups:
        # Rebuilt lists have another model, and only well-connected accounts get one, so they would bias the share.
        if group.bin is not None and not group.rebuilt:
            bins[min(group.bin, PROBABILITY_BINS - 1)] += group.entries
            unusual += group.entries * bool(group.unusual)

    judged = bins.total()
    summary = {
        "model": judge.model.name,
        "model_source": judge.model_source,
        "base_rate": judge.base_rate,
        **vars(tally),
        "scored": tally.scored,
        "rebuilt": tally.scored - judged,
        "warnings": [warning] if (warning := coded_novelty_warning(unusual, judged)) else [],
    }
    share = judge.model.bot_share(
        [(bin_ + 0.5) / PROBABILITY_BINS for bin_ in bins],
        list(bins.values()),
        base_rate=judge.base_rate,
        # The share is among accounts that can be scored, so the audience counts only as many of those.
        population=round(population * judged / tally.accounts) if population and judged else None,
    )
    if share:
        figures = {"bot_share": share.share, "bot_share_low": share.low, "bot_share_high": share.high}
        figures |= {"familiar_low": share.familiar_low, "familiar_high": share.familiar_high}
        summary |= {name: round(float(value), 4) for name, value in figures.items()}
    return summary
