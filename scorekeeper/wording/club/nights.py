"""A club night in words."""


def tablet_name(label: str | None, address: str) -> str:
    return f"{label or 'A tablet'} at {address}"
