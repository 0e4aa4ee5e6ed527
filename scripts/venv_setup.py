"""Makes `.venv` and keeps it in step with the pinned packages. Needs only Python itself."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
INPUTS = ("pyproject.toml", "requirements.txt")


def ready(*, dev: bool) -> str:
    """Installs what is missing, and gives the environment's Python."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs on whatever Python a parent has)
        sys.exit("U stolu needs Python 3.11 or later: https://www.python.org/downloads/")
    wanted = hashlib.sha256(
        b"".join([bytes(ROOT), *((ROOT / name).read_bytes() for name in INPUTS)])
    ).hexdigest()
    stamp = VENV / "installed"
    enough = [wanted + " dev"] if dev else [wanted, wanted + " dev"]
    # Only now, as an older Python cannot load it.
    import browser_files

    # Where there is no npm, the install brings one for the build hook.
    whole = PYTHON.exists() and not browser_files.needs_npm()
    if not (whole and stamp.exists() and stamp.read_text() in enough):
        print("Setting up U stolu. This takes a minute, once.", flush=True)
        if not PYTHON.exists() or not stamp.exists():
            _run(
                [sys.executable, "-m", "venv", str(VENV)],
                "Could not make .venv. On Debian or Ubuntu, install python3-venv first.",
            )
        install = ["install", "--quiet", "--disable-pip-version-check", "-c", "requirements.txt"]
        # Most modules of the tools are never imported. Python compiles the others as they are.
        install += ["--no-compile"] if dev and not sys.dont_write_bytecode else []
        _run(
            [str(PYTHON), "-m", "pip", *install, "-e", ".[dev]" if dev else "."],
            "Could not install the packages. The first start needs the internet.",
        )
        stamp.write_text(enough[0])
    return str(PYTHON)


def _run(command: list[str], failure: str) -> None:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\n{failure}")
