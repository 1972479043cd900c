"""What several commands share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from scorekeeper.cli.advice import with_advice
from scorekeeper.core.errors import FileError, ScorekeeperError, cause_of, check_file_size
from scorekeeper.game.equipment.catalogue import TILE_SETS

data_option = click.option("--data", metavar="DIR", help="The data folder. SCOREKEEPER_DATA does the same.")
TILES = click.Choice(list(TILE_SETS), case_sensitive=False)


def read_file(path: str | Path, limit: int) -> bytes:
    """Return a file's bytes, or raise `FileError` if it cannot be read or has more than `limit` of them."""
    file = Path(path)
    try:
        if file.is_dir():
            raise FileError("This is a folder. Name a file in it.")
        check_file_size(file.stat().st_size, limit)
        with file.open("rb") as stream:
            data = stream.read(limit + 1)  # A pipe has no size to check.
    except OSError as error:
        raise FileError(f"The file cannot be opened: {cause_of(error)}.") from None
    check_file_size(len(data), limit)
    return data


@contextmanager
def one_line_errors(file: str | None = None, *, status: int = 1) -> Iterator[None]:
    """On a refusal, end the command with its message, any advice and `status`. A `FileError` is about `file`."""
    try:
        yield
    except ScorekeeperError as error:
        message = error.about(click.format_filename(file)) if file and isinstance(error, FileError) else error.message
        context = click.get_current_context()
        click.echo(with_advice(error, message, context.command.name or "", context.params.get("data")), err=True)
        sys.exit(status)
