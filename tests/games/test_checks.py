"""A game from outside is either refused, or as good as one that was played here."""

import random
from functools import cache
from gettext import NullTranslations

import msgspec
import pytest

from app.games.chance import Chance
from app.games.protocol import FEWEST_PLAYERS
from app.games.raz_dva.dice import Sum
from app.games.raz_dva.state import Lay, Roll
from app.games.registry import GAMES
from app.rooms.scene import Play
from app.web.rendering.parts import Parts
from app.web.rendering.templating import environment
from harness.race import race
from tests.support.mutation import mutated
from tests.support.random_play import play_on, played_games

CHECKED = pytest.mark.parametrize("game_id", [name for name, game in GAMES.items() if game.check])
THOROUGH = pytest.mark.thorough


@cache
def positions(game_id, players):
    """Seats, state and campaign: all through the games of random play, and as somebody leaves."""
    game, luck, found = GAMES[game_id], random.Random(1), []
    for played in played_games(game_id, players):
        seats, campaign = played.seats, played.options.campaign
        found += [(seats, move.state, campaign) for move in played.moves[:-1]]
        for state in played.sample() if players > FEWEST_PLAYERS else ():
            leaver = luck.choice(seats)
            rest = game.leave(state, leaver, Chance(luck.randrange))[0]
            if game.actions(rest):
                found.append((tuple(seat for seat in seats if seat != leaver), rest, campaign))
    return found


@cache
def macros(game):
    return Parts(environment("en", NullTranslations(), ""), GAMES[game])


def shown(game, state, seats):
    parts, turn, html = macros(game.id), game.actions(state), ""
    for eyes in (turn.seat, None):
        actions, names = turn.actions if eyes else (), {seat: seat for seat in seats}
        play = Play(turn.seat, actions, False, game.view(state, eyes), names, {}, game.scenery)
        html += "".join([parts.prompt(play), parts.board(play), parts.tray(play)])
        html += "".join(parts.seat(play, seat) for seat in seats)
    return html


@CHECKED
@pytest.mark.parametrize("players", [2, *(pytest.param(n, marks=THOROUGH) for n in (3, 4))])
def test_every_position_of_random_play_is_accepted(game_id, players):
    for seats, state, campaign in positions(game_id, players):
        GAMES[game_id].check(state, seats, (), campaign)


@CHECKED
@pytest.mark.parametrize(
    ("players", "mutants"), [(2, 340), *(pytest.param(n, 330, marks=THOROUGH) for n in (3, 4))]
)
def test_a_spoilt_position_is_refused_or_shows_and_plays_to_its_end(game_id, players, mutants):
    game, luck = GAMES[game_id], random.Random(players)
    sample = luck.choices(positions(game_id, players), k=200)
    plain = [msgspec.json.decode(msgspec.json.encode(state)) for _seats, state, _house in sample]
    refused = accepted = 0
    for _ in range(mutants):
        index = luck.randrange(len(sample))
        seats, before, campaign = sample[index]
        try:
            state = msgspec.convert(mutated(plain[index], plain, luck), game.state_type)
        except msgspec.ValidationError:
            continue
        if state == before:
            continue
        try:
            game.check(state, seats, (), campaign)
        except ValueError:
            refused += 1
            continue
        accepted += 1
        html = shown(game, state, seats)
        assert all(f'value="{action}"' in html for action in game.actions(state).actions), state
        moves = play_on(game, state, seats, luck)
        assert game.result(moves[-1].state)
        for move in moves[:-1][:20]:
            game.check(move.state, seats, (), campaign)
    assert min(refused, accepted) > 0.03 * mutants


def test_a_finisher_who_has_left_keeps_their_place():
    state = msgspec.structs.replace(race().state, until_all_home=True, home=("yellow",))
    GAMES["raz-dva"].check(state, tuple(state.pawns), (), None)


def test_dice_cannot_wait_to_be_laid_on_an_even_or_odd_stone():
    def laying_on(stone):
        thrown = Sum(5, "+", 3)
        changes = {"phase": Lay(thrown), "roll": Roll("red", thrown.faces), "hands": ("red",)}
        state = msgspec.structs.replace(race(red=stone, tap=("red",)).state, **changes)
        GAMES["raz-dva"].check(state, tuple(state.pawns), (), None)

    laying_on(3)
    with pytest.raises(ValueError, match="phase"):
        laying_on(1)
