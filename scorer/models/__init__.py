"""The saved models that score friend lists."""
