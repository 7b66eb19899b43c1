"""Where `train`, `evaluate` and `score` get their accounts: a data set on disk, or the user's own crawl."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from friendprint.app.headline import Headline
from friendprint.files.result_row import ResultRow
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.friend_lists import FriendLists
from friendprint.scorer.id_scale import IdScale
from friendprint.scorer.models import load_model
from friendprint.scorer.novelty import novelty_warning
from friendprint.scorer.references import References
from friendprint.scorer.trained import Scores, Trained
from friendprint.scorer.verdicts import UNSCORED

if TYPE_CHECKING:
    from friendprint.scorer.extras import Extras

OWN_CRAWL = "crawl"
WHOLE_NUMBER = re.compile(r"[0-9]{1,18}")


def open_dataset(source: str, depth: str, *, labelled_only: bool = False) -> Dataset:
    """`labelled_only` spares a large crawl from being read whole. A data set on disk always is."""
    from friendprint.files.datasets import load_dataset  # it needs Polars

    return _own_crawl(depth, labelled_only) if source == OWN_CRAWL else load_dataset(source, depth)


def open_model(setting: str | None, depth: str) -> Trained:
    """`{depth}` in a path stands for the depth, as it does for a scan."""
    return load_model(setting and setting.replace("{depth}", depth), depth)


def score_accounts(
    accounts: Dataset, model: Trained, *, references: References | None = None, base_rate: float | None = None
) -> tuple[list[ResultRow], Headline]:
    model.check_data(accounts)
    scores = model.score_dataset(accounts, references=references, base_rate=base_rate)
    verdicts, share = (
        Counter(scores.verdict.tolist()),
        model.bot_share(scores.probability, base_rate=base_rate),
    )
    scored = len(accounts) - verdicts[UNSCORED]
    headline = Headline(
        accounts=len(accounts),
        scored=scored,
        unscored=verdicts[UNSCORED],
        verdicts=dict(verdicts),
        bot_share=share and share.share,
        bot_share_low=share and share.low,
        bot_share_high=share and share.high,
        familiar_low=share and share.familiar_low,
        familiar_high=share and share.familiar_high,
        warnings=list(filter(None, [novelty_warning(int(scores.unusual.sum()), scored)])),
    )
    return list(_rows(accounts, scores, model)), headline


def _rows(dataset: Dataset, scores: Scores, model: Trained) -> Iterator[ResultRow]:
    columns = dataset.names, scores.verdict, scores.probability, scores.reason, dataset.lists.lengths
    for name, verdict, probability, reason, friends in zip(*(c.tolist() for c in columns), strict=True):
        yield ResultRow(
            input=name,
            # The ids in the lists may be stand-ins, which would name strangers on VK.
            account_id=int(name) if WHOLE_NUMBER.fullmatch(name) else None,
            verdict=verdict,
            probability=None if math.isnan(probability) else probability,
            reason=reason,
            friends=friends,
            depth=model.depth,
            model=model.name,
            crawled_at=None,
        )


def _own_crawl(depth: str, labelled_only: bool) -> Dataset:
    """The accounts whose own lists are stored with all that the depth collects."""
    from friendprint.app.database import is_simulated, open_database
    from friendprint.app.scoring.stored_lists import read_lists
    from friendprint.app.settings import load_settings
    from friendprint.errors import UserError
    from friendprint.store import evidence, labels, scores

    parts = []
    with open_database(load_settings()) as database:
        source = "a crawl of simulated accounts" if is_simulated(database) else "your crawl"
        with database.read() as connection:
            known = {label.account_id: label for label in labels.every(connection)}
            by_scale = defaultdict(list)
            for account_id, *newest_ids in scores.with_own_lists(connection):
                if account_id in known or not labelled_only:
                    by_scale[IdScale.of(*newest_ids)].append(account_id)
            for scale, ids in by_scale.items():
                for some in evidence.in_parts(connection, evidence.own_lists(), ids):
                    lists, complete = read_lists(
                        connection, evidence.own_lists(), some, depth=depth, scale=scale
                    )
                    parts.append(lists.take(complete))
    if not any(map(len, parts)):
        raise UserError(
            f"Your crawl has no {'labelled ' * labelled_only}account with friends at depth {depth}. "
            f"Import labels, then run `friendprint labels crawl --depth {depth}`."
        )
    lists = FriendLists.join(parts)
    found = [known.get(account_id) for account_id in lists.account_ids.tolist()]
    return Dataset.of(
        lists,
        np.array([label and label.is_bot for label in found], dtype=np.float64),
        groups=[(label and label.group_name) or "" for label in found],
        qualities=[(label and label.quality) or "" for label in found],
        scale=max(by_scale),
        source=source,
    ).with_extras(lambda: _own_extras(lists.account_ids.tolist()))


def _own_extras(account_ids: list[int]) -> "Extras":
    from friendprint.app.database import open_database
    from friendprint.app.scoring.stored_extras import read_extras
    from friendprint.app.settings import load_settings

    with open_database(load_settings()) as database, database.read() as connection:
        return read_extras(connection, account_ids)
