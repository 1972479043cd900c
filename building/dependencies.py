"""The libraries that the app needs, as they are installed here, and their licences."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

APP = "tabletop-scorekeeper"


def dependencies(
    leaving_out: Collection[str], system: Mapping[str, str] | None = None, *, extra: str = ""
) -> list[Distribution]:
    """Return the dependencies of the app and of one `extra`, and theirs, by name.

    `system` has the markers of a target other than this one.
    """

    def requirements_of(package: Distribution, extra: str = "") -> Iterator[str]:
        for requirement in map(Requirement, package.requires or []):
            if requirement.marker is None or requirement.marker.evaluate({"extra": extra, **(system or {})}):
                yield canonicalize_name(requirement.name)

    found: dict[str, Distribution] = {}
    waiting = list(requirements_of(distribution(APP), extra))
    while waiting:
        name = waiting.pop()
        if name not in found and name not in leaving_out:
            found[name] = distribution(name)
            waiting += requirements_of(found[name])
    return [found[name] for name in sorted(found)]


def licence_of(package: Distribution) -> tuple[str, str]:
    """Return a package's name and version, and the licence files that it installed. A few only name their licence."""
    files = [file for file in package.files or [] if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))]
    texts = [Path(file.locate()).read_text("utf-8", errors="replace") for file in files if file.suffix != ".py"]
    named = [*package.metadata.get_all("License-Expression", []), *package.metadata.get_all("License", [])]
    if not (texts or named):
        sys.exit(f"{package.name} has no licence to go with it.")
    return f"{package.name} {package.version}", "\n\n".join(dict.fromkeys(texts or named))


def licences_text(licences: Iterable[tuple[str, str]]) -> str:
    """Join licences, each with its title, into the text of one file."""
    return "\n\n".join(f"===== {title} =====\n\n{text.strip()}" for title, text in licences) + "\n"
