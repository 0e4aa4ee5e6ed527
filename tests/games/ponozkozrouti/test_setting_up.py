"""Laying the floor, and whose turn it is."""

from collections import Counter

import pytest

from harness.hunt import TWO_PAIRS, Moment, deal, hunt


@pytest.mark.parametrize("players", [2, 3, 4])
def test_all_the_tiles_lie_face_down_however_many_play(players):
    game = deal(players=players)
    assert set(Counter(game.tiles.values()).values()) == {2}
    assert len(game.tiles) == 32
    assert not {"a1", "f1", "f6", "a6"} & set(game.tiles)
    assert game.face_up == ()


def test_monsters_start_in_their_lairs_and_elves_in_the_middle():
    game = deal(players=4)
    assert game.monsters == {"violet": "a1", "orange": "f1", "pink": "f6", "teal": "a6"}
    cells = {seat: elf.cell for seat, elf in game.elves.items()}
    assert cells == {"red": "c3", "blue": "d3", "green": "d4", "yellow": "c4"}


def test_everybody_gets_four_tokens_and_a_sock_from_the_bag():
    table = Moment(deal(players=3)).seen_by(None)
    for elf in table.elves.values():
        assert sorted(elf.tokens) == ["basket", "dresser", "trunk", "wardrobe"]
        assert (len(elf.odd), elf.pairs, elf.cookies, elf.charges) == (1, (), 0, 0)
    assert table.bag == 37


def test_the_floor_and_the_first_player_are_drawn_by_lot():
    games = [deal(players=4, seed=seed) for seed in range(30)]
    assert {game.turn for game in games} == {"red", "blue", "green", "yellow"}
    assert len({tuple(game.tiles.values()) for game in games}) == 30


def test_only_the_very_first_turn_has_no_monster():
    first = Moment(deal())
    assert first.step == "move-elf"
    assert first.do("move:c2", "pass").actions == ("roll",)


def test_play_goes_round_in_seat_order():
    game, turns = hunt(players=3).do("move:c3", "pass"), []
    for cell in ("b1", "c1", "d1"):
        turns.append(game.turn)
        game = game.roll("violet").creep(cell, wakes=False)
        game = game.do(f"move:{game.elf(game.turn).cell}", "pass")
    assert turns == ["blue", "green", "red"]


def test_whoever_leaves_puts_their_socks_back_in_the_bag():
    game = hunt(players=3).give("blue", pairs=TWO_PAIRS)
    after = game.leave("blue")
    assert after.seen_by(None).bag == game.seen_by(None).bag + 5
    assert after.do("move:d3", "pass").turn == "green"


def test_whoever_leaves_in_the_middle_of_a_peek_does_not_hand_it_on():
    game = hunt(players=3).do("move:c3", "pass").awake(seat="blue").do("peek:b1").leave("blue")
    assert (game.turn, game.actions) == ("green", ("roll",))
    assert game.seen_by("green").peeked == {}
