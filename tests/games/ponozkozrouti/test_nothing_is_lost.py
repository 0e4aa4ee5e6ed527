"""What holds after every move of seeded random play, in every mix of the rules."""

import random
from collections import Counter
from itertools import combinations
from typing import get_args

import pytest

from app.games.ponozkozrouti import GAME
from app.games.ponozkozrouti.floor import LAIRS, TILES
from app.games.ponozkozrouti.state import Hunt, Rule
from harness.luck import scripted
from tests.support.random_play import played_games, stored

TABLES = (2, 3, 4)


@pytest.fixture(params=[2, *(pytest.param(n, marks=pytest.mark.thorough) for n in TABLES[1:])])
def players(request) -> int:
    return request.param


def positions(players: int) -> list[Hunt]:
    return [
        move.state for played in played_games("ponozkozrouti", players) for move in played.moves
    ]


def assert_has_all_its_socks(hunt: Hunt) -> None:
    socks = Counter(hunt.bag)
    for lair in hunt.lairs.values():
        socks.update(lair)
    for elf in hunt.elves.values():
        socks.update(sum(elf.pairs, elf.odd + elf.drawn))
    socks.update(
        hunt.drum + hunt.line + (sum(hunt.team.kept, hunt.team.eaten) if hunt.team else ())
    )
    fifth = "boomerang" if "boomerang" in hunt.rules else "zigzag"
    in_the_box = dict.fromkeys(
        ["stripes", "dots", "stars", "hearts", fifth], 12 if hunt.team else 8
    )
    assert socks == in_the_box | ({"rainbow": 4} if "rainbow" in hunt.rules else {}), hunt
    assert min(hunt.bag.values()) >= 0


@pytest.mark.thorough
def test_every_two_rooms_or_variants_are_played_together_and_apart_with_and_without_memory():
    starts = [
        played.moves[0].state
        for players in TABLES
        for played in played_games("ponozkozrouti", players)
    ]
    mixed = [state.rules for state in starts if 0 < len(state.seen) < len(state.elves)]
    for one, other in combinations(get_args(Rule), 2):
        assert len({(one in state.rules, other in state.rules) for state in starts}) == 4
    for rule in get_args(Rule):
        assert {rule in rules for rules in mixed} == {True, False}


@pytest.mark.thorough
def test_every_room_and_variant_is_played_alone_together_and_against_the_king():
    starts = [
        played.moves[0].state
        for players in TABLES
        for played in played_games("ponozkozrouti", players)
    ]
    for rule in get_args(Rule):
        teams = [state.team for state in starts if rule in state.rules]
        assert {team and team.king for team in teams} == {None, False, True}, rule


def test_no_sock_is_lost_or_made_even_when_somebody_leaves(players):
    luck = random.Random(0)
    for hunt in positions(players):
        assert_has_all_its_socks(hunt)
        if players > 2:
            assert_has_all_its_socks(GAME.leave(hunt, luck.choice([*hunt.elves]), scripted())[0])


def test_the_floor_keeps_its_tiles_and_every_figure_has_a_cell_to_itself(players):
    for hunt in positions(players):
        assert sorted(hunt.tiles.values()) == sorted(TILES)
        assert len(hunt.figures) == len(LAIRS) + bool(hunt.team and hunt.team.king) + players
        assert all(elf.cell in hunt.tiles for elf in hunt.elves.values())
        assert stored(hunt, Hunt) == hunt


def test_until_the_win_nobody_holds_a_pair_without_wearing_it(players):
    for hunt in filter(GAME.actions, positions(players)):
        for elf in hunt.elves.values():
            assert hunt.team or len(elf.pairs) < 3
            assert len(set(elf.odd)) == len(elf.odd)
            assert "rainbow" not in elf.odd or len(elf.odd) == 1
