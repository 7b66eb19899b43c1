"""What a batch's scores add up to."""

from collections.abc import Sequence
from typing import Any

from friendprint.app.scoring.account_scorer import AccountScorer
from friendprint.app.tally import tally_of_groups
from friendprint.scorer.novelty import coded_novelty_warning
from friendprint.store.findings import SHOWABLE
from friendprint.store.results import Group


def summarise(groups: Sequence[Group], scorer: AccountScorer) -> dict[str, Any]:
    tally, scored = tally_of_groups(groups), [group for group in groups if group.bin is not None]
    by_lists = sum(group.entries for group in scored if group.evidence in SHOWABLE)
    warning = coded_novelty_warning(sum(group.entries for group in scored if group.unusual), by_lists)
    return {
        "model": scorer.model.name,
        "model_source": scorer.model_source,
        "base_rate": scorer.base_rate,
        **vars(tally),
        "scored": tally.scored,
        "by_lists": by_lists,
        "rebuilt": sum(group.entries for group in scored if group.rebuilt),
        "warnings": [warning] if warning else [],
    }
