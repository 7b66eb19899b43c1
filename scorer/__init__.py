"""Arrays in, scores out. Needs no database and no VK access."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from friendprint.errors import ScorerError
    from friendprint.files.datasets import load_dataset
    from friendprint.scorer.datasets import Dataset
    from friendprint.scorer.detectors import Recipe
    from friendprint.scorer.friend_lists import FriendLists
    from friendprint.scorer.models.list_model import Model, load_model
    from friendprint.scorer.models.references import References
    from friendprint.scorer.models.trained import Scores, Trained
    from friendprint.scorer.training.recipes import train_detector
    from friendprint.scorer.training.train import train_model
    from friendprint.scorer.training.transformer import FriendFeatures

__all__ = [
    "Dataset",
    "FriendFeatures",
    "FriendLists",
    "Model",
    "Recipe",
    "References",
    "ScorerError",
    "Scores",
    "Trained",
    "load_dataset",
    "load_model",
    "train_detector",
    "train_model",
]

_MODULES = {
    "Dataset": ".datasets",
    "FriendFeatures": ".training.transformer",
    "FriendLists": ".friend_lists",
    "Model": ".models.list_model",
    "Recipe": ".detectors",
    "References": ".models.references",
    "ScorerError": "..errors",
    "Scores": ".models.trained",
    "Trained": ".models.trained",
    "load_dataset": "..files.datasets",
    "load_model": ".models.list_model",
    "train_detector": ".training.recipes",
    "train_model": ".training.train",
}


def __getattr__(name: str) -> Any:
    """Import a name when it is first used, so that importing the package costs nothing."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
