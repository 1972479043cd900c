"""`python -m building.desktop FOLDER` writes the program's folder there, and an archive of it to publish."""

import platform
import shutil
import sys
import tempfile
from pathlib import Path

from building.desktop.freezing import NAME, freeze
from building.desktop.licences import licences

_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
_PROCESSORS = {"amd64": "x64", "x86_64": "x64", "aarch64": "arm64"}


def build(output: Path) -> Path:
    """Replace the program's folder in `output`, and return the path of its archive."""
    folder = output / NAME
    if folder.exists():
        shutil.rmtree(folder)
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        freeze(folder, Path(scratch))
    (folder / "Licences.txt").write_text(licences(folder), "utf-8")
    return _archive(folder)


def _archive(folder: Path) -> Path:
    """Pack the folder under a name with no version, so that a link to the latest release's file stays good."""
    processor = platform.machine().lower()
    stem = folder.parent / f"{NAME}-{_SYSTEM}-{_PROCESSORS.get(processor, processor)}"
    # Unlike a zip file, a tar file keeps links and the executable bit, whatever unpacks it.
    kind = "zip" if _SYSTEM == "windows" else "gztar"
    return Path(shutil.make_archive(str(stem), kind, folder.parent, folder.name))


if __name__ == "__main__":
    archive = build(Path(sys.argv[1]).absolute())
    print(f"Built {archive.parent / NAME}, and {archive.name} ({archive.stat().st_size / 1e6:.0f} MB) beside it.")
