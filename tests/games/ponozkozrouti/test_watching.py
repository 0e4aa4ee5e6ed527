"""What a waiting player should notice."""

import pytest

from harness.hunt import hunt, together


def cues(game):
    return game.seen_by(None).cues


def green_turned_up(game):
    return game.lay(b2="green:trunk").do("move:b2", "search")


def test_a_tile_that_is_turned_back_is_pointed_out_to_the_elf_whom_it_would_pay():
    game = green_turned_up(hunt(players=3))
    assert (cues(game), game.seen_by(None).finds) == ({"green": "yours"}, {"b2": "green"})
    assert game.roll("pink").seen_by("green").finds == {}


@pytest.mark.parametrize("tokens", [(), ("basket",)])
def test_a_tile_that_would_not_pay_is_not_pointed_out(tokens):
    assert cues(green_turned_up(hunt(players=3).give("green", tokens=tokens))) == {}


def test_a_peek_is_pointed_out_only_where_everybody_sees_it():
    assert cues(hunt().lay(b1="blue:trunk").awake().do("peek:b1")) == {}
    dozing = together().lay(c1="blue:trunk").prowl("violet", wakes=False)
    [cell, *_others] = dozing.offers("peek")
    assert cues(dozing.lay(**{cell: "blue:trunk"}).do(f"peek:{cell}")) == {"blue": "yours"}


def test_beside_an_awake_monster_one_elf_is_warned_and_a_safe_one_is_comforted():
    places = {"players": 4, "violet": "b2", "blue": "b1", "green": "a2"}
    game = hunt(**places).helped(safe=("green",)).awake()
    assert cues(game) == {"blue": "beware", "green": "shielded"}
    assert cues(game.give("blue", odd=())) == {"green": "shielded"}
    assert cues(hunt("gentle", **places).awake()) == {}


def test_the_next_player_is_told_so_once_the_elf_sets_out():
    assert cues(hunt(players=3)) == {"blue": "next"}
    assert cues(hunt(players=3).to_roll()) == {}
