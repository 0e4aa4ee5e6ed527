"""Static files, under addresses that change with the release, so browsers keep them for good."""

import gzip
import hashlib
import re
from functools import cache
from pathlib import PurePosixPath

from markupsafe import Markup

from app import folders

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


@cache
def files() -> dict[str, bytes]:
    paths = sorted(path for path in folders.STATIC.rglob("*") if path.is_file())
    return {path.relative_to(folders.STATIC).as_posix(): path.read_bytes() for path in paths}


@cache
def release() -> str:
    """Changes with anything that a page is made of."""
    digest = hashlib.sha256(b"".join(files().values()))
    for folder in (folders.TEMPLATES, folders.LOCALES):
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:8]


def media_type(path: str) -> str:
    return _TYPES.get(PurePosixPath(path).suffix, "text/plain")


@cache
def zipped(path: str) -> bytes:
    return gzip.compress(files()[path], mtime=0)


@cache
def sprite(path: str) -> Markup:
    text = re.sub(r"<!--.*?-->", "", files()[path].decode(), flags=re.DOTALL)
    return Markup(re.sub(r">\s*\n\s*<", "><", text).strip())


def sheets(folder: str) -> list[str]:
    return [path for path in files() if path.startswith(f"{folder}/") and path.endswith(".css")]
