"""What a batch's scores add up to."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from friendprint.app.scoring.account_scorer import AccountScorer
from friendprint.scorer.novelty import coded_novelty_warning
from friendprint.scorer.verdicts import UNSCORED
from friendprint.store.results import PROBABILITY_BINS, Group
from friendprint.store.tables import Evidence

HISTOGRAM_BARS = 20
# An account with a list goes unscored only under a model that reads something else, such as posts.
CAUSES: dict[str | None, str] = dict.fromkeys(
    (Evidence.OWN_LIST, Evidence.SUPPLIED_LIST), "nothing that the model reads"
)


def summarise(groups: Sequence[Group], judge: AccountScorer, population: int | None) -> dict[str, Any]:
    verdicts: Counter[str] = Counter()
    unscored: Counter[str] = Counter()
    bins: Counter[int] = Counter()
    histogram = [0] * HISTOGRAM_BARS
    rebuilt = unusual = 0
    for group in groups:
        verdicts[group.verdict or UNSCORED] += group.entries
        if group.bin is None:
            unscored[CAUSES.get(group.evidence, group.evidence or "not an account")] += group.entries
            continue
        bin_ = min(group.bin, PROBABILITY_BINS - 1)
        histogram[bin_ * HISTOGRAM_BARS // PROBABILITY_BINS] += group.entries
        # Rebuilt lists have another model, and only well-connected accounts get one, so they would bias the share.
        if group.rebuilt:
            rebuilt += group.entries
        else:
            bins[bin_] += group.entries
            unusual += group.entries * bool(group.unusual)

    judged = bins.total()
    summary = {
        "model": judge.model.name,
        "model_source": judge.model_source,
        "base_rate": judge.base_rate,
        "verdicts": verdicts,
        "scored": judged + rebuilt,
        "rebuilt": rebuilt,
        "unscored": unscored,
        "histogram": histogram,
        "warnings": [warning] if (warning := coded_novelty_warning(unusual, judged)) else [],
    }
    share = judge.model.bot_share(
        [(bin_ + 0.5) / PROBABILITY_BINS for bin_ in bins],
        list(bins.values()),
        base_rate=judge.base_rate,
        # The share is among accounts that can be scored, so the audience counts only as many of those.
        population=round(population * judged / verdicts.total()) if population and judged else None,
    )
    if share:
        figures = {"bot_share": share.share, "bot_share_low": share.low, "bot_share_high": share.high}
        figures |= {"familiar_low": share.familiar_low, "familiar_high": share.familiar_high}
        summary |= {name: round(float(value), 4) for name, value in figures.items()}
    return summary
