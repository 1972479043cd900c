"""Noting when each device was last heard from, in few enough writes that a full hall's polls hold up no turn."""

import time
from contextlib import suppress

from scorekeeper.core.errors import DatabaseError
from scorekeeper.store.access import links
from scorekeeper.store.access.links import Contact
from scorekeeper.store.db.database import now

NOTE_SECONDS = 60  # A device's contact is noted at most this often.
WRITE_SECONDS = 5  # Contacts after a device's first are written together, at most this often.


class ContactBook:
    """One server process's notes. Several threads may call `note` at once."""

    def __init__(self) -> None:
        self._noted_at: dict[tuple[str, str], float] = {}  # By a link's id and a device.
        self._unwritten: dict[tuple[str, str], Contact] = {}
        self._write_after = 0.0

    def note(self, link_id: str, device: str, address: str) -> None:
        moment = time.monotonic()
        noted_at = self._noted_at.get((link_id, device))
        if noted_at is None or moment - noted_at >= NOTE_SECONDS:
            self._noted_at[link_id, device] = moment
            self._unwritten[link_id, device] = Contact(link_id, device, address, now())
        if self._unwritten and (noted_at is None or moment >= self._write_after):
            self._write_after = moment + WRITE_SECONDS
            self._write()

    def _write(self) -> None:
        taken = [self._unwritten.pop(key, None) for key in list(self._unwritten)]  # Another thread may take some.
        with suppress(DatabaseError):  # A full disk must not stop a page from being read.
            links.store_contacts([each for each in taken if each])
