"""Scores and labels, and the ways to look through them."""
