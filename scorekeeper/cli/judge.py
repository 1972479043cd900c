"""`scorekeeper judge`: a verdict from a file of words, a stored list or a built-in one."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from scorekeeper.cli.common import TILES, data_option, one_line_errors, read_file
from scorekeeper.core.errors import FileError, MalformedError
from scorekeeper.core.names import name_key
from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.game.equipment.tiles import TileSet, word_normalizer
from scorekeeper.store.db.folder import choose_folder, has_database
from scorekeeper.words.built_in import BUILT_IN, EDITIONS
from scorekeeper.words.limits import MAX_UPLOAD
from scorekeeper.words.readers.reading import read_list
from scorekeeper.words.readers.tables import ChooseColumnError

_EDITIONS = {name_key(edition.name): edition for edition in EDITIONS}

column_option = click.option("--column", metavar="N", type=int, help="Which column of a table holds the words, from 1.")


def ask_for_column(columns: Iterable[tuple[int, str]]) -> str:
    """Return what a refusal adds when the column of words is in doubt, given each column's number and first cells."""
    return " Give --column one of: " + ", ".join(f"{number} ({cells})" for number, cells in columns)


@click.command()
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@click.option("--list", "list_name", metavar="NAME_OR_FILE", help="A stored list or a file. Without it, the default.")
@click.option("--tiles", metavar="SET", type=TILES, help="The tile set that words are folded to, such as spanish.")
@column_option
@data_option
def judge(words: Sequence[str], list_name: str | None, tiles: str | None, column: int | None, data: str | None) -> None:
    """Give one verdict for all the words. Exit 0 if acceptable, 1 if not, and 2 if they could not be judged."""
    tile_set = TILE_SETS[tiles or "english"]
    with one_line_errors(list_name, status=2):
        if not all(word.strip() for word in words):
            raise MalformedError("One of the words is empty.")
        if list_name and Path(list_name).exists():
            judged_by = Path(list_name).name
            acceptable = _all_in(_file_words(list_name, tile_set, column), words, tile_set)
        elif column is not None:
            raise MalformedError("--column is for a file of words. Name one with --list.")
        elif has_database(choose_folder(data)):
            judged_by, acceptable = _by_stored_list(words, list_name, tiles, data)
        elif (edition := _EDITIONS.get(name_key(list_name or BUILT_IN))) and tile_set.name.startswith("english"):
            judged_by = edition.name
            acceptable = _all_in(edition.words(), words, tile_set)
        else:
            raise _no_list(list_name, tile_set)
    click.echo(f"{'Acceptable' if acceptable else 'Not acceptable'}, by {judged_by}.")
    sys.exit(0 if acceptable else 1)


def _file_words(file: str, tile_set: TileSet, column: int | None) -> Iterable[str]:
    try:
        return (spelling for spelling, _ in read_list(read_file(file, MAX_UPLOAD), file, tile_set, column=column))
    except ChooseColumnError as error:
        raise FileError(error.cause + ask_for_column(error.columns.items())) from error


def _all_in(listed: Iterable[str], words: Iterable[str], tile_set: TileSet) -> bool:
    wanted = {word_normalizer(tile_set)(word.strip()) for word in words}
    return wanted == {spelling for spelling in listed if spelling in wanted}


def _by_stored_list(words: Sequence[str], name: str | None, tiles: str | None, data: str | None) -> tuple[str, bool]:
    """Return the name of the list and its verdict. Only this way of judging pays for importing the store."""
    from scorekeeper.store.full_disk import readable_data
    from scorekeeper.store.words import judging, lists

    with readable_data(data):
        named = [each for each in lists.current_lists() if not name or name_key(each.name) == name_key(name)]
        chosen = next((each for each in named if not tiles or each.suits(TILE_SETS[tiles])), None)
        if chosen is None:
            raise _no_list(None if named else name, TILE_SETS[tiles or "english"])
        return chosen.name, judging.judge(words, chosen).acceptable


def _no_list(name: str | None, tile_set: TileSet) -> MalformedError:
    if name and name_key(name) not in _EDITIONS:
        return MalformedError(f"There is no file or word list called '{name}'.")
    return MalformedError(f"That needs a word list for {tile_set.title} tiles. Name one with --list.")
