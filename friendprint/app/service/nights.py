"""When the nightly run is due. No I/O: the time is an argument."""

from datetime import UTC, datetime, time, timedelta


def last_due(now: float, at: time) -> datetime:
    """The latest start time that has passed. Its date names the night, so missed nights make one run."""
    today = datetime.combine(datetime.fromtimestamp(now, UTC).date(), at, UTC)
    return today if today.timestamp() <= now else today - timedelta(days=1)


def next_due(now: float, at: time) -> datetime:
    return last_due(now, at) + timedelta(days=1)
