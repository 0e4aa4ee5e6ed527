"""Every way of being told to stop comes to the same clean one."""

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
    """Whoever handles SIGTERM at the time handles the others too."""
    if threading.current_thread() is not threading.main_thread():
        return
    for number in _LIKE_SIGTERM:
        # Which is how `nohup` asks a program to outlive its terminal.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: signal.raise_signal(signal.SIGTERM))
    _hear_the_console_close()


def stop_this_process() -> None:
    """From any thread. Windows would end a process at once for a signal sent by `os.kill`."""
    signal.raise_signal(signal.SIGTERM)


def line_to_this_process() -> Callable[[], None]:
    """`stop_this_process`, to be handed to the workers that it starts."""
    ours, theirs = multiprocessing.Pipe(duplex=False)

    def listen() -> None:
        with suppress(EOFError, OSError):
            ours.recv_bytes()
            stop_this_process()

    threading.Thread(target=listen, daemon=True).start()
    return partial(theirs.send_bytes, b"stop")


@contextmanager
def handlers_kept() -> Iterator[None]:
    """Around code that would give those signals a meaning of its own."""
    handlers = {number: signal.getsignal(number) for number in _LIKE_SIGTERM}
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)


def _interrupt(_number: int, frame: FrameType | None) -> None:
    # A closing terminal says so twice, and the second time must not cut the tidying short.
    signal.signal(signal.SIGTERM, lambda *_: None)
    # Inside an event loop, Ctrl+C has asyncio's own handler.
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)


@cache
def _hear_the_console_close() -> object:
    """Windows ends the process once its handler returns, or after five seconds. So this one waits
    for the program, in the thread that Windows makes for it. The cache keeps it alive."""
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
