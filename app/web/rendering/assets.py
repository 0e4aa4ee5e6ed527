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


def manifest(root: str) -> dict[str, object]:
    icons = [
        {
            "src": f"{root}/static/{release()}/art/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    return {
        "name": "U stolu",
        "start_url": f"{root}/",
        "display": "standalone",
        "icons": icons,
        "background_color": "#fff6e3",
        "theme_color": "#cdeafa",
    }


def media_type(path: str) -> str:
    return _TYPES.get(PurePosixPath(path).suffix, "text/plain")


@cache
def zipped(path: str) -> bytes:
    return gzip.compress(files()[path], mtime=0)


@cache
def sprite(path: str) -> Markup:
    text = re.sub(r"<!--.*?-->", "", files()[path].decode(), flags=re.DOTALL)
    return Markup(re.sub(r">\s*\n\s*<", "><", text).strip())


@cache
def listed(folder: str, suffix: str) -> list[str]:
    """The files directly in a folder."""
    return [p for p in files() if p.rpartition("/")[0] == folder.rstrip("/") and p.endswith(suffix)]


def is_sealed(path: str) -> bool:
    return "/sealed/" in path


def sealed_folders(folder: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{folder}/sealed/{name}/" for name in names)
