"""One thing that a check of an event has found."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """What a federation would refuse or misread, or what its director should know, and where it can be mended."""

    level: Literal["refused", "misread", "note"]
    code: str
    message: str
    _: KW_ONLY
    field: str | None = None  # Of the entrant if there is one, and otherwise of the settings.
    entrant: int | None = None
    match: int | None = None
    division: int | None = None
