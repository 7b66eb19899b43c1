"""Reads users' files, and writes exports."""
