"""Reading a club's word list, in whichever form it comes. The form is told from the content."""

from collections import deque
from collections.abc import Iterator

from scorekeeper.core.errors import FileError
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.words import limits
from scorekeeper.words.readers.archives import unpack
from scorekeeper.words.readers.entries import COMMENT, HEADER, TITLE, Skipped, Source
from scorekeeper.words.readers.graphs import read_graph
from scorekeeper.words.readers.json_lists import read_json
from scorekeeper.words.readers.plain_text import read_lines
from scorekeeper.words.readers.tables import read_bare_table, read_headed_table
from scorekeeper.words.readers.text import Text
from scorekeeper.words.readers.titles import bare, is_comment, title_lines
from scorekeeper.words.readers.word_filter import Sieve
from scorekeeper.words.readers.wrong_files import refuse_mistake
from scorekeeper.words.readers.wrong_layouts import WORD_FIRST, refuse_other_layouts, refuse_other_text


class WordListReader:
    """A list's words, streamed as (spelling, definition or None). A word may come more than once.

    Each iteration reads the file from its start, and may raise FileError at any point: keep nothing until it ends.
    """

    def __init__(self, source: Source, tile_set: TileSet, *, skip_names: bool) -> None:
        self.form = source.form
        self._source, self._tile_set, self._skip_names = source, tile_set, skip_names
        self._sieve = Sieve(tile_set, skip_names=False)
        self._passes_done = 0

    @property
    def progress(self) -> float:
        """How much has been read, from 0 to 1."""
        return (self._passes_done + self._sieve.tally.progress) / (2 if self._skip_names else 1)

    @property
    def skipped(self) -> list[Skipped]:
        """What was left out, by reason, in the order met. Blank lines are not counted."""
        return list(self._sieve.tally.skipped.values())

    @property
    def likely_names(self) -> int:
        """How many capitalised entries a mostly lower-case list has, whether or not they were skipped."""
        return self._sieve.likely_names

    def __iter__(self) -> Iterator[tuple[str, str | None]]:
        if self._skip_names:  # Only the whole list shows its usual case: some put all their names first.
            deque(self._pass(0, skip_names=False), maxlen=0)
            yield from self._pass(1, skip_names=self.likely_names > 0)
        else:
            yield from self._pass(0, skip_names=False)

    def _pass(self, passes_done: int, *, skip_names: bool) -> Iterator[tuple[str, str | None]]:
        sieve = self._sieve = Sieve(self._tile_set, skip_names=skip_names)
        self._passes_done = passes_done
        yield from sieve.sift(self._source.entries(sieve.tally))
        if not sieve.words:
            raise _no_words(self.skipped)


def read_list(
    data: bytes, file_name: str, tile_set: TileSet, *, member: str | None = None, skip_names: bool = False
) -> WordListReader:
    """Open a word list, to be folded to `tile_set`. `member` chooses among the files of a zip.

    Raises FileError for a file that cannot be used, and ChooseMemberError for a zip that needs `member`.
    """
    if len(data) > limits.MAX_UPLOAD:
        raise FileError(f"The file is larger than the limit of {limits.MAX_UPLOAD // 10**6} MB.")
    data, name, wrapping = unpack(data, file_name, member)
    refuse_mistake(data, name)
    source = read_graph(data, tile_set) or _read_text(Text(data, tile_set), name)
    if wrapping:
        source = source._replace(form=f"{source.form} in a {wrapping} file")
    return WordListReader(source, tile_set, skip_names=skip_names)


def _read_text(text: Text, name: str) -> Source:
    if source := read_json(text):
        return source
    sample = text.sample()
    refuse_other_text(sample)
    if source := read_headed_table(text, sample):
        return source
    titles = title_lines(sample, headed=name.lower().endswith((".csv", ".tsv")))
    body = [
        line for number, line in enumerate(sample, 1) if number not in titles and bare(line) and not is_comment(line)
    ]
    refuse_other_layouts(body)
    return read_bare_table(text, sample, titles) or read_lines(text, body, titles)


def _no_words(skipped: list[Skipped]) -> FileError:
    skipped = [each for each in skipped if each.reason not in (TITLE, HEADER, COMMENT)]
    if not skipped:
        return FileError("The file holds no words.")
    commonest = max(skipped, key=lambda each: each.count)
    line, text = commonest.examples[0]
    reason = commonest.reason[0].lower() + commonest.reason[1:]
    return FileError(
        f"The file holds no words: every entry was skipped, such as “{text}” ({reason}). {WORD_FIRST}", line
    )
