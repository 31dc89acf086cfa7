"""Stops a search that has overrun its deadline inside a library, where no loop of ours looks at the clock."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, sleep

from .clock import OutOfTime

GRACE = 1.0  # seconds, in which a search normally stops by itself
PERIOD = 0.25


class _Watchdog:
    def __init__(self) -> None:
        self.deadlines: dict[int, float] = {}  # by thread
        self.lock = threading.Lock()
        self.thread: threading.Thread | None = None

    def watch(self, deadline: float) -> None:
        with self.lock:
            self.deadlines[threading.get_ident()] = deadline
            if self.thread is None or not self.thread.is_alive():
                self.thread = threading.Thread(target=self._patrol, daemon=True)
                self.thread.start()

    def _patrol(self) -> None:
        while True:
            sleep(PERIOD)
            with self.lock:
                for thread, deadline in self.deadlines.items():
                    if monotonic() > deadline:
                        _interrupt(thread)
                if not self.deadlines:
                    self.thread = None
                    return


def _interrupt(thread: int) -> None:
    """As Ctrl-C would, but in any thread."""
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(OutOfTime))


_watchdog = _Watchdog()


@contextmanager
def watched(seconds: float) -> Iterator[None]:
    if threading.get_ident() in _watchdog.deadlines:
        yield
        return
    try:
        _watchdog.watch(monotonic() + seconds + GRACE)
        yield
    finally:
        with _watchdog.lock:
            _watchdog.deadlines.pop(threading.get_ident(), None)
