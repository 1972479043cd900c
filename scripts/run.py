"""Install Scorekeeper if need be, and run it. Arguments go to `scorekeeper serve`, unless they name another command."""

import os
import shlex
import shutil
import subprocess
import sys

from environment import hand_over, install, install_camera


def started_by() -> str:
    """Return "make", or else the command that runs this script, for the advice in scorekeeper/cli/advice.py."""
    if "MAKELEVEL" in os.environ:
        return "make"
    if os.name == "nt":
        return subprocess.list2cmdline(["py" if shutil.which("py") else sys.executable, sys.argv[0]])
    return shlex.join([sys.orig_argv[0], sys.argv[0]])


if __name__ == "__main__":
    install()
    install_camera()
    os.environ["SCOREKEEPER_STARTED_BY"] = started_by()
    arguments = sys.argv[1:]
    names_a_command = arguments and not arguments[0].startswith("-")
    hand_over("-m", "scorekeeper", *(arguments if names_a_command else ["serve", *arguments]))
