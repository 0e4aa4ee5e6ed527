"""Turns every signal to stop into the same clean stop."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from types import FrameType

_LIKE_SIGTERM = [
    getattr(signal, name) for name in ("SIGHUP", "SIGQUIT", "SIGBREAK") if hasattr(signal, name)
]


def stop_as_on_ctrl_c() -> None:
    """From now on `kill`, a closed terminal and the like unwind the program as Ctrl+C does."""
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, _interrupt)
    stop_as_on_sigterm()


def stop_as_on_sigterm() -> None:
    """Passes SIGHUP, SIGQUIT and their Windows relatives on to the handler of SIGTERM."""
    if threading.current_thread() is not threading.main_thread():
        return
    for number in _LIKE_SIGTERM:
        # `nohup` ignores SIGHUP so that the program outlives its terminal.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: signal.raise_signal(signal.SIGTERM))
    _hear_the_console_close()


def stop_this_process() -> None:
    """Safe from any thread. With `os.kill`, Windows would end the process at once."""
    signal.raise_signal(signal.SIGTERM)


def stop_from_a_worker() -> Callable[[], None]:
    """Gives a function by which a worker process can stop this one, and so the whole server."""
    ours, theirs = multiprocessing.Pipe(duplex=False)

    def listen() -> None:
        with suppress(EOFError, OSError):
            ours.recv_bytes()
            stop_this_process()

    threading.Thread(target=listen, daemon=True).start()
    return partial(theirs.send_bytes, b"stop")


@contextmanager
def handlers_kept() -> Iterator[None]:
    """Restores our handlers after code that installs its own."""
    handlers = {number: signal.getsignal(number) for number in _LIKE_SIGTERM}
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)


def _interrupt(_number: int, frame: FrameType | None) -> None:
    # A closing terminal sends its signal twice. The second must not interrupt the clean stop.
    signal.signal(signal.SIGTERM, lambda *_: None)
    # Inside an event loop, Ctrl+C has asyncio's own handler.
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)


@cache
def _hear_the_console_close() -> object:
    """Stops cleanly when a Windows console is closed. Windows ends the process as soon as the
    handler returns, so the handler waits for the main thread. The cache keeps the handler from
    being freed."""
    handler = None
    if sys.platform == "win32":
        import ctypes

        def closing(event: int) -> bool:
            if event != 2:  # CTRL_CLOSE_EVENT
                return False
            signal.raise_signal(signal.SIGTERM)
            threading.main_thread().join()
            return True

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(closing)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return handler
