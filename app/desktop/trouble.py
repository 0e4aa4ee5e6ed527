"""What went wrong and what to do about it, in a parent's words."""

import gettext
import locale
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO

from babel import default_locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from app import folders

Translate = Callable[[str], str]


def explain(error: Exception) -> list[str]:
    """Advice in each language, and then a technical line for whoever the parent asks for help."""
    causes = {kind.__name__ for kind in type(error.__cause__).__mro__}
    said = [_("U stolu could not start.") + " " + _advice(causes, _) for _ in _languages()]
    return [*said, f"{type(error).__name__}: {error}"]


def no_browser(url: str) -> list[str]:
    said = [_("U stolu is running. Open this address in a browser:") for _ in _languages()]
    return [*said, url]


def _advice(causes: set[str], _: Translate) -> str:
    """Errors are told apart by name, because importing their classes may be what failed."""
    if "NewerDatabaseError" in causes:
        return _("Your games were saved by a newer U stolu. Start the newer one.")
    if "InUseError" in causes:
        return _(
            "Another U stolu is using your games and does not answer. Wait a minute and try"
            " again. If that does not help, restart the computer."
        )
    if "DatabaseError" in causes:
        return _(
            "Your saved games cannot be opened. Check that the disk is not full, and try again."
            " Delete nothing of U stolu's: somebody who knows computers can use the line below."
        )
    return _(
        "Restart the computer and try again. If that does not help, show the line below to"
        " somebody who knows computers."
    )


def _languages() -> Iterator[Translate]:
    """The system's language or else Czech, and then English: many Czechs have an English system."""
    with suppress(Exception):  # A damaged app can still say so in English.
        spoken = {folder.name for folder in folders.LOCALES.iterdir()}
        language = _system_language() if _system_language() in spoken else "cs"
        source, compiled = (folders.LOCALES / language / "app.po").read_bytes(), BytesIO()
        write_mo(compiled, read_po(BytesIO(source)))
        yield gettext.GNUTranslations(BytesIO(compiled.getvalue())).gettext
    yield str


def _system_language() -> str:
    """Windows has no `LANG`, and calls its locale something like `Slovak_Slovakia`."""
    name = default_locale() or locale.normalize((locale.getlocale()[0] or "").partition("_")[0])
    return name.partition("_")[0]
