"""Taking over an event from another program's files."""

from collections.abc import Sequence

from scorekeeper.formats.event_files import NamedFile, read_event_files
from scorekeeper.store.access.links import Link
from scorekeeper.store.tournament.changes import add_event
from scorekeeper.wording.tournament import log
from scorekeeper.wording.tournament.missed_rounds import tou_absence_notes

MAX_NOTES = 2_000  # Things to check in the files. A damaged file can have one for every game.


def import_event(files: Sequence[NamedFile], by: Link, request_id: str | None = None) -> tuple[str, bool]:
    """Store a TOU file, or tsh's files, as a new event. If any is refused, nothing is stored."""
    imported = read_event_files(files)
    notes = [*(tou_absence_notes(imported.event) if imported.from_tou else ()), *imported.warnings]
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [f"And {len(notes) - MAX_NOTES:,} more. The files may be damaged."]
    first_log_line = log.imported_sentence(name for name, _ in files)
    return add_event(imported.event, first_log_line, by, notes=notes, request_id=request_id)
