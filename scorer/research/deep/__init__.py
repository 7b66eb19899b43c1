"""All that imports PyTorch and its family, which are the `deep` extra."""
