"""Released names that have moved. They import from their old places; the project uses the new."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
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
    "app.rooms.room": {"Shelved": "app.houses.house:Shelved", "Who": "app.houses.house:Who"},
    "app.rooms.scene": {"Plate": "app.rooms.scene:PublicSeat"},
    "app.store.commit": {"Scribe": "app.store.commit:Committer"},
    "app.web.guards.limits": {"Chatter": "app.web.guards.limits:MessageRate"},
    "app.web.routes.socket": {"Line": "app.web.routes.socket:RoomSocket"},
    "app.web.socket_protocol": {"Wire": "app.web.socket_protocol:SocketProtocol"},
}


class _Moved(Loader):
    """The old name gives the very same module, so that patching one patches both."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class _WithOldNames(Loader):
    def __init__(self, loader: Loader) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        def old_name(name: str) -> Any:
            if name not in NAMES[module.__name__]:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            place, _, now = NAMES[module.__name__][name].partition(":")
            return getattr(import_module(place), now)

        vars(module)["__getattr__"] = old_name
        self._loader.exec_module(module)


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in MODULES:
            return ModuleSpec(fullname, _Moved())
        spec = PathFinder.find_spec(fullname, path, target) if fullname in NAMES else None
        if spec and spec.loader:
            spec.loader = _WithOldNames(spec.loader)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
