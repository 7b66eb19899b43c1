"""The long-running processes: crawlers, scoring workers and the nightly run."""
