"""Opening a club's word list: unpacking it, and telling its form from its content."""

import re

from scorekeeper.core import archives
from scorekeeper.core.errors import FileError, check_file_size
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.words import limits
from scorekeeper.words.readers import entries, graphs, json_lists, plain_text, refusals, tables, word_filter
from scorekeeper.words.readers.text import ListText

_NOT_A_LIST = re.compile(r"""(?ix)
    /$                                                                # a folder
    | (^|/)(__MACOSX/|\.[^./])                                        # hidden
    | (^|/)(thumbs\.db|desktop\.ini)$                                 # left by Windows
    | (?<![a-z])(read[ _-]?me|licen[cs]es?|copying)(?![a-z])[^/]*$    # about the list
""")


class ChooseMemberError(FileError):
    """A zip in which the list must be chosen from among `members`."""

    def __init__(self, cause: str, members: list[str]) -> None:
        super().__init__(cause)
        self.members = members


def read_list(
    data: bytes,
    file_name: str,
    tile_set: TileSet,
    *,
    member: str | None = None,
    column: int | None = None,
    skip_names: bool = False,
) -> word_filter.FilteredWords:
    """Open a word list, to be spelt in the tiles of `tile_set`.

    Raises FileError for a file that cannot be used. Two kinds of it are questions for the user: `member` answers
    ChooseMemberError, about the files of a zip, and `column` answers ChooseColumnError, about those of a table.
    """
    check_file_size(len(data), limits.MAX_UPLOAD)
    packing = ""
    if archives.is_gzip(data):
        packing = " in a gzip file"
        file_name = re.sub(r"(?i)\.gz(ip)?$", "", file_name)
        data = archives.gunzip(data, limits.MAX_UNPACKED)
    elif archives.is_zip(data):
        packing = " in a zip file"
        file_name = _choose_member(archives.zip_names(data), member)
        data = archives.unzip(data, [file_name], limits.MAX_UNPACKED)[file_name]
    refusals.refuse_wrong_file(data, file_name)
    source = graphs.read_graph(data, tile_set) or _read_text(data, file_name, tile_set, column)
    if column not in (None, source.column):
        raise FileError(f"The words are not in column {column}. Read the file without choosing a column.")
    return word_filter.FilteredWords(source._replace(form=source.form + packing), tile_set, skip_names=skip_names)


def _choose_member(names: list[str], member: str | None) -> str:
    for part, cause in refusals.DOCUMENT_PARTS.items():
        if part in names:
            raise FileError(cause)
    names = [name for name in names if not _NOT_A_LIST.search(name)]
    if not names:
        raise FileError("The zip holds no word list. Folders, hidden files, readmes and licences are ignored.")
    if member is None and len(names) > 1:
        raise ChooseMemberError("The zip holds several files. Choose the one that is the word list.", names)
    if member is not None and member not in names:
        raise ChooseMemberError(f"The zip holds no list named {member}. Choose one of its files.", names)
    return names[0] if member is None else member


def _read_text(data: bytes, file_name: str, tile_set: TileSet, column: int | None) -> entries.EntrySource:
    """Try each form of text, starting with those that declare themselves."""
    code_page = "cp1250" if tile_set.name == "polish" else "cp1252"
    text = ListText(data, code_page, expect_heading=file_name.lower().endswith((".csv", ".tsv")))
    if source := json_lists.read_json(text) or plain_text.read_dic_file(text):
        return source
    refusals.refuse_other_text(text.sample)
    if source := tables.read_headed_table(text) or plain_text.read_equals_lines(text):
        return source
    refusals.refuse_wrong_layout(text.body)
    return tables.read_bare_table(text, column) or plain_text.read_plain_text(text)
