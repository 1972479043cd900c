"""Telling which kind of result files were given, and reading them as one event."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from scorekeeper.core.archives import is_zip, unzip, zip_names
from scorekeeper.core.errors import FileError, MalformedError
from scorekeeper.formats.text_files import MAX_BYTES, numbered_lines, refusals_about
from scorekeeper.formats.tou.reading import is_tou, read_tou
from scorekeeper.formats.tsh.reading import read_tsh_files
from scorekeeper.tournament.fields import MAX_DIVISIONS
from scorekeeper.tournament.importing import ImportedEvent

CONFIG_FILE = "config.tsh"

NamedFile = tuple[str, bytes]


def read_event_files(files: Sequence[NamedFile], lone_name: str | None = None) -> ImportedEvent:
    """Return the event in a TOU file, in tsh's files or in a zip of either. A refusal names the file at fault.

    `lone_name` is for a division that nothing names but its file.
    """
    if len(files) == 1 and is_zip(files[0][1]):
        with refusals_about(files[0][0]):
            files = _unzipped(files[0][1])
    if not 0 < len(files) <= MAX_DIVISIONS + 1:
        raise MalformedError(f"Choose one TOU file, or from 1 to {MAX_DIVISIONS} tsh files.", field="files")
    texts = []
    for name, data in files:
        with refusals_about(name):
            if is_zip(data):
                raise FileError("A zip holds a whole event. Choose it alone.")
            if not is_tou(name, data):
                texts.append((name, numbered_lines(data)))
            elif len(files) == 1:
                return read_tou(data)
            else:
                raise FileError("A TOU file holds a whole event. Choose it alone.")
    return read_tsh_files(texts, lone_name)


def _unzipped(data: bytes) -> list[NamedFile]:
    """Return the result files in a zip's uppermost folder that has any: tsh keeps old copies in folders below."""
    paths = {name: PurePosixPath(name.lower()) for name in zip_names(data)}
    results = {name: path for name, path in paths.items() if path.suffix in (".t", ".tsh", ".tou")}
    results = {name: path for name, path in results.items() if not path.name.startswith("._")}  # A Mac adds these.
    if not results:
        raise FileError("This zip holds no TOU or tsh file.")
    depth = min(len(path.parts) for path in results.values())
    results = {name: path for name, path in results.items() if len(path.parts) == depth}
    if any(path.name == CONFIG_FILE for path in results.values()):  # Any archive or TOU file was made from these.
        results = {name: path for name, path in results.items() if path.name == CONFIG_FILE or path.suffix == ".t"}
    contents = unzip(data, sorted(results), MAX_BYTES)
    return [
        ("".join(filter(str.isprintable, PurePosixPath(name).name))[-100:], each) for name, each in contents.items()
    ]
