"""Taking over an event from another program's files."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from scorekeeper.core.errors import FileError, MalformedError
from scorekeeper.formats.tou.reading import is_tou, read_tou
from scorekeeper.formats.tsh.reading import read_tsh
from scorekeeper.store.access.links import Link
from scorekeeper.store.tournament.changes import add_event
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.fields import MAX_DIVISIONS
from scorekeeper.wording.tournament import guidance, log


def import_event(files: Sequence[tuple[str, bytes]], by: Link, request_id: str | None = None) -> tuple[str, bool]:
    """Store one TOU file, or a tsh file for each division, as a new event. If any is refused, nothing is stored."""
    if not 0 < len(files) <= MAX_DIVISIONS:
        raise MalformedError(f"Choose one TOU file, or from 1 to {MAX_DIVISIONS} tsh files.", field="files")
    event: Event | None = None
    notes: list[str] = []
    for name, data in files:
        try:
            if not is_tou(name, data):
                stem = PurePosixPath(name).stem
                imported = read_tsh(data, stem.upper() if len(stem) == 1 else stem, event)
            elif len(files) == 1:
                imported = read_tou(data)
                notes += guidance.tou_absence_notes(imported.event)
            else:
                raise FileError("A TOU file holds a whole event. Choose it alone.")
        except FileError as error:
            raise MalformedError(error.about(name), field="files") from None
        event = imported.event
        notes += [f"{name}: {each}" if len(files) > 1 else each for each in imported.warnings]
    assert event is not None
    return add_event(event, log.imported_sentence(name for name, _ in files), by, notes=notes, request_id=request_id)
