"""What several commands share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorekeeper.core.errors import FileError, MalformedError, NotFoundError, RuleError, StorageError
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.store.db.folder import check_writable, choose_folder

if TYPE_CHECKING:
    from flask import Flask

data_option = click.option("--data", metavar="DIR", help="The data folder. SCOREKEEPER_DATA does the same.")
TILES = click.Choice(list(TILE_SETS), case_sensitive=False)


def say(text: str, *, err: bool = False) -> None:
    """Print names in any alphabet, with a question mark for what the terminal's encoding lacks."""
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    click.echo(text.encode(encoding, errors="replace").decode(encoding), err=err)


def read_file(path: str | Path, limit: int) -> bytes:
    """A file's bytes. Whatever stands in the way is a `FileError`."""
    file, too_large = Path(path), FileError(f"The file is larger than {limit // 1_000_000} MB, which is the limit.")
    try:
        if file.is_dir():
            raise FileError("This is a folder. Name a file in it.")
        if file.stat().st_size > limit:
            raise too_large
        with file.open("rb") as stream:
            data = stream.read(limit + 1)  # A pipe has no size to check.
    except OSError as error:
        raise FileError(f"The file cannot be opened: {error.strerror or error}.") from None
    if len(data) > limit:
        raise too_large
    return data


@contextmanager
def one_line_errors(file: str | None = None, *, status: int = 1) -> Iterator[None]:
    """End the command with one line that names the cause, and `file` if that is what was refused."""
    try:
        yield
    except (FileError, MalformedError, RuleError, NotFoundError, StorageError) as error:
        say(error.about(click.format_filename(file)) if isinstance(error, FileError) and file else str(error), err=True)
        sys.exit(status)


@contextmanager
def opened(data: str | None) -> Iterator["Flask"]:
    """An app without pages on a data folder, ready for the store's functions."""
    from scorekeeper.store import opening
    from scorekeeper.store.db import locks

    folder = choose_folder(data)
    with opening.attached(folder) as app:
        check_writable(folder)
        with locks.in_use(folder):
            opening.bring_up_to_date()
            yield app
