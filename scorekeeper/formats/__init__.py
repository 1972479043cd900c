"""Files that are exchanged with people and other programs: bytes to values and back, with no I/O."""
