"""The signals that import PyTorch and its family, which are the `deep` extra."""
