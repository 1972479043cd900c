"""`scorekeeper backup`, `restore` and `verify`. The last two import late, so that a backup loads no engine."""

import os
import sys
from datetime import datetime
from pathlib import Path
from typing import IO

import click

from scorekeeper.cli.common import data_option, one_line_errors
from scorekeeper.core.errors import FileError, cause_of
from scorekeeper.core.phrases import counted
from scorekeeper.laptop.ports import LOOPBACK, USUAL_PORT
from scorekeeper.store.backups.making import save_backup
from scorekeeper.store.opening import existing_data, unchecked_data


@click.command()
@click.argument("out")
@data_option
def backup(out: str, data: str | None) -> None:
    """Write all the data to the file OUT, or to a dated file in the folder OUT. The server may be running."""
    with one_line_errors(), existing_data(data):
        path = save_backup(Path(out))
    click.echo(f"Backed up to {path}. It holds the links' keys, so keep it safe.")


@click.command()
@click.argument("file", metavar="IN")
@data_option
def restore(file: str, data: str | None) -> None:
    """Replace all the data with the backup IN. Stop the server first. The present data is set aside."""
    from scorekeeper.store.access.links import path_with_key
    from scorekeeper.store.backups import copies, restoring

    with one_line_errors(file), _open_backup(Path(file)) as stream, unchecked_data(data):
        restored = restoring.restore_stopped(stream)
        needs_folder = copies.needs_folder()
    click.echo(f"Restored the backup of {datetime.fromisoformat(restored.made_at).astimezone():%Y-%m-%d %H:%M}.")
    if restored.old_data:
        click.echo(f"The data that it replaced is in {restored.old_data}.")
    for sentence in restored.about_links:
        click.echo(sentence)
    if restored.new_key:
        click.echo("The director's link has changed, and the one from before no longer works. On the usual port it is:")
        click.echo(f"\n    {_usual_origin()}{path_with_key(restored.new_key)}\n")
    if needs_folder:
        click.echo("Automatic copies are off. Start Scorekeeper, and its first page asks for their folder.")


def _usual_origin() -> str:
    return os.environ.get("SCOREKEEPER_PUBLIC_URL", "").strip().rstrip("/") or f"http://{LOOPBACK}:{USUAL_PORT}"


def _open_backup(path: Path) -> IO[bytes]:
    try:
        if path.exists() and not path.is_file():
            raise FileError("This is not a file. Name the backup itself.")
        return path.open("rb")
    except OSError as error:
        raise FileError(f"The file cannot be opened: {cause_of(error)}.") from None


@click.command()
@data_option
def verify(data: str | None) -> None:
    """Check the database, and replay every game. Exit 0 only when all is well. The server may be running."""
    from scorekeeper.store.backups import verifying

    with one_line_errors(), existing_data(data, upgrade=True):
        verification = verifying.verify()
    if verification.problems:
        click.echo("\n".join(problem.text for problem in verification.problems), err=True)
        sys.exit(1)
    click.echo(f"All is well: the database is sound, with {counted(verification.games, 'game')} replayed.")
