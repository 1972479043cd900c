"""Which libraries go into the program. It is the same whatever else is installed where it is built."""

from importlib.metadata import Distribution, packages_distributions

from packaging.utils import canonicalize_name

from building.dependencies import APP, dependencies

_NOT_NEEDED = ("flask-migrate",)  # It is for `flask db`.
_MODULES_NOT_NEEDED = (
    # The program speaks no TLS and has no window or prompt. This leaves out OpenSSL, Tk and GNU Readline.
    *("ssl", "_ssl", "_hashlib", "tkinter", "readline", "curses", "pydoc", "unittest"),
    # Pillow only opens and saves photographs, in JPEG, PNG or WebP.
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk"),
    # NumPy loads these only for those who build or test extensions of it.
    *("numpy.f2py", "numpy.testing", "numpy.distutils"),
)


def bundled() -> list[Distribution]:
    """Return the dependencies of the app and its camera on this system, and theirs, by name."""
    return dependencies(_NOT_NEEDED, extra="photo")


def modules_left_out() -> list[str]:
    """Return what PyInstaller must not follow. It would take any installed package that a library can make use of."""
    wanted = {APP, *(canonicalize_name(package.name) for package in bundled())}
    installed = packages_distributions().items()
    others = [module for module, names in installed if wanted.isdisjoint(map(canonicalize_name, names))]
    return [*_MODULES_NOT_NEEDED, *filter(str.isidentifier, others)]
