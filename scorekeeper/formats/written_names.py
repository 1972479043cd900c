"""What the writers of TOU and tsh files share: a name or a label as a reader of the file will see it."""

from collections.abc import Callable, Iterable

from scorekeeper.core.errors import FileError
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.names import clean_name, name_key
from scorekeeper.core.text import INVISIBLE_MARKS
from scorekeeper.formats.text_files import checked_name

_AS_READ = str.maketrans("−", "-", INVISIBLE_MARKS)


def written_name(name: str, what: str = "name", make_safe: Callable[[str], str] = str) -> str:
    """Return a name that reads back as it is written, or raise FileError. `make_safe` escapes it for one format.

    A reader drops invisible marks, so they go first, and a name of nothing else becomes `_`.
    """
    seen = clean_name(name.translate(_AS_READ)) or "_"
    while len(make_safe(seen)) > MAX_NAME:
        seen = seen[:-1].rstrip()
    return checked_name(make_safe(seen), None, what)


def check_written_apart(names: Iterable[str], what: str, make_safe: Callable[[str], str] = str) -> None:
    """Refuse two teams or two divisions that a file would give one name."""
    first_written_as: dict[str, str] = {}
    for name in names:
        other = first_written_as.setdefault(name_key(written_name(name, what, make_safe)), name)
        if other != name:
            raise FileError(f"The {what}s {other!r} and {name!r} would be one in the file. Rename one of them.")
