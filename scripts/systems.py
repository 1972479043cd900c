"""The Pythons and systems that Scorekeeper installs on. `make wheels` checks this list, and docs/systems.md gives it.

It is read before anything is installed, and by a Python that may be too old.
"""

from fnmatch import fnmatch
from typing import NamedTuple


class System(NamedTuple):
    """A system, by its name in the manual, a pattern for `sysconfig.get_platform()`, and uv's name for it."""

    name: str
    platform: str
    target: str


PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PROGRAMS_PYTHON = "3.13"  # The one that the published desktop programs are built with.
SYSTEMS = (
    System("Windows, x64", "win-amd64", "x86_64-pc-windows-msvc"),
    System("macOS 13 or later, Apple silicon", "macosx-*", "aarch64-apple-darwin"),
    System("macOS 13 or later, Intel", "macosx-*", "x86_64-apple-darwin"),
    System("Linux with glibc 2.28 or later, x64", "linux-x86_64", "x86_64-manylinux_2_28"),
    System("Linux with glibc 2.28 or later, arm64", "linux-aarch64", "aarch64-manylinux_2_28"),
)
# These lack a wheel for some of the systems, and install from source without a compiler.
NEED_NO_WHEEL = ("font-roboto", "rcssmin", "rjsmin")


def obstacle(python: str, platform: str) -> str:
    """Return why this Python, such as "3.12" on "win-amd64", is not on the list and what to do, or "" if it is."""
    if platform.startswith("win") and platform != "win-amd64":
        kind = "for ARM" if platform == "win-arm64" else "32-bit"
        return f'This Python is {kind}. Install the "Windows installer (64-bit)" from python.org: it runs on ARM too.'
    if not any(fnmatch(platform, system.platform) for system in SYSTEMS):
        return f"Its libraries are not built for this system, {platform}. docs/systems.md lists those that work."
    if python not in PYTHONS:
        return f"Its libraries are built for Python {PYTHONS[0]} to {PYTHONS[-1]}, and this is {python}."
    return ""
