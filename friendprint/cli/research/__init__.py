"""The commands that work on data sets."""
