"""Stopping in good order on Ctrl+C, on `kill`, and when the terminal is closed."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No system has all four.
_CONSOLE_ENDINGS = (2, 5, 6)  # Windows' CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT.


@contextmanager
def stopping_on_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Call `stop` whenever the system asks the process to end, and let the block run on to its own end."""
    with ExitStack() as held:
        for name in _SIGNALS:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:  # `nohup` has SIGHUP ignored, and means it.
                held.callback(signal.signal, number, signal.signal(number, lambda *_: stop()))
        if sys.platform == "win32":
            held.enter_context(_stopping_with_the_console(stop))
        yield


if sys.platform == "win32":
    _handlers: list[object] = []  # Kept for good, since Windows may still be calling one after the block.

    @contextmanager
    def _stopping_with_the_console(stop: Callable[[], None]) -> Iterator[None]:
        """Windows ends the process when the handler returns, or after five seconds. So it waits for the block."""
        has_ended = threading.Event()

        def on_event(event: int) -> bool:
            if event not in _CONSOLE_ENDINGS:
                return False  # Python turns Ctrl+C and Ctrl+Break into signals.
            stop()
            return has_ended.wait()

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_event))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)
        try:
            yield
        finally:
            has_ended.set()
