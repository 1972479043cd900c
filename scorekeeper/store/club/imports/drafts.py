"""Files of results that are being looked over. Each is kept in the data folder with a note of how it stands.

They are files and not rows, so that reporting progress takes no turn to write, and no backup holds one.
"""

import json
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Literal

from scorekeeper.core.codec import from_stored_json, to_json
from scorekeeper.core.errors import NotFoundError
from scorekeeper.store.club.imports.draft_files import GONE, age_of, discard_drafts, draft_path
from scorekeeper.store.club.imports.last_read import forget_reading
from scorekeeper.store.club.imports.planning import ImportChoices
from scorekeeper.store.club.imports.preview import ImportPreview
from scorekeeper.store.club.imports.saving import ImportCounts
from scorekeeper.store.db.database import new_id
from scorekeeper.store.db.note_files import read_note, write_note

DraftState = Literal["reading", "ready", "saving", "rating", "done", "failed"]

_KEPT_UNSAVED = timedelta(days=1)
_LONGEST_SILENCE = timedelta(minutes=2)  # Work that has been silent this long died with its process.
_STOPPED = "The import stopped before it was done, perhaps because the server did. Choose the file again."


@dataclass
class ImportDraft:
    id: str
    file_name: str
    state: DraftState = "reading"
    progress: float = 0
    choices: ImportChoices = field(default_factory=ImportChoices)
    preview: ImportPreview | None = None
    counts: ImportCounts | None = None
    message: str = ""  # Why it failed, or why it was not saved.

    @property
    def is_working(self) -> bool:
        return self.state in ("reading", "saving", "rating")


def begin_draft(file_name: str, data: bytes) -> ImportDraft:
    discard_drafts(_KEPT_UNSAVED)
    draft = ImportDraft(new_id(), file_name)
    try:
        _write_note(draft)
        draft_path(draft.id, ".upload").write_bytes(data)
    except OSError:
        discard_draft(draft.id)
        raise
    return draft


def get_draft(draft_id: str) -> ImportDraft:
    path = draft_path(draft_id, ".json")
    if not (note := read_note(path)):
        raise NotFoundError(GONE)
    draft = from_stored_json(ImportDraft, json.loads(note), "draft")
    if draft.is_working and age_of(path) > _LONGEST_SILENCE:
        draft.state, draft.message = ("done", "") if draft.counts else ("failed", _STOPPED)
        update_draft(draft)
    return draft


def read_upload(draft: ImportDraft) -> bytes:
    try:
        return draft_path(draft.id, ".upload").read_bytes()
    except FileNotFoundError:
        raise NotFoundError(GONE) from None


def update_draft(draft: ImportDraft) -> None:
    """Note how a draft stands, unless it was discarded. Its file is dropped once it is of no more use."""
    if draft.state in ("rating", "done", "failed"):
        draft_path(draft.id, ".upload").unlink(missing_ok=True)
    if not draft_path(draft.id, ".json").exists():
        raise NotFoundError(GONE)
    _write_note(draft)


def _write_note(draft: ImportDraft) -> None:
    write_note(draft_path(draft.id, ".json"), json.dumps(to_json(draft)))


def discard_draft(draft_id: str) -> None:
    forget_reading()
    for suffix in (".upload", ".json"):
        draft_path(draft_id, suffix).unlink(missing_ok=True)
