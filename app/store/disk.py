"""Telling a full disk from a database's other failures."""

import shutil
import sqlite3
from pathlib import Path

LEAST_FREE = 256 * 1024
"""Bytes. With less, SQLite also reports an I/O error, or a file that it cannot open."""
FULL_FOR = 90.0
"""Seconds that a failed write counts. An idle server writes once a minute."""
_DISK_FULL = "53100"


def is_blamed_by(failure: BaseException) -> bool:
    origin = getattr(failure, "orig", failure)
    return (
        getattr(origin, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(origin, "sqlstate", None) == _DISK_FULL
    )


def is_full(folder: Path) -> bool:
    try:
        usage = shutil.disk_usage(folder)
    except OSError:
        return False
    # Some shared folders give no figures at all.
    return usage.total > 0 and usage.free < LEAST_FREE
