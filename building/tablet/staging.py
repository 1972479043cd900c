"""Laying out the tablet edition's files in a folder, as the device will see them.

In that folder, `site` has the files that the browser asks for by address. Python sees `code` as /code.
"""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from building import ROOT
from building.dependencies import licence_of, licences_text
from building.tablet.libraries import copy_libraries, needed
from scorekeeper.words.built_in import notices

_PYODIDE = ROOT / "node_modules" / "pyodide"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_NOT_SHIPPED = shutil.ignore_patterns("__pycache__", "*.d.ts", "tsconfig.json")
# What the pages import of `scorekeeper.photo`. The rest is the reader, which needs OpenCV.
_PHOTO_MODULES = ("__init__.py", "seen.py", "sighting.py")
_RUNTIME_LICENCES = {
    "Pyodide": (
        "Unchanged, under the Mozilla Public License 2.0: https://www.mozilla.org/MPL/2.0/\n"
        "Its source, and the licences of what it is built from, are at https://github.com/pyodide/pyodide"
    ),
    "Python": (
        "Copyright (c) 2001 Python Software Foundation; All Rights Reserved.\n"
        "Its standard library is compiled to bytecode here, and otherwise unchanged.\n"
        "The Python Software Foundation License Version 2 is at https://docs.python.org/3/license.html"
    ),
}


def stage(folder: Path) -> None:
    npm = shutil.which("npm") or sys.exit("Building the tablet edition needs npm. Install Node.js.")
    subprocess.run([npm, "install", "--no-package-lock", "--no-audit", "--no-fund", "--silent"], cwd=ROOT, check=True)
    _stage_browser_files(folder / "site")
    _stage_python_files(folder / "code" / "app")
    with zipfile.ZipFile(_PYODIDE / "python_stdlib.zip") as standard_library:
        standard_library.extractall(folder / "code" / "stdlib")
    subprocess.run(["node", Path(__file__).with_name("run-in-pyodide.js"), folder], check=True)


def _stage_browser_files(site: Path) -> None:
    shutil.copytree(ROOT / "tablet", site, ignore=_NOT_SHIPPED)
    shutil.copytree(ROOT / "static", site / "app" / "static", ignore=_NOT_SHIPPED)
    licences = [*notices(), *_RUNTIME_LICENCES.items(), *map(licence_of, needed())]
    (site / "licences.txt").write_text(licences_text(licences), "utf-8")
    (site / "python").mkdir()
    for name in _PYODIDE_FILES:
        shutil.copyfile(_PYODIDE / name, site / "python" / name)
    # Pyodide would read the whole of this at every start, so the standard library is a bundle like the others.
    zipfile.ZipFile(site / "python" / "python_stdlib.zip", "w").close()
    # The lock file lists packages that Pyodide could fetch from another host. Ours lists none.
    lock = json.loads((_PYODIDE / "pyodide-lock.json").read_text("utf-8")) | {"packages": {}}
    (site / "python" / "pyodide-lock.json").write_text(json.dumps(lock), "utf-8")


def _stage_python_files(app: Path) -> None:
    copy_libraries(app)
    copy_package(app / "scorekeeper")
    shutil.copytree(ROOT / "templates", app / "scorekeeper" / "web" / "templates")  # Where the wheel has them too.


def copy_package(target: Path) -> None:
    """Copy our own package, without the reader of photographs, which cannot run on a tablet alone."""
    shutil.copytree(ROOT / "scorekeeper", target, ignore=_NOT_SHIPPED)
    shutil.rmtree(target / "photo")
    (target / "photo").mkdir()
    for name in _PHOTO_MODULES:
        shutil.copyfile(ROOT / "scorekeeper" / "photo" / name, target / "photo" / name)
