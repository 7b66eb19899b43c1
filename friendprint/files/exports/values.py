"""Conversions that several formats share."""

from datetime import UTC, datetime


def in_utc(moment: datetime) -> datetime:
    """A time with no zone is already UTC."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def iso_time(moment: datetime) -> str:
    return in_utc(moment).isoformat()[:19] + "Z"  # much faster than strftime
