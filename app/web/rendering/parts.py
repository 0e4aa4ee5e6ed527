"""A game's parts of the screen, each drawn by a macro of its `play.html` or from its regions."""

from functools import lru_cache
from typing import Any

from jinja2 import Environment
from markupsafe import Markup, escape

from app.games.protocol import AnyGame
from app.games.regions import Region
from app.rooms.scene import Play
from app.web.rendering import shortcuts
from app.web.rendering.shortcuts import Slotted, slot

_REST = str(slot("rest"))


class Parts:
    """To a template, it looks like `play.html` with a macro for every part."""

    def __init__(self, env: Environment, game: AnyGame) -> None:
        self._env, self._game = env, game
        self._module = env.get_template(f"{game.folder}/play.html").module
        self._region = lru_cache(shortcuts.KEPT_OF_A_GAME)(self._draw_region)

    def __getattr__(self, part: str) -> Any:
        if part not in self._game.regions:
            return getattr(self._module, part)

        def with_names(play: Play, *more: object) -> Markup:
            names = shortcuts.for_name_slots(self._env, play.names)
            return Markup(Slotted(self.draw(part, play, *more)).filled(names))

        return with_names

    def draw(self, part: str, play: Play, *more: object) -> str:
        """HTML that may have slots for names. It is empty for a part that the game lacks."""
        if (regions_of := self._game.regions.get(part)) is None:
            macro = getattr(self._module, part, None)
            return str(macro(play, *more)) if macro else ""
        regions = regions_of(play, *more)
        if isinstance(regions, str):
            return str(escape(regions))
        if len(regions) < 2:
            return self._region(regions[0]) if regions else ""
        first, *rest = map(self._region, regions)
        if _REST in first:
            return first.replace(_REST, "".join(rest))
        return first + "".join(rest)

    def _draw_region(self, region: Region) -> str:
        file, macro = region.macro.split(".")
        module = self._env.get_template(f"{self._game.folder}/{file}.html").module
        return str(getattr(module, macro)(region))
