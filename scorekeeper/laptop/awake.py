"""Keeping the computer from going to sleep for want of use. Its screen may still go dark, and its lid still works."""

import ctypes
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_ES_CONTINUOUS = 0x80000000
_ES_SYSTEM_REQUIRED = 0x00000001

_WHY = "Scorekeeper is serving"
# Each holds off sleep for as long as the command that follows it runs. GNOME decides by its own list, not systemd's.
_ON_MACOS = [["caffeinate", "-i"]]
_ON_LINUX = [
    ["systemd-inhibit", "--what=idle:sleep", "--who=Scorekeeper", f"--why={_WHY}"],
    ["gnome-session-inhibit", "--inhibit", "suspend", "--app-id", "Scorekeeper", "--reason", _WHY],
]


@contextmanager
def staying_awake() -> Iterator[None]:
    """Keep the computer awake until the block or the process ends. Where the system offers no way, do nothing."""
    with ExitStack() as held:
        if sys.platform == "win32":
            set_state = ctypes.windll.kernel32.SetThreadExecutionState
            set_state(ctypes.c_uint(_ES_CONTINUOUS | _ES_SYSTEM_REQUIRED))
            held.callback(set_state, ctypes.c_uint(_ES_CONTINUOUS))
        else:
            for command in _ON_MACOS if sys.platform == "darwin" else _ON_LINUX:
                with suppress(OSError):
                    held.callback(_end, _begin(command))
        yield


def _begin(command: list[str]) -> subprocess.Popen[bytes]:
    # `cat` ends when its input closes, so it cannot outlive this process even if that is killed. In a session of its
    # own, the command has no terminal in which to ask for a password.
    quiet = subprocess.DEVNULL
    return subprocess.Popen(
        [*command, "cat"], stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
    )


def _end(process: subprocess.Popen[bytes]) -> None:
    try:
        process.communicate(timeout=1)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
