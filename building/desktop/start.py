"""The first code that the built program runs.

macOS starts no second process for an application that is running: it sends an event, which only a program with a window
hears. It also bounces an icon in the Dock until a window appears. So there the application ends at once, and leaves the
work to a copy of itself that macOS does not count as the application. Every double-click is then a fresh start.
"""

import os
import subprocess
import sys

_IS_THE_COPY = "SCOREKEEPER_DETACHED"


def is_opened_by_the_finder() -> bool:
    """Return whether macOS itself started this process. It also becomes the copy's parent, so the copy is marked."""
    has_arguments = any(not each.startswith("-psn_") for each in sys.argv[1:])
    return sys.platform == "darwin" and os.getppid() == 1 and not has_arguments and _IS_THE_COPY not in os.environ


def start_a_copy() -> None:
    """Start the program in a session of its own, since macOS ends whatever an application leaves in its group."""
    variables = os.environ | {_IS_THE_COPY: "1", "PYINSTALLER_RESET_ENVIRONMENT": "1"}
    subprocess.Popen([sys.executable], env=variables, start_new_session=True)


if __name__ == "__main__":
    if is_opened_by_the_finder():
        start_a_copy()
    else:
        from scorekeeper.cli.desktop import main

        main()
