"""No sentence may be left untranslated, in any language."""

import gettext
import re

import pytest
from babel.messages.pofile import read_po

from app.web.rendering.languages import LANGUAGES
from scripts import catalogues

EACH = pytest.mark.parametrize(
    ("name", "language"),
    [
        (name, language)
        for name in catalogues.sources()
        for language in catalogues.TRANSLATED
        if catalogues.is_kept(name, language)
    ],
)


def forms(words) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


def placeholders(sentence: str) -> set[str]:
    return set(re.findall(r"%\(\w+\)\w", sentence))


def test_every_folder_is_a_language_that_is_offered_and_has_both_our_games():
    folders = [path for path in catalogues.LOCALES.iterdir() if path.is_dir()]
    assert {"en", *(folder.name for folder in folders)} == set(LANGUAGES)
    for folder in folders:
        assert {path.stem for path in folder.glob("*.po")} >= {"raz_dva", "ponozkozrouti"}


@EACH
def test_every_sentence_in_use_is_translated(name, language):
    missing = catalogues.untranslated(catalogues.updated(name, language))
    assert missing == [], f"run ./scripts/words {name}, and fill in locales/{language}/{name}.po"


@EACH
def test_every_translation_has_the_placeholders_of_its_sentence(name, language):
    catalogue = catalogues.updated(name, language)
    assert [(message.id, errors) for message, errors in catalogue.check()] == []
    assert [
        form
        for message in catalogue
        for form in forms(message.string)
        if message.id and form and placeholders(form) != placeholders(forms(message.id)[-1])
    ] == []


@EACH
def test_a_catalogue_counts_as_its_language_does(name, language):
    with (catalogues.LOCALES / language / f"{name}.po").open("rb") as file:
        stored = read_po(file)
    expected = catalogues.updated(name, language)
    assert {len(each.string) for each in stored if each.pluralizable} <= {expected.num_plurals}
    rules = [gettext.c2py(each.plural_expr) for each in (stored, expected)]
    assert [number for number in range(125) if rules[0](number) != rules[1](number)] == []


@EACH
def test_a_fuzzy_translation_counts_as_missing(name, language, monkeypatch, tmp_path):
    catalogue = catalogues.updated(name, language)
    before = len(catalogues.untranslated(catalogue))
    next(message for message in catalogue if message.id).flags.add("fuzzy")
    (tmp_path / language).mkdir()
    (tmp_path / language / f"{name}.po").write_text(catalogues.as_text(catalogue), encoding="utf-8")
    sources = catalogues.sources()
    monkeypatch.setattr(catalogues, "sources", lambda: sources)
    monkeypatch.setattr(catalogues, "LOCALES", tmp_path)
    assert len(catalogues.untranslated(catalogues.updated(name, language))) == before + 1
