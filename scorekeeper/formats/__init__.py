"""Games as files: bytes to values and back, with no I/O."""
