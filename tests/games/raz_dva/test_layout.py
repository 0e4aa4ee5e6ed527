"""Where the pawns stand in the picture, and who leads."""

from itertools import combinations
from math import dist

import pytest

from app.games.protocol import COLOURS
from app.games.raz_dva.board import BOARDS, Pawn
from app.games.raz_dva.layout import HEIGHT, LAYOUTS, PAWN_RADIUS, WIDTH
from harness.race import caught, race


@pytest.mark.parametrize("swamp", BOARDS)
def test_stones_lie_apart_and_each_next_to_the_one_before(swamp):
    board, stones = BOARDS[swamp], LAYOUTS[swamp].stones
    assert len(stones) == board.finish + 1
    assert min(dist(one, other) for one, other in combinations(stones, 2)) > 95
    for stone in range(board.finish):
        pawn = Pawn(stone, caught=board.entrance <= stone <= board.loop_end and stone != board.exit)
        assert dist(stones[stone], stones[board.ahead(pawn)]) < 150, stone


@pytest.mark.parametrize("swamp", BOARDS)
@pytest.mark.parametrize("crowd", [1, 2, 3, 4])
def test_pawns_stand_on_their_stone_in_the_picture_and_show_their_faces(swamp, crowd):
    layout = LAYOUTS[swamp]
    for stone, middle in enumerate(layout.stones):
        pawns = dict.fromkeys(COLOURS[:crowd], Pawn(stone))
        places = list(layout.places(pawns).values())
        for x, y, scale in places:
            radius = PAWN_RADIUS * scale
            assert min(layout.stones, key=lambda at: dist(at, (x, y))) == middle, stone
            assert dist(middle, (x, y)) <= (10 if crowd == 1 else 65), stone
            assert min(x, y, WIDTH - x, HEIGHT - y) >= radius - 15, stone
        for one, other in combinations(places, 2):
            assert dist(one[:2], other[:2]) > 1.5 * PAWN_RADIUS * one.scale, stone


def test_whoever_is_furthest_leads_and_nobody_while_all_are_level():
    assert race().seen_by(None).leaders == ()
    assert race(red=3, blue=12).seen_by(None).leaders == ("blue",)
    assert race(red=12, blue=3, green=12).seen_by(None).leaders == ("red", "green")


def test_missing_the_way_out_loses_the_lead():
    assert race(red=caught(29), blue=caught(26)).seen_by(None).leaders == ("blue",)


def test_the_first_one_home_keeps_the_lead():
    both = race(red=38, blue=38, green=3, finish="all").roll(1, "+", 1).roll(1, "+", 1)
    assert both.seen_by(None).leaders == ("red",)
