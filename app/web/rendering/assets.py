"""Static files, under addresses that change with the release, so browsers keep them for good."""

import gzip
import hashlib
import re
import runpy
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
_NAMESPACE = b' xmlns="http://www.w3.org/2000/svg"'


@cache
def files() -> dict[str, bytes]:
    """A bundle takes the place of the source that it was made from."""
    if folders.BUNDLER.exists():
        runpy.run_path(str(folders.BUNDLER))["refresh"]()
    paths = sorted(path for path in folders.STATIC.rglob("*") if path.is_file())
    found = {path.relative_to(folders.STATIC).as_posix(): path.read_bytes() for path in paths}
    for path in [path for path in found if path.startswith("built/")]:
        found[path.removeprefix("built/")] = found.pop(path)
    return found | {"keepsakes.svg": _gathered(found, "keepsakes/")}


def _gathered(found: dict[str, bytes], folder: str) -> bytes:
    """A folder's pictures as symbols, each named after its file. One by one, their headers would
    weigh more than they do."""

    def symbol(path: str) -> bytes:
        name = PurePosixPath(path).stem.encode()
        text = re.sub(rb'( id="|href="#|url\(#)', rb"\1%b." % name, found[path].strip())
        text = text.replace(b'id="%b.k"' % name, b'id="%b"' % name).replace(_NAMESPACE, b"")
        return b"<symbol%bsymbol>" % text.removeprefix(b"<svg").removesuffix(b"svg>")

    pictures = [path for path in found if path.startswith(folder) and path.endswith(".svg")]
    return b"<svg%b>%b</svg>" % (_NAMESPACE, b"".join(map(symbol, pictures)))


@cache
def release() -> str:
    """Changes with anything that a page is made of."""
    digest = hashlib.sha256(b"".join(files().values()))
    for folder in (folders.TEMPLATES, folders.LOCALES):
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:8]


def manifest(root: str, start: str) -> dict[str, object]:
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
        "start_url": root + start,
        "scope": f"{root}/",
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
