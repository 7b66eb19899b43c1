"""Stored tokens, and the state of every token."""
