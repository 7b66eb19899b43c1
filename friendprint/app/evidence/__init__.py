"""The evidence behind a score, as `explain`, the report and the dashboard show it."""
