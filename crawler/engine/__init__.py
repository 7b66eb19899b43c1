"""A running crawler: its lease, its loop over the work, and its way of making calls."""
