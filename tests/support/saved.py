"""Opening a sample that a release has saved."""

import shutil
from pathlib import Path

from harness.server import ustolu


def put_in_place(sample: Path, database_url: str) -> None:
    """Restores a backup into that empty database, or copies a SQLite file to its address."""
    if sample.name == "backup.gz":
        restored = ustolu("restore", str(sample), USTOLU_DATABASE_URL=database_url)
        assert restored.returncode == 0, restored.stderr
    else:
        shutil.copy(sample, database_url.removeprefix("sqlite:///"))
