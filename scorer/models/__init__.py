"""Trained models: how they score, explain and are saved."""
