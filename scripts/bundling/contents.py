"""What goes into the app, and under which licences."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
# typer's decorations, which we switch off.
_UNUSED_PACKAGES = {"rich"}
# readline is under the GPL, and the rest is large.
_UNUSED_MODULES = ["readline", "curses", "_curses", "tkinter", "distutils", "pydoc_data", "test"]
_UNUSED_MODULES += ["unittest", "_pydecimal", "pydantic.mypy", "pydantic.v1.mypy"]
_UNUSED_MODULES += [f"sqlalchemy.dialects.{name}" for name in ("mssql", "mysql", "oracle")]
_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def packages() -> dict[str, metadata.Distribution]:
    """Those that `pip install ustolu` would bring here, and that it uses."""
    found = {}
    wanted = [(Requirement(text), set()) for text in PROJECT["dependencies"]]
    seen = set()
    while wanted:
        need, extras = wanted.pop()
        name = canonicalize_name(need.name)
        applies = not need.marker or any(need.marker.evaluate({"extra": e}) for e in {"", *extras})
        if applies and name not in _UNUSED_PACKAGES and (name, *need.extras) not in seen:
            seen.add((name, *need.extras))
            found[name] = metadata.distribution(name)
            wanted += [(Requirement(text), need.extras) for text in found[name].requires or []]
    return dict(sorted(found.items()))


def left_out() -> list[str]:
    """Libraries import what they find, and would bring the tests' tools along, unlicensed."""
    ours = {PROJECT["name"], "pyinstaller", *packages()}
    return _UNUSED_MODULES + sorted(
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and not ours & set(map(canonicalize_name, owners))
    )


def our_modules() -> list[str]:
    """All of them, since uvicorn and the migrations name some only as they run."""
    paths = sorted(path.relative_to(ROOT).with_suffix("") for path in ROOT.glob("app/**/*.py"))
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return [name for name in names if not name.endswith("__main__")]


def our_files() -> list[tuple[str, str]]:
    """Where a wheel has them: see app/folders.py."""
    return [
        (str(path), str("app/bundled" / path.parent.relative_to(ROOT)))
        for folder in ("locales", "migrations", "static", "templates")
        for path in sorted((ROOT / folder).rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    ]


def is_wanted(destination: str) -> bool:
    """Babel knows a thousand languages, in 30 MB."""
    path = Path(destination)
    spoken = {"root", "en", *(folder.name for folder in (ROOT / "locales").iterdir())}
    return path.parent.name != "locale-data" or path.stem.partition("_")[0] in spoken


def licences(libraries: Iterable[str]) -> str:
    """`libraries` are the paths of the compiled files that were collected."""
    return "".join(
        f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text.strip()}\n\n\n"
        for title, text in [*_of_sources(), *_of_packages(), *_of_the_system(libraries)]
    )


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _of_sources() -> Iterator[tuple[str, str]]:
    yield f"U stolu {PROJECT['version']}", _read(ROOT / "LICENSE")
    for path in sorted(ROOT.glob("static/vendor/*-LICENSE.txt")):
        yield path.name.removesuffix("-LICENSE.txt"), _read(path)
    places = (
        Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)
    )
    yield f"Python {sys.version.split()[0]}", _read(next(p for p in places if p.exists()))


def _of_packages() -> Iterator[tuple[str, str]]:
    # PyInstaller's starter is in the app. Its licence has an exception for that.
    for package in [*packages().values(), metadata.distribution("pyinstaller")]:
        files = [f for f in package.files or [] if _LICENCE.match(f.name) and ".py" not in f.suffix]
        text = "\n\n".join(_read(Path(file.locate())) for file in files)
        named = package.metadata.get("License-Expression") or package.metadata.get("License")
        if not (text or named):
            sys.exit(f"{package.name} names no licence, so it cannot go into the app.")
        yield f"{package.name} {package.version}", text or named


def _of_the_system(libraries: Iterable[str]) -> Iterator[tuple[str, str]]:
    """On Debian and its kin: OpenSSL, SQLite and the like, which Python has from the system."""
    paths = {str(Path(path).resolve()) for path in libraries}
    # The package may know a file by its place from before /lib became a link.
    paths |= {path.removeprefix("/usr") for path in paths}
    if shutil.which("dpkg-query"):
        done = subprocess.run(["dpkg-query", "-S", *paths], capture_output=True, text=True)
        for name in sorted({line.partition(":")[0] for line in done.stdout.splitlines()}):
            if (path := Path("/usr/share/doc", name, "copyright")).exists():
                yield name, _read(path)
