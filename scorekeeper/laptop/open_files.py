"""How many connections this process can hold. Each is an open file, and macOS allows only 256 of those unless asked."""

import sys
from contextlib import suppress

_MOST_CONNECTIONS = 1000  # Every tablet and viewer holds one or more.
_MOST_ON_WINDOWS = 500  # Python's `select` takes 512 sockets there.
_FILES_WANTED = 4096


def connection_limit() -> int:
    """Ask the system for enough open files, and return how many connections fit in what it grants."""
    if sys.platform == "win32":
        return _MOST_ON_WINDOWS
    import resource

    def capped(limit: int) -> int:
        return _FILES_WANTED if limit == resource.RLIM_INFINITY else min(limit, _FILES_WANTED)

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if capped(soft) < capped(hard):
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (capped(hard), hard))
    granted = capped(resource.getrlimit(resource.RLIMIT_NOFILE)[0])
    # A quarter is kept for the database, templates, uploads and the files that are being sent.
    return min(_MOST_CONNECTIONS, granted * 3 // 4)
