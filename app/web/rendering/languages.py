"""The languages: which one a device gets, and the catalogues."""

import gettext
from functools import cache
from io import BytesIO
from typing import NamedTuple

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from starlette.requests import HTTPConnection

from app import folders
from app.games.registry import GAMES


class Language(NamedTuple):
    name: str
    """In its own words."""
    kin: str | None = None
    """One that its speakers understand. It stands in for a missing catalogue, sentence or voice."""


# English is the source text. Each of the others has a folder in `locales/`.
SPOKEN = {
    "cs": Language("Česky"),
    "en": Language("English"),
    "sk": Language("Slovensky", kin="cs"),
}
LANGUAGES = tuple(SPOKEN)
COOKIE = "lang"
_LONGEST_WISHES = 500


def language_of(request: HTTPConnection) -> str:
    for chosen in (request.query_params.get("lang"), request.cookies.get(COOKIE)):
        if chosen in LANGUAGES:
            return str(chosen)
    header = request.headers.get("accept-language", "")[:_LONGEST_WISHES]
    wishes = [_wish(part) for part in header.split(",")]
    wanted = [tag for tag, weight in sorted(wishes, key=lambda wish: -wish[1]) if weight > 0]
    fallback = "cs" if set(wanted) <= {"", "*"} else "en"
    return next((tag for tag in wanted if tag in SPOKEN), fallback)


def translations(language: str, folder: str | None = None) -> gettext.NullTranslations:
    """For a game's folder, its own catalogue and then the app's. With none, the app's come first.

    Each is followed by its kin's, so that a game's word is never taken from another catalogue.
    """
    games = {game.folder for game in GAMES.values()}
    understood = [each for each in (language, SPOKEN[language].kin) if each]
    names = {path.stem for each in understood for path in (folders.LOCALES / each).glob("*.po")}
    shared = sorted(names - games, reverse=True)
    chain = gettext.NullTranslations()
    for name in [folder, *shared] if folder else [*shared, *sorted(games)]:
        for each in understood:
            if (path := folders.LOCALES / each / f"{name}.po").exists():
                chain.add_fallback(Translations(BytesIO(_compiled(path.read_bytes(), each))))
    return chain


@cache
def _compiled(source: bytes, language: str) -> bytes:
    """Compiles a .po file in memory, so that no stale .mo file can exist."""
    catalogue, compiled = read_po(BytesIO(source), locale=language), BytesIO()
    for message in catalogue:
        if message.pluralizable and not all(message.string or ()):
            message.string = ""  # Babel would fill it with English, ahead of the kin's.
    write_mo(compiled, catalogue)
    return compiled.getvalue()


def _wish(part: str) -> tuple[str, float]:
    tag, _, weight = part.partition(";")
    try:
        quality = float(weight.strip().removeprefix("q=") or 1)
    except ValueError:
        quality = 0
    return tag.strip().lower().partition("-")[0], quality
