"""Where `train`, `evaluate` and `score` get their accounts: a data set on disk, or the user's own crawl."""

from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np

from scorer.datasets import Dataset, load_dataset
from scorer.friend_lists import FriendLists
from scorer.id_scale import IdScale
from scorer.models import load_model
from scorer.trained import Trained

if TYPE_CHECKING:
    from scorer.extras import Extras

OWN_CRAWL = "crawl"


def open_dataset(source: str, depth: str, *, labelled_only: bool = False) -> Dataset:
    """`labelled_only` spares a large crawl from being read whole. A data set on disk always is."""
    return _own_crawl(depth, labelled_only) if source == OWN_CRAWL else load_dataset(source, depth)


def open_model(setting: str | None, depth: str) -> Trained:
    """`{depth}` in a path stands for the depth, as it does for a scan."""
    return load_model(setting and setting.replace("{depth}", depth), depth)


def _own_crawl(depth: str, labelled_only: bool) -> Dataset:
    """The accounts whose own lists are stored with all that the depth collects."""
    from ops.database import is_simulated, open_database
    from ops.errors import UserError
    from ops.scoring.stored_lists import read_lists
    from ops.settings import load_settings
    from store import evidence, labels, scores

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
    from ops.database import open_database
    from ops.scoring.stored_extras import read_extras
    from ops.settings import load_settings

    with open_database(load_settings()) as database, database.read() as connection:
        return read_extras(connection, account_ids)
