"""Where `train`, `evaluate` and `score` get their accounts: a data set on disk, or the user's own crawl."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from friendprint.app.results.headline import AudienceResult, Headline, together
from friendprint.files.result_row import ResultRow
from friendprint.scorer.audience import Members, State, evidence_of
from friendprint.scorer.audience.judgement import audience_model_for, judge_labelled, on_their_own, results_of
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.friend_lists import FriendLists
from friendprint.scorer.id_scale import IdScale
from friendprint.scorer.models.list_model import load_model
from friendprint.scorer.models.references import References
from friendprint.scorer.models.trained import UNSCORED, Scores, Trained, novelty_warning
from friendprint.scorer.reasons import encode, in_words, sentence
from friendprint.scorer.shares import share_figures

if TYPE_CHECKING:
    from friendprint.scorer.extras import Extras

OWN_CRAWL = "crawl"
REAL_CRAWL, SIMULATED_CRAWL = "your crawl", "a crawl of simulated accounts"  # as a model's card names them
WHOLE_NUMBER = re.compile(r"[0-9]{1,18}")


def open_dataset(source: str, depth: str, *, labelled_only: bool = False) -> Dataset:
    """Load a data set, or the user's own crawl. With `labelled_only`, a large crawl is not read whole."""
    from friendprint.files.datasets import load_dataset  # it needs Polars

    return _own_crawl(depth, labelled_only) if source == OWN_CRAWL else load_dataset(source, depth)


def open_model(setting: str | None, depth: str) -> Trained:
    """Load a model. `{depth}` in its path stands for the depth, as it does for a scan."""
    return load_model(setting and setting.replace("{depth}", depth), depth)


def score_accounts(
    accounts: Dataset, model: Trained, *, references: References | None = None, base_rate: float | None = None
) -> tuple[list[ResultRow], Headline]:
    """Score the accounts of a data set, and judge them as one audience."""
    model.check_data(accounts)
    scores = model.score_dataset(accounts, references=references, base_rate=base_rate)
    audience_model, rate = audience_model_for(model), base_rate or model.base_rate
    scores = on_their_own(scores, audience_model, rate)
    rows, unusual = list(_rows(accounts, scores, model)), int(scores.unusual.sum())

    by_the_model, lengths = ~np.isnan(scores.probability), accounts.lists.lengths
    # An account shows no friends only in a data set that has lists at all.
    places = np.flatnonzero(by_the_model | ((lengths == 0) & lengths.any()))
    lists, ids = accounts.lists.take(places), np.array([rows[at].account_id or 0 for at in places], np.int64)
    members = Members.of(
        lists.account_ids,
        np.where(ids == lists.account_ids, accounts.scale.ages(ids), np.nan),  # a stand-in id tells no age
        np.where(by_the_model[places], State.OPEN, State.NO_FRIENDS),
        list_evidence=evidence_of(scores.probability[places], rate),
        friends=lists.lengths,
        friend_ids=lists.friend_ids,
    )
    judgement = judge_labelled(members, scores.without_labels[places], rate, audience_model)
    reasons = np.where(by_the_model, scores.coded_reason, encode(sentence("by_profile", cause="no_friends")))
    for at, result in zip(places, results_of(judgement, reasons[places].tolist()), strict=True):
        assert result  # a data set has no deleted accounts
        rows[at] = rows[at]._replace(
            verdict=result.verdict,
            probability=result.probability,
            probability_alone=result.probability_alone,
            reason=in_words(result.reason),
            model=model.name if by_the_model[at] else audience_model.name,
        )
    figures = {"size": len(rows), "accounts": len(rows), "only_young": judgement.only_young}
    whole = AudienceResult.read(figures | share_figures(judgement.share))
    return rows, Headline(
        accounts=len(rows),
        scored=len(places),
        unscored=len(rows) - len(places),
        verdicts=dict(Counter(row.verdict for row in rows)),
        audiences=[whole],
        **together([whole]),
        warnings=list(filter(None, [novelty_warning(unusual, int(by_the_model.sum()))])),
    )


def _rows(dataset: Dataset, scores: Scores, model: Trained) -> Iterator[ResultRow]:
    """Yield the rows as they are before judging. Only those that stay unscored keep their reason."""
    columns = dataset.names, np.isnan(scores.probability), scores.coded_reason, dataset.lists.lengths
    for name, unscored, reason, friends in zip(*(c.tolist() for c in columns), strict=True):
        # The ids in the lists may be stand-ins, which would name strangers on VK.
        account_id = int(name) if WHOLE_NUMBER.fullmatch(name) else None
        why = in_words(reason) if unscored else ""
        yield ResultRow(name, account_id, UNSCORED, None, why, friends, model.depth, model.name, None)


def _own_crawl(depth: str, labelled_only: bool) -> Dataset:
    """The accounts whose own lists are stored with all that the depth collects."""
    from friendprint.app.config.database import is_simulated, open_database
    from friendprint.app.scoring.stored_inputs import read_lists
    from friendprint.errors import UserError
    from friendprint.store.accounts import friend_data
    from friendprint.store.scores import labels, scores

    parts = []
    with open_database() as database:
        source = SIMULATED_CRAWL if is_simulated(database) else REAL_CRAWL
        with database.read() as connection:
            known = {label.account_id: label for label in labels.every(connection)}
            by_scale = defaultdict(list)
            for account_id, *newest_ids in scores.with_own_lists(connection):
                if account_id in known or not labelled_only:
                    by_scale[IdScale.of(*newest_ids)].append(account_id)
            for scale, ids in by_scale.items():
                for some in friend_data.in_parts(connection, friend_data.own_lists(), ids):
                    lists, complete = read_lists(
                        connection, friend_data.own_lists(), some, depth=depth, scale=scale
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


def _own_extras(account_ids: list[int]) -> Extras:
    from friendprint.app.config.database import open_database
    from friendprint.app.scoring.stored_inputs import read_extras

    with open_database() as database, database.read() as connection:
        return read_extras(connection, account_ids)
