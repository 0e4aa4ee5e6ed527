"""The shared suite can fail: each of its checks for secrets, verbs and tags catches a bad game."""

import dataclasses
from itertools import combinations, product

import pytest
from msgspec import Struct
from msgspec.structs import replace

from app.games.ponozkozrouti import GAME as HUNT
from app.games.protocol import Turn
from app.games.raz_dva import GAME as RACE
from tests.support import fair_play, secrecy
from tests.support.random_play import played_games


class Skipped(Struct, tag=str.lower):
    pass


def fails(check, game, naming, **sabotage):
    with pytest.raises(AssertionError, match=naming):
        check(dataclasses.replace(game, **sabotage), played_games(game.id, 2))


def misses_for_all(race, seat):
    return replace(RACE.view(race, seat), misses=RACE.view(race, race.turn).misses)


def tiles_in_telling_order(hunt, seat):
    view = HUNT.view(hunt, seat)
    order = sorted(view.monsters, reverse=hunt.tiles["b1"] < hunt.tiles["c2"])
    return replace(view, monsters={monster: view.monsters[monster] for monster in order})


def only_a_lucky_search(hunt):
    turn = HUNT.actions(hunt)
    if turn and "search" in turn.actions and not hunt.tiles[hunt.elf.cell].startswith(hunt.turn):
        return turn._replace(actions=tuple(a for a in turn.actions if a != "search"))
    return turn


@pytest.mark.parametrize(
    ("game", "sabotage", "part"),
    [
        (RACE, {"view": misses_for_all}, "view"),
        (HUNT, {"view": lambda hunt, seat: HUNT.view(hunt, seat or hunt.turn)}, "view"),
        (HUNT, {"view": tiles_in_telling_order}, "view"),
        (HUNT, {"actions": only_a_lucky_search}, "turn"),
    ],
)
def test_a_leak_in_a_view_or_an_offer_is_caught(game, sabotage, part):
    fails(secrecy.no_view_or_offer_depends_on_a_secret, game, f"leaks to .* by {part}", **sabotage)


def test_a_miss_that_everybody_hears_of_is_caught():
    check = secrecy.no_event_tells_more_than_the_view
    fails(check, RACE, "leaks to .* by events", witnessed=lambda events, _seat: events)


def test_a_secret_roll_that_an_event_tells_is_caught():
    def behind_a_screen(race, seat):
        hidden = replace(RACE.view(race, seat), roll=None, sum=None, number=None)
        return RACE.view(race, seat) if seat == race.turn else hidden

    check = secrecy.no_event_tells_more_than_the_view
    fails(check, RACE, "leaks to .* by events", view=behind_a_screen)


def test_a_leak_that_reaches_a_page_is_caught():
    def all_face_up(hunt, seat):
        return replace(HUNT.view(hunt, seat), face_up=hunt.tiles)

    check = secrecy.every_page_shows_the_actions_and_no_secret
    fails(check, HUNT, "by page, reconnect, update", view=all_face_up)


@pytest.mark.parametrize(
    ("game", "sabotage", "naming"),
    [
        (HUNT, {"redraw": lambda hunt, _seat, _chance: hunt}, "changes nothing"),
        (RACE, {"redraw": None}, "declares no redraw"),
        (HUNT, {"redraw": None, "view": lambda hunt, _seat: HUNT.view(hunt, None)}, "no redraw"),
    ],
)
def test_a_game_cannot_dodge_the_checks_for_secrets(game, sabotage, naming):
    fails(secrecy.a_game_that_hides_something_redraws_it, game, naming, **sabotage)


def test_a_reserved_verb_is_named():
    check = fair_play.no_action_has_a_verb_of_the_room
    fails(check, RACE, "verbs: cover", actions=lambda race: Turn(race.turn, ("roll", "cover:3")))


def test_a_tag_from_a_class_name_is_named():
    check = fair_play.no_stored_tag_comes_from_a_class_name
    fails(check, RACE, "tag of Skipped", event_type=RACE.event_type | Skipped)


@pytest.mark.parametrize(
    "players", [2, *(pytest.param(n, marks=pytest.mark.thorough) for n in (3, 4))]
)
def test_every_pair_of_option_values_is_played_at_each_table(players):
    games = played_games(HUNT.id, players)
    offered = HUNT.options(games[-1].options.campaign)
    assert len(offered) > len(HUNT.options(None))
    chosen = [{**g.options.room, **g.options.seats[g.seats[0]]} for g in games]
    for one, other in combinations(offered, 2):
        met = {(mix.get(one.name), mix.get(other.name)) for mix in chosen}
        assert met >= set(product(one.values, other.values))
