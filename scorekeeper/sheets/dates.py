"""Dates and times in words. One that cannot be read is printed as it was written."""

from datetime import UTC, date, datetime, tzinfo


def day(iso: str) -> str:
    """`4 March 2025`."""
    try:
        read = date.fromisoformat(iso)
    except ValueError:
        return iso
    return f"{read.day} {read:%B} {read.year}"


def moment(time: datetime) -> str:
    """`4 March 2025, 19:05 CET`, without the zone if the time has none."""
    return f"{day(time.date().isoformat())}, {time:%H:%M %Z}".strip()


def stamped(iso: str, zone: tzinfo | None) -> str:
    """A stamp's time, which is in UTC, as it was in `zone`."""
    try:
        time = datetime.fromisoformat(iso)
        return moment(time.replace(tzinfo=time.tzinfo or UTC).astimezone(zone or UTC))
    except (ValueError, OverflowError):
        return iso
