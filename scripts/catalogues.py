"""Keeps every language's catalogues in step with the words in the templates and the code.

A folder of `templates/` has a catalogue of its own if it is a game's, or if that catalogue exists.
Everything else belongs to `app`.
"""

import io
import sys
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po, write_po
from jinja2 import TemplateSyntaxError
from jinja2.ext import babel_extract

from app.games.registry import GAMES
from app.web.rendering.languages import SPOKEN

ROOT = Path(__file__).resolve().parent.parent
LOCALES = ROOT / "locales"
CZECH = LOCALES / "cs"
TRANSLATED = tuple(language for language in SPOKEN if language != "en")
JINJA = {"newstyle_gettext": "true", "trimmed": "true", "silent": "false"}


def header(language: str) -> str:
    """Babel's own has dates in it, so every run would change every file."""
    return rf"""msgid ""
msgstr ""
"Language: {language}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: {get_plural(language).plural_forms}\n"

"""


def sources() -> dict[str, list[Path]]:
    """The files that each catalogue takes its words from."""
    names = {"app", *(game.folder for game in GAMES.values())}
    names |= {path.stem for path in CZECH.glob("*.po")}
    found: dict[str, list[Path]] = {name: [] for name in sorted(names)}
    found["app"] += sorted(ROOT.glob("app/**/*.py"))
    for path in sorted(ROOT.glob("templates/**/*.*")):
        folder = path.relative_to(ROOT / "templates").parts[0]
        found[folder if folder in found else "app"].append(path)
    return found


def is_kept(name: str, language: str) -> bool:
    """A game may go without a language whose kin stands in. An empty file starts its catalogue."""
    is_optional = SPOKEN[language].kin and name in {game.folder for game in GAMES.values()}
    return not is_optional or (LOCALES / language / f"{name}.po").exists()


def updated(name: str, language: str = "cs") -> Catalog:
    """The words now in use, with the translations that the catalogue already has."""
    path = LOCALES / language / f"{name}.po"
    old = read_po(io.BytesIO(path.read_bytes() if path.exists() else b""), locale=language)
    new = read_po(io.BytesIO(header(language).encode()))
    for source in sources()[name]:
        for words, context in _words_in(source):
            plural = not isinstance(words, str)
            message = new.add(words, ("",) * new.num_plurals if plural else "", context=context)
            known = old.get(words, context)
            if known and known.pluralizable == plural:
                message.string, message.user_comments = known.string, known.user_comments
                message.flags |= known.flags & {"fuzzy"}
    return new


@cache
def _words_in(source: Path) -> list[tuple[str | tuple[str, ...], str | None]]:
    method, options = ("python", {}) if source.suffix == ".py" else (babel_extract, JINJA)
    try:
        found = extract_from_file(method, source, DEFAULT_KEYWORDS, options=options)
    except TemplateSyntaxError as error:
        sys.exit(f"{source.relative_to(ROOT)}:{error.lineno}: {error.message}")
    return [(words, context) for _line, words, _comments, context in found]


def untranslated(catalogue: Catalog) -> list[str]:
    """A fuzzy message counts: it is left out of the compiled catalogue."""
    return [
        str(message.id)
        for message in catalogue
        if message.id
        and (message.fuzzy or not all(message.string if message.pluralizable else [message.string]))
    ]


def as_text(catalogue: Catalog) -> str:
    entries = io.BytesIO()
    write_po(entries, catalogue, width=0, no_location=True, omit_header=True)
    return (header(str(catalogue.locale)) + entries.getvalue().decode()).rstrip() + "\n"


def main(names: list[str]) -> None:
    for name in names:
        if name not in sources() and not (ROOT / "templates" / name).is_dir():
            sys.exit(f"There is no folder templates/{name}. Catalogues: {', '.join(sources())}.")
    for name in names or sources():
        (CZECH / f"{name}.po").touch()
        for language in TRANSLATED:
            if is_kept(name, language):
                _write(name, language)


def _write(name: str, language: str) -> None:
    path, catalogue = LOCALES / language / f"{name}.po", updated(name, language)
    path.parent.mkdir(exist_ok=True)
    path.write_text(as_text(catalogue), encoding="utf-8", newline="\n")
    missing = len(untranslated(catalogue))
    print(f"{path.relative_to(ROOT)}: {len(catalogue)} entries, {missing} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
