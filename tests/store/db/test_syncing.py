"""Which folders count as synchronised by a cloud service."""

import pytest

from scorekeeper.store.db import syncing
from scorekeeper.store.db.syncing import synced_folder


@pytest.fixture
def own(tmp_path, monkeypatch):
    """A user's home folder."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(syncing, "users_folder", lambda: tmp_path / "data")
    return tmp_path


@pytest.mark.parametrize(
    ("path", "service"),
    [
        ("OneDrive/Desktop", "OneDrive"),
        ("OneDrive - Acme Ltd/Documents", "OneDrive"),
        ("Library/CloudStorage/OneDrive-Personal", "OneDrive"),
        ("Library/Mobile Documents/com~apple~CloudDocs", "iCloud"),
        ("iCloudDrive", "iCloud"),
        ("Dropbox (Home)", "Dropbox"),
        ("Library/CloudStorage/GoogleDrive-ann@example.org/My Drive", "Google Drive"),
        ("Nextcloud", "Nextcloud"),
    ],
)
def test_a_services_folder_is_known_by_its_name(own, path, service):
    assert synced_folder(own / path / "scorekeeper" / "instance") == (service, own / "data")


@pytest.mark.parametrize("path", ["Downloads", "Documents", "Desktop", "Not OneDrive", "Dropboxes"])
def test_an_ordinary_folder_is_not(own, path):
    assert synced_folder(own / path / "instance") is None


def test_a_macs_documents_count_once_icloud_has_them(own):
    (own / "Library/Mobile Documents/com~apple~CloudDocs/Documents").mkdir(parents=True)
    assert synced_folder(own / "Documents" / "instance").service == "iCloud"
    assert synced_folder(own / "Desktop" / "instance") is None


def test_a_link_into_a_services_folder_counts(own):
    (own / "Dropbox").mkdir()
    (own / "club").symlink_to(own / "Dropbox")
    assert synced_folder(own / "club" / "instance").service == "Dropbox"


def test_the_usual_folder_is_not_advised_if_the_service_has_that_too(own, monkeypatch):
    monkeypatch.setenv("OneDriveCommercial", str(own))
    assert synced_folder(own / "instance") == ("OneDrive", None)
