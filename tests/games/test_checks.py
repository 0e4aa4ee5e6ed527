"""A game from outside is either refused, or as good as one that was played here."""

import random
from functools import cache
from gettext import NullTranslations

import msgspec
import pytest

from app.games.chance import Chance
from app.games.ponozkozrouti.campaign.progress import ROOMS, Campaign
from app.games.protocol import COLOURS, Options
from app.games.raz_dva.creatures import Wildlife
from app.games.registry import GAMES
from app.rooms.scene import Play
from app.web.rendering.templating import environment
from harness.race import race
from tests.support.mutation import mutated
from tests.support.random_play import play_on

CAMPAIGNS = {"ponozkozrouti": Campaign(doors=len(ROOMS)), "raz-dva": Wildlife(creatures=12)}
CHECKED = pytest.mark.parametrize("game_id", [name for name, game in GAMES.items() if game.check])


@cache
def positions(game_id):
    """Seats and state, all through games with any options, in which somebody may leave."""
    game, campaign, luck, found = GAMES[game_id], CAMPAIGNS.get(game_id), random.Random(1), []
    chance = Chance(luck.randrange)

    def choices(per_seat):
        offered = game.options(campaign)
        return {o.name: luck.choice(o.values) for o in offered if o.per_seat == per_seat}

    for _ in range(30):
        seats = tuple(sorted(luck.sample(COLOURS, luck.randint(2, 4)), key=COLOURS.index))
        options = Options(choices(False), {seat: choices(True) for seat in seats}, campaign)
        state = game.start(seats, options, chance)
        while game.actions(state):
            states = [move.state for move in play_on(game, state, seats, luck)[:-1]]
            found += [(seats, each) for each in states]
            if len(seats) == 2:
                break
            leaver, moment = luck.choice(seats), luck.choice([*states[:2], *luck.sample(states, 1)])
            state, seats = (
                game.leave(moment, leaver, chance)[0],
                tuple(s for s in seats if s != leaver),
            )
    return found


@cache
def macros(game):
    env = environment("en", NullTranslations(), "")
    return env.get_template(f"{GAMES[game].folder}/play.html").module


def shown(game, state, seats):
    parts, turn, html = macros(game.id), game.actions(state), ""
    for eyes in (turn.seat, None):
        actions, names = turn.actions if eyes else (), {seat: seat for seat in seats}
        play = Play(turn.seat, actions, False, game.view(state, eyes), names, {}, game.scenery)
        html += "".join([parts.prompt(play), parts.board(play), parts.tray(play)])
        html += "".join(parts.seat(play, seat) for seat in seats)
    return html


@CHECKED
def test_every_position_of_random_play_is_accepted(game_id):
    for seats, state in positions(game_id):
        GAMES[game_id].check(state, seats, (), CAMPAIGNS.get(game_id))


@CHECKED
@pytest.mark.parametrize("mutants", [200, pytest.param(1000, marks=pytest.mark.thorough)])
def test_a_spoilt_position_is_refused_or_shows_and_plays_to_its_end(game_id, mutants):
    game, campaign, luck = GAMES[game_id], CAMPAIGNS.get(game_id), random.Random(2)
    sample = luck.sample(positions(game_id), 200)
    plain = [msgspec.json.decode(msgspec.json.encode(state)) for _seats, state in sample]
    refused = accepted = 0
    for _ in range(mutants):
        index = luck.randrange(len(sample))
        seats, before = sample[index]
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
