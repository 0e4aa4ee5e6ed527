"""The real `ustolu`, in a world that a test has changed."""

import sys


def after(prelude: str) -> list[str]:
    """A server's `command`, which runs that Python first. A forked server has done its imports by
    then, so a name that another module has imported stays as it was there."""
    return [sys.executable, "-c", f"{prelude}\nfrom app.cli import main\nmain()"]


SEEDED = after("import random, secrets; secrets.randbelow = random.Random(0).randrange")
"""The same taps meet the same dice, from each start on."""

SELDOM_BACKED_UP = after("from app.store import daily_backups; daily_backups.REST = 1000")
"""A server that is played on without a break would spend a twentieth of its time on backups."""

IN_A_TERMINAL = after("""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
for one in signal.SIGHUP, signal.SIGQUIT: signal.signal(one, signal.SIG_DFL)
""")
"""A test run in the background ignores some of these, and its servers would inherit that."""

TRIES = 12
"""More than a device has."""
FEW_TRIES_FOR_AN_ADDRESS = after(
    "from app.web.guards import limits as it\n"
    f"it.WRONG_CODES = it.WRONG_CODES[0], it.parse('{TRIES}/15minutes')"
)
"""For a test of whose tries are counted together. test_one_address.py uses up the real number."""
