"""The licences that must go with the program: of its word list, of Python, and of each library in it."""

import platform
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from building.dependencies import licence_of, licences_text
from building.desktop.libraries import bundled
from scorekeeper.words.built_in import notices

_PYTHONS_PARTS = "Python includes other software, whose licences are at https://docs.python.org/3/license.html"


def licences(program: Path) -> str:
    """Return the text of them all, for the program that has been built in this folder."""
    sections = [(notice.title, notice.text) for notice in notices()]
    sections.append((f"Python {platform.python_version()}", f"{_pythons_licence()}\n{_PYTHONS_PARTS}"))
    for package in (*bundled(), distribution("pyinstaller")):  # PyInstaller's own starter is the program's first file.
        sections.append(licence_of(package))
    sections += _system_libraries(program)
    return licences_text(sections)


def _pythons_licence() -> str:
    places = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)]
    for path in (path for place in places for path in sorted(place.glob("LICENSE*.txt"))):
        return path.read_text("utf-8")
    sys.exit(f"Python's LICENSE.txt is not in {places[0]} or {places[1]}, and must go with the program.")


def _system_libraries(program: Path) -> Iterator[tuple[str, str]]:
    """Yield the notices of the libraries that PyInstaller copied from a Debian or Ubuntu system."""
    names = [f"*/{path.name}" for path in program.glob("_internal/lib*.so*") if not path.is_symlink()]
    if not names:
        return
    if not shutil.which("dpkg-query"):
        print("Licences.txt lacks this system's libraries. Add theirs before you publish.", file=sys.stderr)
        return
    found = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True).stdout
    for package in sorted({line.partition(":")[0] for line in found.splitlines()}):
        if (notice := Path("/usr/share/doc", package, "copyright")).is_file():
            yield package, notice.read_text("utf-8", errors="replace")
