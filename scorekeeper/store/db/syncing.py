"""Noticing a data folder that a cloud service synchronises. A database is three files, which it copies one by one."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from scorekeeper.store.db.folder import users_folder

# The names that each service gives to the top of its folder. Most add an account: "OneDrive - Acme", "Dropbox (Home)".
_TOP_FOLDERS = {
    "OneDrive": r"OneDrive( ?-.+)?",
    "iCloud": r"iCloud ?Drive|Mobile Documents",
    "Dropbox": r"Dropbox( \(.+\)|-.+)?",
    "Google Drive": r"Google ?Drive(-.+)?|My Drive",
    "Nextcloud": r"Nextcloud(-.+)?",
}
# Windows says in these where OneDrive's folders are, whatever their names.
_ONEDRIVE_VARIABLES = ("OneDrive", "OneDriveConsumer", "OneDriveCommercial")
# A Mac's Desktop and Documents stay where they are when iCloud takes them over, and get a link in this folder.
_ICLOUD_DRIVE = "Library/Mobile Documents/com~apple~CloudDocs"


class SyncedFolder(NamedTuple):
    """The service that has a folder. `safe_folder` is the usual data folder, unless a service has that too."""

    service: str
    safe_folder: Path | None


def synced_folder(folder: Path) -> SyncedFolder | None:
    """Return what synchronises this folder, or None if nothing is known to."""
    if service := _service_of(folder):
        return SyncedFolder(service, None if _service_of(users_folder()) else users_folder())
    return None


def _service_of(folder: Path) -> str | None:
    folder = folder.resolve()
    for service, pattern in _TOP_FOLDERS.items():
        if any(re.fullmatch(pattern, name, re.IGNORECASE) for name in folder.parts):
            return service
    if any(folder.is_relative_to(Path(top).resolve()) for top in map(os.environ.get, _ONEDRIVE_VARIABLES) if top):
        return "OneDrive"
    home = Path(os.path.expanduser("~")).resolve()  # noqa: PTH111  (Path.home can raise)
    for name in ("Desktop", "Documents"):
        if folder.is_relative_to(home / name) and os.path.lexists(home / _ICLOUD_DRIVE / name):
            return "iCloud"
    return None
