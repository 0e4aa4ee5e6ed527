"""A program that cannot outlive this one, even if this one is killed."""

import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

# The shell becomes the program, and leaves a copy of itself reading from a pipe that only we hold.
# The system closes that pipe however we end, and the copy then kills its whole process group.
_WATCHED = 'exec 3<&0; (read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" 3<&- </dev/null'


@contextmanager
def running(command: Sequence[str], env: Mapping[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    """Runs the command until the block ends. All its output is on `stdout`, which the caller
    closes."""
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW
    else:
        command, flags = ["/bin/sh", "-c", _WATCHED, "ustolu", *command], 0
    process = subprocess.Popen(
        command,
        env=env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # A group of its own to kill, which the terminal's Ctrl+C does not reach before us.
        start_new_session=True,
        creationflags=flags,
    )
    assert process.stdin
    with ExitStack() as ending:
        ending.callback(process.wait)
        ending.callback(process.kill)
        ending.callback(process.stdin.close)
        if sys.platform == "win32":
            ending.enter_context(_job(process.pid))
        yield process


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMITS, _KILL_ON_CLOSE, _MAY_ASSIGN = 9, 0x2000, 0x0101

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("io", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    @contextmanager
    def _job(pid: int) -> Iterator[None]:
        """Windows kills what is in this job once our handle closes, as it does however we end."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        process = wintypes.HANDLE(kernel.OpenProcess(_MAY_ASSIGN, False, pid))
        limits = _Limits(flags=_KILL_ON_CLOSE)
        try:
            if not (
                kernel.SetInformationJobObject(
                    job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
                )
                and kernel.AssignProcessToJobObject(job, process)
            ):
                raise ctypes.WinError(ctypes.get_last_error())
            yield
        finally:
            kernel.CloseHandle(process)
            kernel.CloseHandle(job)
