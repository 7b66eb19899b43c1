"""Checks the bot share on audiences mixed from held-out accounts in known proportions."""

from collections.abc import Sequence

import numpy as np

from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.trained import Trained

AUDIENCE = 300
SHARES = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9)
AUDIENCES = 30  # of each share, over all folds


def mixture_figures(folds: Sequence[tuple[Trained, Bools, Floats]]) -> dict[str, float]:
    """An audience is drawn, with replacement, from one fold and judged by that fold's model."""
    random, rows = np.random.default_rng(0), []
    for draw in range(AUDIENCES):
        model, is_bot, probability = folds[draw % len(folds)]
        for share in SHARES:
            bots = round(share * AUDIENCE)
            drawn = (
                random.choice(probability[is_bot], bots),
                random.choice(probability[~is_bot], AUDIENCE - bots),
            )
            if estimate := model.bot_share(np.concatenate(drawn)):
                rows.append((share, *estimate))
    true, found, low, high, familiar_low, familiar_high = np.array(rows).T
    return {
        "mean_error": float(np.abs(found - true).mean()),
        "coverage": float(((low <= true) & (true <= high)).mean()),
        "mean_width": float((high - low).mean()),
        "familiar_coverage": float(((familiar_low <= true) & (true <= familiar_high)).mean()),
        "familiar_mean_width": float((familiar_high - familiar_low).mean()),
    }
