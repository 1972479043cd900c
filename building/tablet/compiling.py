"""The part of the build that only the tablet's own Python can do. It runs in Pyodide, on the staged folders."""

import py_compile
import shutil
import sys
from pathlib import Path

KEPT_AS_SOURCE = Path("/code/app/scorekeeper/store/migrations")  # Alembic looks for migrations by their source files.


def compile_in_place(folder: Path) -> None:
    """Replace each module with its bytecode. Libraries lose their docstrings, for a smaller download."""
    for path in sorted(folder.rglob("*.py")):
        if not path.is_relative_to(KEPT_AS_SOURCE):
            optimize = 0 if path.is_relative_to("/code/app/scorekeeper") else 2
            unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile(str(path), f"{path}c", doraise=True, optimize=optimize, invalidation_mode=unchecked)
            path.unlink()


def prepare_the_app() -> None:
    sys.path.insert(0, "/code/app")
    from scorekeeper.tablet import preparing
    from scorekeeper.tablet.device import Device

    Path("/code/app/compiled-templates").mkdir()
    device = Device("/data", "/code/app/compiled-templates")
    preparing.compile_templates(device)
    shutil.copyfile(preparing.make_first_database(device), "/site/python/first.sqlite3")


compile_in_place(Path("/code"))
prepare_the_app()
