"""Reading one of tsh's `.t` files by itself."""

from scorekeeper.formats.text_files import numbered_lines
from scorekeeper.formats.tsh.division import with_tsh_division
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.importing import UNNAMED
from scorekeeper.tournament.settings import Settings


def read_tsh(data, division="A", into=None):
    """Return a new event with the file as its division, or the event `into` with it added."""
    return with_tsh_division(into or Event(Settings(UNNAMED)), division, numbered_lines(data))
