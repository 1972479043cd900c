"""Reading a club's word list, in whichever form it comes. The form is told from the content."""

from collections.abc import Iterator

from scorekeeper.core.errors import FileError
from scorekeeper.core.text import decode
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.words import limits
from scorekeeper.words.readers.archives import unpack
from scorekeeper.words.readers.entries import EntrySource, SkippedEntries
from scorekeeper.words.readers.graphs import read_graph
from scorekeeper.words.readers.json_lists import read_json
from scorekeeper.words.readers.plain_text import read_dic_file, read_equals_lines, read_plain_text
from scorekeeper.words.readers.refusals import (
    refuse_other_text,
    refuse_unreadable_text,
    refuse_wrong_file,
    refuse_wrong_layout,
)
from scorekeeper.words.readers.tables import read_bare_table, read_headed_table
from scorekeeper.words.readers.text import ListText
from scorekeeper.words.readers.titles import filled_lines, title_lines
from scorekeeper.words.readers.word_filter import WordFilter


class WordListReader:
    """A list's words, streamed as (spelling, definition or None). A word may come more than once.

    Each iteration reads the file from its start, and may raise FileError at any point: keep nothing until it ends.
    """

    def __init__(self, source: EntrySource, tile_set: TileSet, *, skip_names: bool) -> None:
        self.form = source.form
        self._source = source
        self._tile_set = tile_set
        self._skip_names = skip_names
        self._filter = WordFilter(tile_set, skip_names=False)
        self._passes_done = 0

    @property
    def progress(self) -> float:
        """How much has been read, from 0 to 1."""
        passes = 2 if self._skip_names else 1
        return (self._passes_done + self._filter.log.progress) / passes

    @property
    def skipped(self) -> list[SkippedEntries]:
        """The entries that were left out, by reason, in the order met. Blank lines are not counted."""
        return list(self._filter.log.skipped.values())

    @property
    def likely_names(self) -> int:
        """How many capitalised entries a mostly lower-case list has, whether or not they were skipped."""
        return self._filter.likely_names

    def __iter__(self) -> Iterator[tuple[str, str | None]]:
        self._passes_done = 0
        if self._skip_names:
            # Only the whole list shows its usual case, since some lists put all their names first.
            for _ in self._read(skip_names=False):
                pass
            self._passes_done = 1
        yield from self._read(skip_names=self._skip_names and self.likely_names > 0)

    def _read(self, *, skip_names: bool) -> Iterator[tuple[str, str | None]]:
        self._filter = WordFilter(self._tile_set, skip_names=skip_names)
        return self._filter.words(self._source.entries(self._filter.log))


def read_list(
    data: bytes,
    file_name: str,
    tile_set: TileSet,
    *,
    member: str | None = None,
    column: int | None = None,
    skip_names: bool = False,
) -> WordListReader:
    """Open a word list, to be spelt in the tiles of `tile_set`.

    Raises FileError for a file that cannot be used. Two kinds of it are questions for the user: `member` answers
    ChooseMemberError, about the files of a zip, and `column` answers ChooseColumnError, about those of a table.
    """
    if len(data) > limits.MAX_UPLOAD:
        raise FileError(f"The file is larger than the limit of {limits.MAX_UPLOAD // 1_000_000} MB.")
    file = unpack(data, file_name, member)
    refuse_wrong_file(file.data, file.name)
    source = read_graph(file.data, tile_set)
    if source is None:
        code_page = "cp1250" if tile_set.name == "polish" else "cp1252"
        source = _read_text(ListText(decode(file.data, code_page)), file.name, column)
    if file.archive:
        source = source._replace(form=f"{source.form} in a {file.archive} file")
    return WordListReader(source, tile_set, skip_names=skip_names)


def _read_text(text: ListText, file_name: str, column: int | None) -> EntrySource:
    """Try each form of text, starting with those that declare themselves."""
    refuse_unreadable_text(text.head)
    if source := read_json(text):
        return source
    text.check_line_count()
    sample = text.sample()
    if source := read_dic_file(text, sample):
        return source
    refuse_other_text(sample)
    if source := read_headed_table(text, sample):
        return source
    titles = title_lines(sample, expect_heading=file_name.lower().endswith((".csv", ".tsv")))
    body = [line for number, line in filled_lines(sample) if number not in titles]
    if source := read_equals_lines(text, body, titles):
        return source
    refuse_wrong_layout(body)
    return read_bare_table(text, sample, titles, column) or read_plain_text(text, body, titles)
