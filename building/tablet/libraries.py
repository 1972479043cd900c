"""The libraries that the tablet's Python needs, at the versions that are installed here."""

import shutil
import subprocess
import sys
from fnmatch import fnmatch
from importlib.metadata import Distribution
from pathlib import Path

from packaging.utils import canonicalize_name

from building.dependencies import dependencies

# What the pinned Pyodide is, in the terms of pip and of a requirement's markers.
_PYTHON = "3.14"
_PLATFORM = "pyemscripten_2026_0_wasm32"
_MARKERS = {"python_version": _PYTHON, "python_full_version": _PYTHON, "sys_platform": "emscripten"}

# These have no Python to fall back on, so their WebAssembly wheels are fetched. The others can do without.
_COMPILED = ("pydantic-core", "rustworkx")
# The first three are a server's. The others are for parts of rustworkx, ReportLab and SQLAlchemy that we never call.
_NOT_NEEDED = ("waitress", "ifaddr", "flask-migrate", "numpy", "pillow", "greenlet")
_LEFT_OUT = (
    *("../*", "*.dist-info/*", "*__pycache__/*", "*.so", "*.pyd", "*.pyi", "*.pyx", "*.pxd", "*.c", "*/py.typed"),
    *("alembic/templates/*", "alembic/testing/*", "sqlalchemy/testing/*", "pydantic/v1/*", "werkzeug/debug/*"),
    *("reportlab/fonts/*", "reportlab/graphics/*"),
)
_FONTS = ("Roboto-Regular.ttf", "Roboto-Bold.ttf", "Roboto-Italic.ttf")


def needed() -> list[Distribution]:
    """Return the app's dependencies, and theirs, by name."""
    return dependencies(_NOT_NEEDED, _MARKERS)


def copy_libraries(target: Path) -> None:
    compiled = [each for each in needed() if canonicalize_name(each.name) in _COMPILED]
    _fetch_wheels([f"{each.name}=={each.version}" for each in compiled], target)
    for package in needed():
        if canonicalize_name(package.name) not in _COMPILED:
            for file in package.files or []:
                if _is_wanted(file.as_posix()):
                    (target / file).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file.locate(), target / file)
    # ReportLab imports Pillow, which has no WebAssembly wheel, and uses it only for photographs. Our sheets have none.
    (target / "PIL").mkdir()
    for name in ("__init__.py", "Image.py"):
        (target / "PIL" / name).touch()


def _is_wanted(path: str) -> bool:
    if path.startswith("font_roboto/files/"):
        return path.endswith(_FONTS)
    return not any(fnmatch(path, pattern) for pattern in _LEFT_OUT)


def _fetch_wheels(requirements: list[str], target: Path) -> None:
    options = ["--no-deps", "--no-compile", "--only-binary=:all:", f"--python-version={_PYTHON}"]
    options += [f"--platform={_PLATFORM}", f"--target={target}", "--disable-pip-version-check", "--quiet"]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, *requirements], check=True)
    for folder in target.glob("*.dist-info"):
        shutil.rmtree(folder)
