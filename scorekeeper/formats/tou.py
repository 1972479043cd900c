"""TOU result files, as AUPAIR writes them for WESPA ratings."""

from scorekeeper.formats.tou_reading import is_tou, looks_like_tou, read_tou
from scorekeeper.formats.tou_writing import write_tou

__all__ = ["is_tou", "looks_like_tou", "read_tou", "write_tou"]
