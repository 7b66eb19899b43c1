"""The one way to train any detector."""

from friendprint.scorer.datasets import Dataset
from friendprint.scorer.stack.choices import check_recipe, is_stack
from friendprint.scorer.stack.recipe import Recipe
from friendprint.scorer.stack.training import prepared, teach
from friendprint.scorer.trained import Trained
from friendprint.scorer.training import train_model


def train_detector(dataset: Dataset, recipe: Recipe) -> Trained:
    check_recipe(recipe)
    if is_stack(recipe):
        return teach(*prepared(dataset, recipe)).stack
    return train_model(dataset, recipe.depth, recipe.detector, seed=recipe.seed, classes=recipe.classes)
