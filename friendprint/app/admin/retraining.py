"""Says whether a model that was trained on the user's labels is better than the one in use."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from friendprint.app.admin.datasets import REAL_CRAWL, SIMULATED_CRAWL
from friendprint.app.config.database import open_database
from friendprint.app.config.settings import Settings
from friendprint.app.scoring.models import model_for, model_source
from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Floats
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.models.trained import Trained
from friendprint.scorer.training.cards import Learned, auc_gain_interval, roc_auc
from friendprint.scorer.training.train import FEWEST_OF_A_CLASS
from friendprint.store.scores import labels
from friendprint.words import _


@dataclass(frozen=True)
class Contest:
    """Two models on the same labels, which neither has seen. Neither has references, which would hold them."""

    rival: str  # the name of the model in use, or of the shipped one where `stands_in`
    stands_in: str  # why the model in use cannot be measured, or ""
    bots: int
    humans: int
    new_auc: float
    rival_auc: float
    low: float  # the interval of the gain
    high: float


def contest(new: Learned[Trained], accounts: Dataset, settings: Settings) -> Contest:
    """Compare the new model with the one in use, on the accounts that it was trained on."""
    place_of = {account_id: at for at, account_id in enumerate(accounts.lists.account_ids.tolist())}
    accounts, depth = accounts.take([place_of[each] for each in new.account_ids.tolist()]), new.model.depth
    try:
        rival, scores = _unseen_scores(model_source(settings.model, depth), depth, accounts, settings)
        stands_in = ""
    except ScorerError as problem:
        rival, stands_in = model_for(None, depth), str(problem)
        scores = rival.score_dataset(accounts).probability
    fair = ~np.isnan(scores)
    is_bot, ours, theirs = accounts.is_bot[fair], new.held_out[fair], scores[fair]
    return Contest(
        rival.name,
        stands_in,
        int(is_bot.sum()),
        int((~is_bot).sum()),
        roc_auc(is_bot, ours),
        roc_auc(is_bot, theirs),
        *auc_gain_interval(is_bot, ours, theirs),
    )


def is_in_use(file: Path, depth: str, settings: Settings) -> bool:
    source = model_source(settings.model, depth)
    return source is not None and file.exists() and Path(source).resolve() == file.resolve()


def _unseen_scores(
    source: str | None, depth: str, accounts: Dataset, settings: Settings
) -> tuple[Trained, Floats]:
    """Score the accounts, with NaN for those that the model cannot score or may have been trained on."""
    model = model_for(source, depth)
    model.check_data(accounts)
    scores = model.score_dataset(accounts).probability
    if source and model.card.training["source"] in (REAL_CRAWL, SIMULATED_CRAWL):
        with open_database(settings) as database, database.read() as connection:
            newer = labels.given_after(connection, Path(source).stat().st_mtime)
        scores = np.where(np.isin(accounts.lists.account_ids, newer), scores, np.nan)
    is_bot = accounts.is_bot[~np.isnan(scores)]
    if min(is_bot.sum(), (~is_bot).sum()) < FEWEST_OF_A_CLASS:
        raise ScorerError(
            _(
                "That takes {fewest} bots and as many humans that {model} can score and has not learned from, "
                "such as those labelled after its file was written.",
                model=source or model.name,
                fewest=FEWEST_OF_A_CLASS,
            )
        )
    return model, scores
