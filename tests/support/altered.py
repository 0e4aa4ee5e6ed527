"""The real `ustolu`, in a world that a test has changed."""

import sys


def after(prelude: str) -> list[str]:
    """A server's `command`, which runs that Python first."""
    return [sys.executable, "-c", f"{prelude}\nfrom app.cli import main\nmain()"]
