"""Keeps the Czech catalogues in step with the words in the templates and the code.

A folder of `templates/` has a catalogue of its own if it is a game's, or if that catalogue exists.
Everything else belongs to `app`.
"""

import io
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po
from jinja2 import TemplateSyntaxError
from jinja2.ext import babel_extract

from app.games.registry import GAMES

ROOT = Path(__file__).resolve().parent.parent
CZECH = ROOT / "locales/cs"
# Babel's own header has dates in it, so every run would change every file.
HEADER = r"""msgid ""
msgstr ""
"Language: cs\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);\n"

"""
JINJA = {"newstyle_gettext": "true", "trimmed": "true", "silent": "false"}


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


def updated(name: str) -> Catalog:
    """The words now in use, with the translations that the catalogue already has."""
    path = CZECH / f"{name}.po"
    old = read_po(io.BytesIO(path.read_bytes() if path.exists() else HEADER.encode()), locale="cs")
    new = read_po(io.BytesIO(HEADER.encode()))
    for source in sources()[name]:
        method, options = ("python", {}) if source.suffix == ".py" else (babel_extract, JINJA)
        try:
            found = extract_from_file(method, source, DEFAULT_KEYWORDS, options=options)
        except TemplateSyntaxError as error:
            sys.exit(f"{source.relative_to(ROOT)}:{error.lineno}: {error.message}")
        for _line, words, _comments, context in found:
            plural = not isinstance(words, str)
            message = new.add(words, ("", "", "") if plural else "", context=context)
            known = old.get(words, context)
            if known and known.pluralizable == plural:
                message.string, message.user_comments = known.string, known.user_comments
                message.flags |= known.flags & {"fuzzy"}
    return new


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
    return (HEADER + entries.getvalue().decode()).rstrip() + "\n"


def main(names: list[str]) -> None:
    for name in names:
        if name not in sources() and not (ROOT / "templates" / name).is_dir():
            sys.exit(f"There is no folder templates/{name}. Catalogues: {', '.join(sources())}.")
    CZECH.mkdir(parents=True, exist_ok=True)
    for name in names or sources():
        path = CZECH / f"{name}.po"
        if not path.exists():
            path.write_text(HEADER, encoding="utf-8")
        catalogue = updated(name)
        path.write_text(as_text(catalogue), encoding="utf-8", newline="\n")
        missing = len(untranslated(catalogue))
        print(f"{path.relative_to(ROOT)}: {len(catalogue)} entries, {missing} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
