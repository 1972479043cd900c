"""Running PyInstaller."""

import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

from building import ROOT
from building.dependencies import APP
from building.desktop.libraries import modules_left_out

NAME = "Scorekeeper"

# Each folder of the source that is read as files, and where it goes. The places are those that a wheel has.
_DATA = {
    "templates": "scorekeeper/web/templates",
    "static": "scorekeeper/web/static",
    "scorekeeper/words/data": "scorekeeper/words/data",
    "scorekeeper/photo/data": "scorekeeper/photo/data",
    "scorekeeper/store/migrations/env.py": "scorekeeper/store/migrations",
    "scorekeeper/store/migrations/versions/*.py": "scorekeeper/store/migrations/versions",
}
# The folders of libraries that no longer load once `strip` has rewritten them, so PyInstaller's --strip will not do.
_BROKEN_BY_STRIP = ("cv2", "numpy", "opencv")


def freeze(folder: Path, scratch: Path) -> None:
    """Make `folder`, with the program in it. On macOS the program is an application bundle."""
    options = [f"--name={NAME}", "--onedir", "--windowed", "--noupx", "--log-level=WARN", f"--paths={ROOT}"]
    options += [f"--distpath={scratch / 'dist'}", f"--workpath={scratch / 'work'}", f"--specpath={scratch}"]
    options += [f"--add-data={ROOT / source}:{place}" for source, place in _DATA.items()]
    options += [_metadata_option(scratch), "--collect-data=font_roboto", "--collect-submodules=reportlab.pdfbase"]
    options += ["--collect-submodules=ijson.backends"]
    options += [f"--exclude-module={module}" for module in modules_left_out()]
    if sys.platform != "linux":  # A Linux program has no place for an icon.
        options += [f"--icon={ROOT / 'static/icons/icon-512.png'}", f"--osx-bundle-identifier=org.{APP}.desktop"]
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, Path(__file__).with_name("start.py")]):
        sys.exit("PyInstaller failed. The lines above say why.")
    if sys.platform == "darwin":
        folder.mkdir()
        shutil.move(scratch / "dist" / f"{NAME}.app", folder)
    else:
        shutil.move(scratch / "dist" / NAME, folder)
    _remove_dead_weight(folder / "_internal")


def _remove_dead_weight(libraries: Path) -> None:
    """Remove OpenCV's video plug-in on Windows, and debugging symbols on Linux."""
    for plugin in libraries.glob("cv2/opencv_videoio_ffmpeg*.dll"):
        plugin.unlink()
    if sys.platform == "linux":
        found = [path for path in libraries.rglob("*.so*") if not path.is_symlink()]
        safe = [path for path in found if not path.relative_to(libraries).parts[0].startswith(_BROKEN_BY_STRIP)]
        subprocess.run(["strip", *safe], check=True)


def _metadata_option(scratch: Path) -> str:
    """Return the option that bundles what `--version` reads. The installed metadata names the builder's folders."""
    app = distribution(APP)
    (scratch / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {APP}\nVersion: {app.version}\n", "utf-8")
    return f"--add-data={scratch / 'METADATA'}:{APP.replace('-', '_')}-{app.version}.dist-info"
