"""Writing an event's results in the form that a federation asks for."""

import io
import zipfile
from typing import NamedTuple

from scorekeeper.formats.event_files import CONFIG_FILE
from scorekeeper.formats.federations.names import filed_names
from scorekeeper.formats.tou.writing import write_tou
from scorekeeper.formats.tsh.archive import tsh_files
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.rating_lists import Federation, RatingList


class ResultsFile(NamedTuple):
    data: bytes
    suffix: str


def write_results(event: Event, federation: Federation, listed: RatingList | None = None) -> ResultsFile:
    """Return NASPA's archive, WESPA's TOU file or a zip of the ABSP's files. Raises FileError if it cannot be done."""
    names = filed_names(event, federation, listed)
    if federation == "wespa":
        return ResultsFile(write_tou(event, names, line_end="\r\n"), ".tou")
    if federation == "absp":
        files = tsh_files(event, "absp", names)
        return ResultsFile(_zipped({CONFIG_FILE: files.config, **files.divisions}), ".zip")
    system = ("nsa2008" if federation == "naspa" else "naspa-csw") + (" lct" if event.settings.club_rated else "")
    return ResultsFile(tsh_files(event, system, names).archive.encode(), ".tsh")


def _zipped(files: dict[str, str]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()
