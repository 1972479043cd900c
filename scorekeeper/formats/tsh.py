"""The `.t` files of tsh, each of which holds one division."""

from scorekeeper.formats.tsh_reading import read_tsh
from scorekeeper.formats.tsh_writing import write_tsh

__all__ = ["read_tsh", "write_tsh"]
