"""`scorekeeper verify`."""

import sys

import click

from scorekeeper.cli.common import data_option, one_line_errors, say
from scorekeeper.core.phrases import counted
from scorekeeper.store.backups import verifying
from scorekeeper.store.db.folder import choose_folder
from scorekeeper.store.opening import attached, existing_data, upgrade_if_older


@click.command()
@data_option
def verify(data: str | None) -> None:
    """Check the database, and replay every game. Exit 0 only when all is well. The server may be running."""
    with one_line_errors(), attached(choose_folder(data)), existing_data():
        upgrade_if_older()
        report = verifying.verify()
    for problem in report.problems:
        say(problem.text, err=True)
    if report.problems:
        sys.exit(1)
    say(f"All is well: the database is sound, with {counted(report.games, 'game')} replayed.")
