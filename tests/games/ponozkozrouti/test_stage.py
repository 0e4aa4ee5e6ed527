"""The symbols that are drawn from data."""

import re
from gettext import NullTranslations
from itertools import combinations

from app.games.ponozkozrouti import GAME
from app.games.ponozkozrouti.floor import FURNITURE
from app.web.rendering.templating import environment


def test_every_set_of_tokens_that_a_player_can_have_left_is_drawn():
    stage = environment("en", NullTranslations(), "").get_template("ponozkozrouti/stage.html")
    drawn = re.findall(r'id="tokens-([^"]*)"', stage.render(GAME.scenery))
    sets = [left for size in range(len(FURNITURE) + 1) for left in combinations(FURNITURE, size)]
    assert sorted(drawn) == sorted("-".join(left) for left in sets)
