"""Where the pawns stand in the picture, and who leads."""

from itertools import combinations, combinations_with_replacement

from app.games.raz_dva import layout
from app.games.raz_dva.board import SWAMP
from harness.race import caught, race

RESTING = [stone for stone in range(SWAMP.finish + 1) if stone not in SWAMP.shortcuts]
ENDS = (0, SWAMP.finish)


def crowds():
    """Four pawns on a stone, or on stones near enough to be in one another's way."""
    for stone in RESTING:
        here = layout.footprint(stone)
        near = [other for other in RESTING if here.gap(layout.footprint(other)) < 130]
        yield from ((stone, *others) for others in combinations_with_replacement(near, 3))


def test_no_pawn_hides_a_stone_a_sign_or_another_pawn():
    signs = list(layout.lettering())
    for stones in crowds():
        spots = layout.standing(stones)
        assert all(one.gap(other) >= 0 for one, other in combinations(spots, 2)), stones
        for stone, spot in zip(stones, spots, strict=True):
            others = [layout.footprint(other) for other in range(40) if other != stone]
            assert min(patch.gap(spot) for patch in others + signs) >= 0, stones
            assert stone in ENDS or layout.footprint(stone).gap(spot) > -10, stones
            assert spot.radius <= spot.x <= layout.WIDTH - spot.radius, stones
            assert spot.radius <= spot.y <= layout.HEIGHT - spot.radius, stones


def test_whoever_is_furthest_leads_and_nobody_while_all_are_level():
    assert race().seen_by(None).leaders == ()
    assert race(red=3, blue=12).seen_by(None).leaders == ("blue",)
    assert race(red=12, blue=3, green=12).seen_by(None).leaders == ("red", "green")


def test_missing_the_way_out_loses_the_lead():
    assert race(red=caught(29), blue=caught(26)).seen_by(None).leaders == ("blue",)


def test_the_first_one_home_keeps_the_lead():
    both = race(red=38, blue=38, green=3, finish="all").roll(1, "+", 1).roll(1, "+", 1)
    assert both.seen_by(None).leaders == ("red",)
