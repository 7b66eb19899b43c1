"""The HTML report, one file that opens offline, and what it shares with the dashboard."""
