"""Refuses at start-up a game that lacks something, since every game has a part in shared pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from jinja2 import Environment, TemplateNotFound

from app.games import registry
from app.games.protocol import COLOURS, AnyGame
from app.games.regions import Region
from app.web.rendering import assets
from app.web.rendering.languages import translations
from app.web.rendering.templating import environment

_STATIC = ("cover.svg", "figures.svg", "art.svg", "game.js")
_PLAY = ("prompt", "seat", "board", "tray", "after")
_NOTES = ("credit", "little", "printed", "reported", "ours")


class BrokenGameError(Exception):
    """Names the game and the file, in one line."""


def check() -> None:
    """Raises if a game lacks a file or a macro. It renders Czech, to try a translation too."""
    for clash in registry.clashes():
        raise BrokenGameError(clash)
    env = environment("cs", translations("cs"), "")
    for game in registry.GAMES.values():
        _check_static(game)
        _check_templates(env, game)


def _check_static(game: AnyGame) -> None:
    for name in (*_STATIC, *(["house/art.svg"] if game.legacy else [])):
        if f"{game.folder}/{name}" not in assets.files():
            raise BrokenGameError(f"The game {game.id} lacks static/{game.folder}/{name}.")


def _check_templates(env: Environment, game: AnyGame) -> None:
    """The macros that need no position are called as well."""

    @contextmanager
    def opened(name: str) -> Iterator[Any]:
        try:
            yield env.get_template(f"{game.folder}/{name}")
        except TemplateNotFound as error:
            raise BrokenGameError(f"The game {game.id} lacks templates/{error.name}.") from error
        except Exception as error:  # A template can raise anything.
            why = " ".join(str(error).split())
            raise BrokenGameError(
                f"The game {game.id} has a fault in templates/{game.folder}/{name}: {why}"
            ) from error

    with opened("words.html") as template:
        words = _offering(template, "title", "tagline", "figure", "tell")
        words.title()
        words.tagline()
        for colour in COLOURS:
            words.figure(colour)
        if game.options(None):
            _offering(template, "option_name", "option_help")
        if any(option.shown != ("off", "on") for option in game.options(None)):
            _offering(template, "option_value")
    with opened("play.html") as template:
        _offering(template, *(name for name in _PLAY if name not in game.regions))
    for file, _, macro in (name.partition(".") for name in _macros_of_regions(game)):
        with opened(f"{file}.html") as template:
            _offering(template, macro)
    with opened("stage.html") as template:
        template.render(game.scenery, unsealed=())
    with opened("hints.html") as template:
        _offering(template, "hints", "STAND_IN").hints()
    with opened("parents.html") as template:
        for note in _NOTES:
            getattr(_offering(template, note), note)()
    with opened("rules.html") as template:
        template.render(game=game, token="", chosen=None, notice="", status=200, origin="")
    if game.legacy:
        with opened("house.html") as template:
            _offering(template, "overview", "ceremony")
    if game.legacy and game.legacy.milestones:
        with opened("story.html") as template:
            _offering(template, "outcome", "no_winner", "milestone", "symbols")


def _macros_of_regions(game: AnyGame, kind: type[Region] = Region) -> Iterator[str]:
    if f"{kind.__module__}.".startswith(f"app.games.{game.folder}.") and hasattr(kind, "macro"):
        yield kind.macro
    for subclass in kind.__subclasses__():
        yield from _macros_of_regions(game, subclass)


def _offering(template: Any, *names: str) -> Any:
    for name in names:
        if not hasattr(template.module, name):
            raise LookupError(f"it does not define {name}.")
    return template.module
