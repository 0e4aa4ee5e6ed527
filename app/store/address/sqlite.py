"""The file that a `sqlite:///` address names."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from app.paths import as_a_shell_reads

SCHEME = re.compile(r"sqlite(\+\w+)?://")
# The first release took any, and nearly all meant nothing. `uri` would change what the path means.
_IDLE_OPTION = re.compile(r"(?!uri=)\w+=[\w.]*")


def address_of(file: Path) -> str:
    return "sqlite:///" + str(file).replace("%", "%25").replace("?", "%3F")


def file_of(address: str) -> Path:
    rest, _, options = address.partition("://")[2].partition("?")
    written = unquote(rest[1:])
    if rest and not rest.startswith("/"):
        raise ValueError("a path follows three slashes, as in sqlite:///~/ustolu.sqlite")
    if written in ("", ":memory:"):
        raise ValueError("name a file, as in sqlite:///ustolu.sqlite")
    if not all(_IDLE_OPTION.fullmatch(option) for option in options.split("&") if option):
        raise ValueError("SQLite takes no options here, and a ? in a file's name is written %3F")
    file, literal = as_a_shell_reads(written), Path(written).absolute()
    # Unlike Path's, these never raise.
    if written.endswith(("/", os.sep)) or os.path.isdir(file):  # noqa: PTH112
        raise ValueError(f"{file} is a folder: name a file in it")
    # The first release made a folder called `~`, and its houses must not seem to be gone.
    if os.path.isfile(literal) and not os.path.exists(file):  # noqa: PTH110, PTH113
        raise ValueError(
            f"it means {file}, but your games are in {literal}: write that path instead"
        )
    return file
