"""Opens a page in this computer's browser, if it has one."""

import os
import sys
import threading
import webbrowser


def has_desktop() -> bool:
    if "SSH_CONNECTION" in os.environ:
        return False
    return sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")
    )


def show(url: str, *, wait: float = 0) -> None:
    """Some launchers return only when the browser closes, so this waits for `wait` seconds at
    most. The browser outlives us."""
    thread = threading.Thread(target=_show, args=[url], daemon=True)
    thread.start()
    thread.join(wait)


def _show(url: str) -> None:
    # With no desktop, Python would pick a text browser, which takes over the terminal.
    if not ((has_desktop() or os.environ.get("BROWSER")) and webbrowser.open(url)):
        print(f"No browser could be opened. Open {url} yourself.", flush=True)
