"""Czech and English: which one a device gets, and the catalogues."""

import gettext
from functools import cache
from io import BytesIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from starlette.requests import HTTPConnection

from app import folders
from app.games.registry import GAMES

LANGUAGES = ("cs", "en")
COOKIE = "lang"
_UNDERSTOOD = {"cs": "cs", "sk": "cs", "en": "en"}
_LONGEST_WISHES = 500


def language_of(request: HTTPConnection) -> str:
    for chosen in (request.query_params.get("lang"), request.cookies.get(COOKIE)):
        if chosen in LANGUAGES:
            return str(chosen)
    header = request.headers.get("accept-language", "")[:_LONGEST_WISHES]
    wishes = [_wish(part) for part in header.split(",")]
    wanted = [tag for tag, weight in sorted(wishes, key=lambda wish: -wish[1]) if weight > 0]
    fallback = "cs" if set(wanted) <= {"", "*"} else "en"
    return next((_UNDERSTOOD[tag] for tag in wanted if tag in _UNDERSTOOD), fallback)


def translations(language: str, folder: str | None = None) -> gettext.NullTranslations:
    """For a game's folder, its own catalogue and then the app's. With none, the app's come first.

    English is the source text.
    """
    games = {game.folder for game in GAMES.values()}
    paths = {path.stem: path for path in sorted((folders.LOCALES / language).glob("*.po"))}
    shared = [name for name in reversed(paths) if name not in games]
    chain = gettext.NullTranslations()
    for name in [folder, *shared] if folder else [*shared, *sorted(games)]:
        if name in paths:
            chain.add_fallback(Translations(BytesIO(_compiled(paths[name].read_bytes(), language))))
    return chain


@cache
def _compiled(source: bytes, language: str) -> bytes:
    """At start, so that no stale .mo file can exist."""
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(source), locale=language))
    return compiled.getvalue()


def _wish(part: str) -> tuple[str, float]:
    tag, _, weight = part.partition(";")
    try:
        quality = float(weight.strip().removeprefix("q=") or 1)
    except ValueError:
        quality = 0
    return tag.strip().lower().partition("-")[0], quality
