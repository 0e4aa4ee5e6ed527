"""The real `ustolu`, in a world that a test has changed."""

import sys


def after(prelude: str) -> list[str]:
    """A server's `command`, which runs that Python first. A forked server has done its imports by
    then, so a name that another module has imported stays as it was there."""
    return [sys.executable, "-c", f"{prelude}\nfrom app.cli import main\nmain()"]


TRIES = 12
"""More than a device has."""
FEW_TRIES_FOR_AN_ADDRESS = after(
    "from app.web.guards import limits as it\n"
    f"it.WRONG_CODES = it.WRONG_CODES[0], it.parse('{TRIES}/15minutes')"
)
"""For a test of whose tries are counted together. test_one_address.py uses up the real number."""
