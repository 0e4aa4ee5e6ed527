"""Czech is the first language, so no sentence may be left in English."""

import pytest

from scripts import catalogues

pytestmark = pytest.mark.parametrize("name", catalogues.sources())


def test_every_sentence_in_use_has_its_czech(name):
    assert catalogues.untranslated(catalogues.updated(name)) == [], f"run ./scripts/words {name}"


def test_every_translation_has_the_placeholders_of_its_sentence(name):
    assert [(message.id, errors) for message, errors in catalogues.updated(name).check()] == []


def test_a_fuzzy_translation_counts_as_missing(name, monkeypatch, tmp_path):
    text = (catalogues.CZECH / f"{name}.po").read_text(encoding="utf-8")
    before, mark, last = text.rpartition("\nmsgid ")
    (tmp_path / f"{name}.po").write_text(f"{before}\n#, fuzzy{mark}{last}", encoding="utf-8")
    sources = catalogues.sources()
    monkeypatch.setattr(catalogues, "sources", lambda: sources)
    monkeypatch.setattr(catalogues, "CZECH", tmp_path)
    assert len(catalogues.untranslated(catalogues.updated(name))) == 1
