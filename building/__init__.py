"""Building what people start without a terminal: the tablet edition, and the double-click program."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
