"""The rules page tells the rules of the table that it was opened from."""

from gettext import NullTranslations

from app.games.ponozkozrouti import GAME
from app.web.rendering.templating import environment

PLAIN = {"tokens": "any", "gentle": "off", "drawers": "off", "swap": "off"}


def page(chosen):
    rules = environment("en", NullTranslations(), "").get_template("ponozkozrouti/rules.html")
    return rules.render(game=GAME, chosen=chosen, token="", notice="", status=200, origin="")


def test_with_no_table_it_offers_every_variant_and_says_that_pairs_are_safe():
    told = page(None)
    assert all(words in told for words in ("Pairs are safe", "Gentle monsters", "Shut drawers"))
    assert "At this table" not in told


def test_a_table_reads_only_of_its_own_variants():
    told = page(PLAIN | {"gentle": "on", "rainbow": "on", "smelly": "off"})
    assert all(words in told for words in ("Any token", "Gentle monsters", "Rainbow socks"))
    assert not any(words in told for words in ("Shut drawers", "Smelly", "steals an odd sock"))
