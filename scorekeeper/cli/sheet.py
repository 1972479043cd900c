"""`scorekeeper sheet`: score sheets from games' files."""

from datetime import datetime
from pathlib import Path

import click

from scorekeeper.cli import common, recount
from scorekeeper.core.errors import FileError
from scorekeeper.game.secrecy import words_ruled_on
from scorekeeper.sheets.game.score_sheet import PrintableGame, score_sheets
from scorekeeper.sheets.layout.pen import PAPERS
from scorekeeper.words.built_in import words_by_checksum


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="OUT.pdf", required=True, help="Where to write the PDF.")
@click.option("--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4", show_default=True)
@click.option("--tiles", metavar="SET", type=common.TILES, help="The tile set of GCG files, such as french.")
def sheet(files: tuple[str, ...], output: str, paper: str, tiles: str | None) -> None:
    """Print the score sheets of GCG or game files into one PDF."""
    games = []
    for file in files:
        with common.one_line_errors(file):
            record = recount.open_game(file, tiles).record
            if Path(output).exists() and Path(output).samefile(file):
                raise FileError("The PDF would overwrite this file. Give -o another name.")
            # A file only names its word list, so phonies can be marked only if that is a built-in one.
            listed = words_by_checksum(record.word_list_checksum)
            phonies = frozenset(words_ruled_on(record.game)).difference(listed) if listed else frozenset()
            games.append(PrintableGame(record, phonies))
    pdf = score_sheets(games, printed=datetime.now().astimezone(), paper=paper)
    with common.one_line_errors(output):
        try:
            Path(output).write_bytes(pdf)
        except OSError as error:
            raise FileError(f"The PDF cannot be written: {error.strerror}.") from None
    click.echo(f"Wrote {click.format_filename(output)}.")
