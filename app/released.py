"""Released names that have moved. They import from their old places; the project uses the new.

The old names exist only at run time, so mypy refuses them inside the project. A name that
the project no longer needs moves to `retired.py`.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

MODULES = {
    "app.rooms.house_view": "app.houses.view",
    "app.rooms.keeping": "app.houses.upkeep",
    "app.rooms.legacy": "app.houses.campaigns",
    "app.store.house_file": "app.houses.file",
    "app.store.tables": "app.store.schema",
    "app.web.assets": "app.web.rendering.assets",
    "app.web.feed": "app.web.rendering.feed",
    "app.web.languages": "app.web.rendering.languages",
    "app.web.pages": "app.web.rendering.pages",
    "app.web.refusals": "app.web.rendering.answers",
    "app.web.screens": "app.web.rendering.screens",
    "app.web.templating": "app.web.rendering.templating",
    "app.web.forms": "app.web.guards.forms",
    "app.web.gate": "app.web.guards.gate",
    "app.web.limits": "app.web.guards.limits",
    "app.web.visitors": "app.web.guards.visitors",
    "app.web.wire": "app.web.socket_protocol",
    "app.web.routes.learning": "app.web.routes.rules",
}

# By the module as it is called today: a name that it had, and where that is now.
NAMES = {
    "app.houses.upkeep": {
        "MOST_SHELVED": "app.houses.shelf:MOST_SHELVED",
        "discard": "app.houses.shelf:discard",
        "relink": "app.rooms.codes:relink",
        "resume": "app.houses.shelf:resume",
        "shelve": "app.houses.shelf:shelve",
    },
    "app.rooms.absence": {"welcome_back": "app.rooms.holding:welcome_back"},
    "app.rooms.room": {"Shelved": "app.houses.house:Shelved", "Who": "app.rooms.people:Who"},
    "app.store.rooms": {"events_since": "app.retired:events_since"},
    "app.rooms.scene": {"Plate": "app.rooms.scene:PublicSeat"},
    "app.store.commit": {"Scribe": "app.store.commit:Committer"},
    "app.web.guards.forms": {"read_file": "app.retired:read_file"},
    "app.web.guards.limits": {"Chatter": "app.web.guards.limits:MessageRate"},
    "app.web.routes.house": {"export": "app.web.routes.export:export"},
    "app.web.routes.socket": {"Line": "app.web.routes.socket:RoomSocket"},
    "app.web.socket_protocol": {"Wire": "app.web.socket_protocol:SocketProtocol"},
}

_PACKAGES = {old.rpartition(".")[0] for old in MODULES}


def _moved_to(name: str) -> str | None:
    """Also for what is inside a moved package, which would otherwise be loaded a second time."""
    package, dot, inner = name.rpartition(".")
    if name in MODULES or not dot:
        return MODULES.get(name)
    return (now := _moved_to(package)) and f"{now}.{inner}"


def _add_old_names(module: ModuleType) -> None:
    """Each is looked up when it is asked for, as its new module may well import this one."""
    here, names = vars(module), NAMES.get(module.__name__, {})

    def old_name(name: str) -> Any:
        if name in names:
            return resolve_name(names[name])
        if f"{module.__name__}.{name}" in MODULES:
            return import_module(f"{module.__name__}.{name}")
        if name == "__all__" and names:
            return [each for each in (*here, *names) if not each.startswith("_")]
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    here["__getattr__"] = old_name
    here["__dir__"] = lambda: [*here, *names]
    if "__all__" in here:
        here["__all__"] = [*here["__all__"], *names]


class _Moved(Loader):
    """The old name gives the very same module, so that patching one patches both."""

    def __init__(self, now: str) -> None:
        self._now = now

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self._now)


class _WithOldNames(Loader):
    def __init__(self, loader: Loader) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        _add_old_names(module)


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if now := _moved_to(fullname):
            return ModuleSpec(fullname, _Moved(now))
        if fullname not in NAMES and fullname not in _PACKAGES:
            return None
        spec = PathFinder.find_spec(fullname, path, target)
        if spec and spec.loader:
            spec.loader = _WithOldNames(spec.loader)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
