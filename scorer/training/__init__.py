"""Fits models with scikit-learn. Scoring never imports this package."""
