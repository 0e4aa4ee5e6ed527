"""Czech and English: which one a device gets, and the catalogues."""

import gettext
from io import BytesIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from starlette.requests import HTTPConnection

from app import folders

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


def translations(language: str) -> gettext.NullTranslations:
    """Compiled at start, so that no stale .mo file can exist. English is the source text."""
    catalogues = []
    for path in sorted((folders.LOCALES / language).glob("*.po")):
        compiled = BytesIO()
        with path.open("rb") as source:
            write_mo(compiled, read_po(source, locale=language))
        compiled.seek(0)
        catalogues.append(Translations(compiled))
    for catalogue in catalogues[1:]:
        catalogues[0].merge(catalogue)
    return catalogues[0] if catalogues else gettext.NullTranslations()


def _wish(part: str) -> tuple[str, float]:
    tag, _, weight = part.partition(";")
    try:
        quality = float(weight.strip().removeprefix("q=") or 1)
    except ValueError:
        quality = 0
    return tag.strip().lower().partition("-")[0], quality
