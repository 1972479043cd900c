"""Reading the result files that a command is given."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from scorekeeper.cli.common import read_file
from scorekeeper.core.archives import is_zip
from scorekeeper.formats.event_files import NamedFile, read_event_files
from scorekeeper.formats.text_files import MAX_BYTES, numbered_lines, refusals_about
from scorekeeper.formats.tsh.reading import files_needed
from scorekeeper.tournament.importing import ImportedEvent

UNNAMED_DIVISION = "-"  # A `.t` file on its own does not name its division.


def read_event_paths(paths: Sequence[str]) -> ImportedEvent:
    """Return the event in these files. A `config.tsh` on its own brings the files that it names from its folder."""
    files = list(map(_named_file, paths))
    if len(files) == 1 and not is_zip(files[0][1]):
        with refusals_about(files[0][0]):
            needed = {name.casefold() for name in files_needed(numbered_lines(files[0][1]))}
        with suppress(OSError):  # What is still missing is then refused by name.
            beside = sorted(Path(paths[0]).parent.iterdir()) if needed else []
            files += [_named_file(str(path)) for path in beside if path.name.casefold() in needed]
    return read_event_files(files, UNNAMED_DIVISION if len(files) == 1 else None)


def _named_file(path: str) -> NamedFile:
    name = click.format_filename(path)
    with refusals_about(name):
        return name, read_file(path, MAX_BYTES)
