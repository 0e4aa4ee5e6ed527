"""Where `cloudflared` is, and how to get it."""

import os
import shutil
import sys

DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases/latest"
INSTALL = {
    "win32": "winget install --id Cloudflare.cloudflared",
    "darwin": "brew install cloudflared",
}.get(sys.platform, "")
"""The command that installs it, on a system that has only one."""

# A double-clicked app has a bare PATH, and no running program sees what an installer adds to it.
_USUAL_PLACES = (
    (
        r"%ProgramFiles(x86)%\cloudflared",
        r"%ProgramFiles%\cloudflared",
        r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
        r"%ProgramData%\chocolatey\bin",
        r"~\scoop\shims",
    )
    if sys.platform == "win32"
    else (
        "~/.local/bin",
        "~/bin",
        "/opt/homebrew/bin",
        "/usr/local/bin",
        "/opt/local/bin",
        "/home/linuxbrew/.linuxbrew/bin",
        "/usr/bin",
    )
)


def find(named: str | None) -> str | None:
    """The path of the program. If the settings name one, no other is looked for."""
    if named:
        return shutil.which(_expanded(named))
    places = [*os.get_exec_path(), *map(_expanded, _USUAL_PLACES)]
    return shutil.which("cloudflared", path=os.pathsep.join(filter(os.path.isabs, places)))


def _expanded(path: str) -> str:
    # Unlike Path's, this does not raise for a user who has no home.
    return os.path.expanduser(os.path.expandvars(path))  # noqa: PTH111
