"""Windows' ways with files, on any system."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest


@contextmanager
def held_open(path, refusals=float("inf")):
    """As if another program had the file open: it cannot be moved or replaced, so many times."""
    replace = Path.replace

    def refusing(source, target):
        nonlocal refusals
        if path in (source, target) and refusals > 0:
            refusals -= 1
            error = PermissionError(13, "Access is denied", os.fspath(path))
            error.winerror = 5
            raise error
        return replace(source, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", refusing)
        yield


@contextmanager
def unwritable(folder):
    """As if the folder took no new file, though Windows calls it writable. Trying a hundred names fails the test."""
    open_file, tries = os.open, []

    def refusing(path, flags, *more, **options):
        if folder in (Path(path), Path(path).parent) and flags & (os.O_WRONLY | os.O_RDWR):
            tries.append(path)
            assert len(tries) < 100, "It goes on trying."
            raise PermissionError(13, "Permission denied", os.fspath(path))
        return open_file(path, flags, *more, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "open", refusing)
        patch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
        yield
