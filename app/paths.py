"""A path as a shell reads it, for where none has: in a setting, in quotes, or on Windows."""

import os
import re
from pathlib import Path

_A_VARIABLE = re.compile(r"(?:\$(\w+)|\$\{(\w+)\})(?=[/\\]|$)")


def as_a_shell_reads(text: str | Path) -> Path:
    """Absolute, with a leading `~` or `$NAME` filled in. Raises ValueError where that fails."""
    text = str(text)
    if found := _A_VARIABLE.match(text):
        name = found[1] or found[2]
        if not os.environ.get(name):
            raise ValueError(f"${name} is not set")
        text = os.environ[name] + text[found.end() :]
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise ValueError(f"{Path(text).parts[0]} is nobody's home folder") from None
