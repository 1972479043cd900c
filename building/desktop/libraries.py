"""Which libraries go into the program. It is the same whatever else is installed where it is built."""

from importlib.metadata import Distribution, packages_distributions

from packaging.utils import canonicalize_name

from building.dependencies import APP, dependencies

# rustworkx needs NumPy only for matrices, which pairing does not use. Flask-Migrate is for `flask db`.
_NOT_NEEDED = ("numpy", "flask-migrate")
_MODULES_NOT_NEEDED = (
    # The program speaks no TLS and has no window or prompt. This leaves out OpenSSL, Tk and GNU Readline.
    *("ssl", "_ssl", "_hashlib", "tkinter", "readline", "curses", "pydoc", "unittest"),
    # ReportLab imports Pillow, and uses it only for photographs. Our sheets have none.
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk"),
)


def bundled() -> list[Distribution]:
    """Return the app's dependencies on this system, and theirs, by name."""
    return dependencies(_NOT_NEEDED)


def modules_left_out() -> list[str]:
    """Return what PyInstaller must not follow. It would take any installed package that a library can make use of."""
    wanted = {APP, *(canonicalize_name(package.name) for package in bundled())}
    installed = packages_distributions().items()
    others = [module for module, names in installed if wanted.isdisjoint(map(canonicalize_name, names))]
    return [*_MODULES_NOT_NEEDED, *filter(str.isidentifier, others)]
