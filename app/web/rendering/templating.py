"""A Jinja environment for each language, with the globals that templates use."""

import hashlib
import re
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import cache, lru_cache
from gettext import NullTranslations
from pathlib import Path
from typing import Any

import msgspec
from babel.dates import format_date
from jinja2 import (
    BytecodeCache,
    Environment,
    FileSystemBytecodeCache,
    FileSystemLoader,
    StrictUndefined,
)
from jinja2.bccache import Bucket
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from app import folders
from app.games.registry import GAMES
from app.rooms import names
from app.server import cloudflared_install
from app.web.rendering import assets, shortcuts
from app.web.rendering.languages import SPOKEN, translations

_TRANSLATORS = ("_", "gettext", "ngettext", "pgettext", "npgettext")


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Ours are all set before a template is loaded, so a copy will do. Every import and
        include walks them, which in Jinja's own `ChainMap` is a quarter of a page's time."""
        return {**self.globals, **(d or {})}


class _DropIndentation(Extension):
    """Templates are indented for their readers, and messages are small for old phones."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        source = re.sub(r"(?<=[>}])\s*\n\s*(?=[<{])", "", source)
        return re.sub(r"\s*\n\s*", " ", source).strip()


class _OwnCatalogue(Extension):
    """Binds a game's sentences to its catalogue as its templates are compiled. That costs a move
    nothing, and holds whoever includes, imports or extends whom."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        folder = (stream.name or "").partition("/")[0]
        translators = _TRANSLATORS if folder in _game_folders() else ()
        for token in stream:
            if token.test("name") and token.value in translators and stream.current.test("lparen"):
                yield Token(token.lineno, "name", _own(token.value, folder))
            else:
                yield token


def environment(language: str, catalogue: NullTranslations, prefix: str) -> Environment:
    env = _Environment(
        loader=FileSystemLoader(folders.TEMPLATES),
        autoescape=True,
        auto_reload=False,
        cache_size=-1,
        bytecode_cache=_compiled_before(),
        undefined=StrictUndefined,
        extensions=["jinja2.ext.i18n", "jinja2.ext.loopcontrols", _DropIndentation, _OwnCatalogue],
    )
    for game in GAMES.values():
        _install(env, translations(language, game.folder))
        env.globals.update({_own(name, game.folder): env.globals[name] for name in _TRANSLATORS})
    _install(env, catalogue)

    def static(path: str) -> str:
        return f"{prefix}/static/{assets.release()}/{path}"

    env.filters["initial"] = names.initial
    env.filters["longest_word"] = names.longest_word
    env.globals.update(
        language=language,
        spoken=SPOKEN,
        root=prefix,
        games=list(GAMES.values()),
        static=static,
        listed=assets.listed,
        sealed_folders=assets.sealed_folders,
        release=assets.release(),
        day=lambda moment: _day(_local(moment).date(), language),
        date=lambda day: _day(day, language),
        iso=lambda moment: _local(moment).isoformat(timespec="seconds"),
        sprite=assets.sprite,
        icon=lambda name: _picture(f"i-{name}", "icon"),
        picture=_picture,
        kept=shortcuts.kept,
        slot=shortcuts.slot,
        name_of=shortcuts.name_of,
        words_of=lambda folder: env.get_template(f"{folder}/words.html").module,
        fit_of=cache(lambda folder: _fit(env, folder)),
        kind=lambda event: event.__struct_config__.tag,
        as_data=_as_data,
        cloudflared={
            "install": cloudflared_install.INSTALL,
            "downloads": cloudflared_install.DOWNLOADS,
        },
    )
    return env


def _fit(env: Environment, folder: str) -> Any:
    """Where a game's figures wear their keepsakes."""
    module: Any = env.select_template([f"{folder}/fit.html", "keepsakes/fit.html"]).module
    return module.FIT


def _install(env: Environment, catalogue: NullTranslations) -> None:
    env.install_gettext_translations(catalogue, newstyle=True)  # type: ignore[attr-defined]

    @cache
    def translated(message: str) -> Markup:
        return Markup(catalogue.gettext(message))

    def gettext(message: str, **values: object) -> Markup:
        """As Jinja's own, but a sentence is looked up once."""
        return translated(message) % values if "%" in message else translated(message)

    env.globals["_"] = gettext


def _own(translator: str, folder: str) -> str:
    """The name of a translating function for one game. The folder is in hex, to be a name."""
    return f"{translator}_{folder.encode().hex()}"


def _game_folders() -> list[str]:
    return sorted(game.folder for game in GAMES.values())


class _Compiled(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        # The folder may be missing or read-only. Then each start compiles anew.
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _compiled_before() -> BytecodeCache:
    """Compiling the templates is much of a start, so the result is kept where Python keeps its
    own. Jinja notices a changed template, but not a change to this file or to the games."""
    here = Path(__file__)
    ours = hashlib.sha256(here.read_bytes() + repr(_game_folders()).encode()).hexdigest()[:8]
    return _Compiled(str(here.with_name("__pycache__")), f"template-{ours}-%s")


def _local(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC).astimezone()


@cache
def _picture(symbol: str, css_class: str = "") -> Markup:
    opening = Markup('<svg class="{}"').format(css_class) if css_class else Markup("<svg")
    return opening + Markup(' aria-hidden="true"><use href="#{}"/></svg>').format(symbol)


def _as_data(value: Any) -> Markup:
    """JSON for an attribute in single quotes."""
    text = msgspec.json.encode(value).decode()
    return Markup(text.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;"))


@lru_cache(maxsize=1024)
def _day(day: date, language: str) -> str:
    return format_date(day, "long", locale=language)
