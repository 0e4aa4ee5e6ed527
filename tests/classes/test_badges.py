"""The pictures by which pupils find their names."""

from xml.etree import ElementTree

from app import folders
from app.web.rendering.languages import LANGUAGES, translations
from app.web.rendering.templating import environment

NUMBERS = range(40)


def names_in(language: str) -> list[str]:
    env = environment(language, translations(language), prefix="")
    macros = env.get_template("school/badges.html").module
    return [macros.badge_name(number) for number in NUMBERS]


def test_there_are_forty_pictures_each_with_its_own_name_in_every_language():
    sprite = ElementTree.parse(folders.STATIC / "school/badges.svg").getroot()
    assert [symbol.get("id") for symbol in sprite] == [f"b{number}" for number in NUMBERS]

    for language in LANGUAGES:
        names = set(names_in(language))
        assert len(names) == len(NUMBERS), language
        assert language == "en" or names.isdisjoint(names_in("en")), language
