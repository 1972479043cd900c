"""The double-click program. With no arguments it serves, and with any it is the `scorekeeper` command."""

import logging
import os
import sys

from scorekeeper import cli
from scorekeeper.cli.failure_page import show_failure
from scorekeeper.cli.windowless import Windowless
from scorekeeper.core.errors import DataFolderError, ScorekeeperError, cause_of

_log = logging.getLogger(__name__)


def main() -> None:
    """Run the program. Whatever stops it from starting is shown in the browser, unless there is a terminal to tell."""
    # Older versions of macOS give a process number to a program that the Finder starts.
    arguments = [each for each in sys.argv[1:] if not each.startswith("-psn_")]
    windowless = Windowless(has_arguments=bool(arguments))
    _give_children_the_systems_libraries()
    try:
        cli.main(arguments, obj=windowless)
    except Exception as error:  # Unless it is shown here, the program just fails to appear.
        if windowless.has_terminal or "--no-browser" in arguments:
            raise
        _log.error("Scorekeeper could not start: %s", error, exc_info=not isinstance(error, ScorekeeperError))
        show_failure(_explanation(error, windowless))
        sys.exit(1)


def _explanation(error: Exception, windowless: Windowless) -> list[str]:
    if isinstance(error, DataFolderError):
        mend = "Check that its disk is plugged in and has room, and that you are allowed to change that folder."
        return [error.message, mend, "Then start Scorekeeper again."]
    if isinstance(error, ScorekeeperError):
        return [error.message, "When that is put right, start Scorekeeper again."]
    paragraphs = [f"Something unexpected went wrong: {cause_of(error) or type(error).__name__}."]
    if windowless.log_file:
        paragraphs.append(f"The details are in {windowless.log_file}.")
    return [*paragraphs, "Start Scorekeeper again. If the same happens, download it afresh: your games are kept."]


def _give_children_the_systems_libraries() -> None:
    """PyInstaller points `LD_LIBRARY_PATH` at its own libraries, and a browser that inherits it may not start.

    This process is not affected: its loader has already read the variable.
    """
    if getattr(sys, "frozen", False) and sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


if __name__ == "__main__":
    main()
