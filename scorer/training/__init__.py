"""Fits models with scikit-learn. Scoring never imports this package."""

from friendprint.scorer.training.train import train_model

__all__ = ["train_model"]
