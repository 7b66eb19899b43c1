"""Batches and their entries, with the audits and watches that they belong to."""
