"""`scorekeeper backup`."""

from pathlib import Path

import click

from scorekeeper.cli.common import data_option, one_line_errors, say
from scorekeeper.store.backups.making import save_backup
from scorekeeper.store.db.folder import choose_folder
from scorekeeper.store.opening import attached, existing_data


@click.command()
@click.argument("out")
@data_option
def backup(out: str, data: str | None) -> None:
    """Write all the data to the file OUT, or to a dated file in the folder OUT. The server may be running."""
    with one_line_errors(), attached(choose_folder(data)), existing_data():
        say(f"Backed up to {save_backup(Path(out))}. It holds the links' keys, so keep it safe.")
