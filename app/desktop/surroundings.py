"""Makes up for how a bundled program is started: with no console, and with its own libraries."""

import os
import subprocess
import sys
from pathlib import Path


def settle() -> None:
    # A windowed program on Windows has neither.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    if not getattr(sys, "frozen", False):
        return
    # The loader has read this already. A browser or cloudflared must not load our libraries.
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    # So a copy of this program that we or the browser start must set itself up anew.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def has_terminal() -> bool:
    # Windows calls NUL a terminal, and there the app never has a real one.
    return sys.platform != "win32" and sys.stderr.isatty()


def leave_finder() -> bool:
    """When started from Finder, hands over to a detached copy and gives True. Finder ignores a
    second double-click for as long as the process that it started is running."""
    from_finder = sys.platform == "darwin" and getattr(sys, "frozen", False) and not has_terminal()
    if from_finder:
        subprocess.Popen([sys.executable, "--open"], start_new_session=True)
    return bool(from_finder)
