"""Joins styles, and modules with all that they import, as they are first asked for.

On a poor line a page waits for round trips more than for bytes. This spares it most of them, and
spares contributors a build step.
"""

import gzip
import json
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from graphlib import CycleError, TopologicalSorter

from rcssmin import cssmin

from app.web.rendering import assets, modules
from app.web.rendering.modules import Module, NotPlainError

_IMPORT = re.compile(r"""@import ?(?:url\()?["']?([^"'():;]+)["']?\)?;""")
_RELATIVE_URL = re.compile(r"""url\((["']?)(?![#/]|\w+:)([^"'()]+)\1\)""")
# Anybody may ask for any mixture.
_MOST_KEPT = 128


@dataclass(frozen=True)
class Joined:
    body: bytes
    paths: frozenset[str]
    """The files that it holds."""

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.body, compresslevel=6, mtime=0)


def address(*files: str, after: Iterable[str] = ()) -> str:
    """Among the static files. `after` names modules that the page has run by then."""
    query = f"after={','.join(after)}&" if after else ""
    return f"joined{posixpath.splitext(files[0])[1]}?{query}files={','.join(files)}"


@lru_cache(maxsize=_MOST_KEPT)
def styles(paths: tuple[str, ...]) -> Joined:
    sheets = [sheet for path in paths for sheet in _with_imports(path)]
    text = "".join(f"/* {path} */\n{_rules(path)}\n" for path in sheets)
    return Joined(text.encode(), frozenset(sheets))


@lru_cache(maxsize=_MOST_KEPT)
def scripts(paths: tuple[str, ...], after: tuple[str, ...] = ()) -> Joined:
    """A module that runs them in order, and exports what the last one does."""
    try:
        known = plain_modules()
    except NotPlainError:
        # All or none, for a module that came both ways would run twice.
        text = "".join(f"import {json.dumps(f'./{path}')};\n" for path in paths)
        text += f"export * from {json.dumps(f'./{paths[-1]}')};\n"
        return Joined(text.encode(), frozenset(paths))
    there = _in_order(after, known, [])
    needed = _in_order(paths, known, there.copy())[len(there) :]
    code = "".join(known[path].code for path in needed)
    names = ", ".join(known[paths[-1]].exports)
    text = f"{modules.REGISTRY}{code}export const {{ {names} }} = {modules.exports_of(paths[-1])};"
    return Joined(text.encode(), frozenset(needed))


def is_module(path: str) -> bool:
    return path in assets.files() and path.endswith(".js") and not path.startswith("vendor/")


def is_sheet(path: str) -> bool:
    return path in assets.files() and path.endswith(".css")


@cache
def plain_modules() -> dict[str, Module]:
    """All of them, or an error that names one which only a browser can load or find fault with."""
    files = assets.files()
    known = {path: modules.rewritten(path, files[path]) for path in filter(is_module, files)}
    for path, module in known.items():
        for other, names in module.imports.items():
            if other not in known or not set(names) <= set(known[other].exports):
                raise NotPlainError(f"{path} imports what {other} does not export")
    try:
        TopologicalSorter({path: module.imports for path, module in known.items()}).prepare()
    except CycleError as error:
        raise NotPlainError(f"{error.args[1]} import each other") from error
    return known


def _in_order(paths: Iterable[str], known: dict[str, Module], found: list[str]) -> list[str]:
    """Each after all that it imports, as a browser runs them."""
    for path in paths:
        if path not in found:
            _in_order(known[path].imports, known, found).append(path)
    return found


def _with_imports(path: str, importers: tuple[str, ...] = ()) -> list[str]:
    """As a browser does, it passes over a file that is missing or imports itself."""
    if path in importers or not is_sheet(path):
        return []
    imported = [_beside(path, name) for name in _IMPORT.findall(_minified(path))]
    return [*(p for each in imported for p in _with_imports(each, (*importers, path))), path]


@cache
def _rules(path: str) -> str:
    """With its pictures' addresses as the joined file needs them."""
    rules = _IMPORT.sub("", _minified(path))
    return _RELATIVE_URL.sub(lambda url: f'url("{_beside(path, url[2])}")', rules)


@cache
def _minified(path: str) -> str:
    return str(cssmin(assets.files()[path].decode()))


def _beside(path: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
