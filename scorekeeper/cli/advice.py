"""What to do about a refusal, as a command that works the way that Scorekeeper was started."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from scorekeeper.core.errors import DamagedError, DataFolderError, ScorekeeperError

# scripts/run.py sets this to "make", or to the command that ran it.
STARTED_BY = "SCOREKEEPER_STARTED_BY"


def command(*arguments: str) -> str:
    """Return what to type in order to run Scorekeeper with these arguments."""
    started_by = os.environ.get(STARTED_BY)
    if started_by == "make":
        return f"make run ARGS={shlex.quote(_quoted(*arguments))}" if arguments else "make run"
    return f"{started_by or _program()} {_quoted(*arguments)}".strip()


def with_advice(error: ScorekeeperError, message: str, name: str, data: str | None) -> str:
    """Add to the `message` of an error in the command `name` the command that mends it, if there is one."""
    if isinstance(error, DamagedError):
        return f"{message} To do so, run: {command('restore', 'FILE', *data_arguments(data))}"
    if isinstance(error, DataFolderError):
        if name == "serve":
            return f"{message} To use another folder, run: {command('--data', 'FOLDER')}"
        return f"{message} To use another folder, add --data FOLDER to the arguments."
    return message


def data_arguments(data: str | None) -> list[str]:
    return ["--data", data] if data else []


def _program() -> str:
    if getattr(sys, "frozen", False):
        return _quoted(sys.executable)
    script = Path(sys.argv[0])
    if script.stem == "scorekeeper":
        return _quoted(_shortest(script))
    return _quoted(_shortest(Path(sys.executable)), "-m", "scorekeeper")


def _shortest(program: Path) -> str:
    """Return a program's bare name if that finds this very program, and otherwise its path."""
    name = program.name.removesuffix(".exe")
    found = shutil.which(name)
    return name if found and Path(found).parent == program.parent else str(program)


def _quoted(*words: str) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
