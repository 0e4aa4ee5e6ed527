"""Families' databases hold these tags. A game may add to them, and never drop one."""

import pytest

from app.games.registry import GAMES
from tests.support.tags import tagged

RELEASED = {
    "raz-dva": """
        answer-parity answer-sum carried caught freed home missed opening over roll-parity
        roll-sign roll-sum rolled slid solved sorted starts stayed tied walked
    """,
    "ponozkozrouti": """
        awake choose-monster chose crept done drew elf-moved ended fed has-looked move-elf
        move-monster over paired peeked peeking returned roll rolled searched shining shone slept
        stank stole stuck swapped took walked woke won
    """,
}


@pytest.mark.parametrize("game_id", RELEASED)
def test_every_released_tag_is_still_read(game_id):
    configs = [kind.__struct_config__ for kind in tagged(GAMES[game_id])]
    assert set(RELEASED[game_id].split()) <= {config.tag for config in configs}
    assert {config.tag_field for config in configs} == {"type"}
