"""Shows a few paragraphs to somebody who may have no terminal, until they have been read."""

import html
import os
import shutil
import subprocess
import sys
import tempfile
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from app.commands import browser
from app.desktop import surroundings

TITLE = "U stolu"
_APPLESCRIPT = f'on run argv\ndisplay alert "{TITLE}" message (item 1 of argv)\nend run'
_PAGE = f"""<!doctype html>
<meta charset="utf-8">
<title>{TITLE}</title>
<body style="max-width: 36em; margin: 3em auto; padding: 0 1em; font: 1.25em/1.5 sans-serif;
  overflow-wrap: anywhere; color: #3b2a2f; background: #fff6e3">
<h1>{TITLE}</h1>
"""


def show(paragraphs: list[str]) -> None:
    print(*paragraphs[:-1], sep="\n", file=sys.stderr)
    if surroundings.has_terminal():
        # A terminal that a file manager opened would close before anybody had read this.
        with suppress(EOFError, KeyboardInterrupt):
            input("[Enter] ")
    elif not _in_a_window(paragraphs):
        with suppress(OSError):
            _in_the_browser(paragraphs)


def stand_in_for_a_browser(words: Callable[[str], list[str]]) -> None:
    """Registers a last-resort browser: a window that shows the address to open."""

    class Window(webbrowser.BaseBrowser):
        def open(self, url: str, new: int = 0, autoraise: bool = True) -> bool:
            return not surroundings.has_terminal() and _in_a_window(words(url))

    webbrowser.register("ustolu-window", None, Window())


def _in_a_window(paragraphs: list[str]) -> bool:
    text = "\n\n".join(paragraphs)
    if sys.platform == "win32":
        import ctypes

        in_front = 0x10000
        return bool(ctypes.windll.user32.MessageBoxW(None, text, TITLE, in_front))
    commands = [
        ["osascript", "-e", _APPLESCRIPT, text],
        ["zenity", "--warning", "--no-markup", f"--title={TITLE}", f"--text={text}"],
        ["kdialog", "--title", TITLE, "--sorry", text],
    ]
    for command in commands if browser.has_desktop() else []:
        if shutil.which(command[0]):
            # 1 is a window that was closed without its button.
            return subprocess.run(command, capture_output=True).returncode in (0, 1)
    return False


def _in_the_browser(paragraphs: list[str]) -> None:
    """The file stays, as the browser reads it after we have gone."""
    handle, name = tempfile.mkstemp(prefix="ustolu-", suffix=".html")
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(_PAGE + "".join(f"<p>{html.escape(each)}</p>\n" for each in paragraphs))
    browser.show(Path(name).as_uri(), wait=10)
