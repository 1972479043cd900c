"""`scorekeeper restore`."""

from datetime import datetime
from pathlib import Path
from typing import IO

import click

from scorekeeper.cli.common import data_option, one_line_errors, say
from scorekeeper.core.errors import FileError, cause_of
from scorekeeper.store.backups.restoring import restore_stopped
from scorekeeper.store.db.folder import choose_folder
from scorekeeper.store.opening import attached


@click.command()
@click.argument("file", metavar="IN")
@data_option
def restore(file: str, data: str | None) -> None:
    """Replace all the data with the backup IN. Stop the server first. The present data is set aside."""
    with one_line_errors(file), _open(Path(file)) as stream, attached(choose_folder(data)):
        restored = restore_stopped(stream)
    say(f"Restored the backup of {datetime.fromisoformat(restored.made_at).astimezone():%Y-%m-%d %H:%M}.")
    if restored.old_data:
        say(f"The data that it replaced is in {restored.old_data}.")


def _open(path: Path) -> IO[bytes]:
    try:
        if path.exists() and not path.is_file():
            raise FileError("This is not a file. Name the backup itself.")
        return path.open("rb")
    except OSError as error:
        raise FileError(f"The file cannot be opened: {cause_of(error)}.") from None
