"""Czech is the first language, so no sentence may be left in English."""

import pytest

from scripts import catalogues

pytestmark = pytest.mark.parametrize("name", catalogues.sources())


def test_every_sentence_in_use_has_its_czech(name):
    assert catalogues.untranslated(catalogues.updated(name)) == [], f"run ./scripts/words {name}"


def test_every_translation_has_the_placeholders_of_its_sentence(name):
    assert [(message.id, errors) for message, errors in catalogues.updated(name).check()] == []
