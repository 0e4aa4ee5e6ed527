"""What every game's rules must hold to. Each check takes a game, and games of it as played."""

import random
from collections import Counter
from itertools import pairwise
from typing import Any

import msgspec

from app.games.chance import Chance
from app.games.protocol import FEWEST_PLAYERS, IllegalActionError
from app.rooms.actions import RESERVED
from harness.luck import scripted
from tests.support.random_play import play_on, stored, verbs_on_offer
from tests.support.tags import tagged

NONSENSE = {"", " ", ":", "start", "rematch", "\x00", "🐸"}
TRIED_AGAIN = 20


def every_game_ends_with_a_result_from_the_table(game, games):
    for played in games:
        end = played.moves[-1].state
        _has_ended(game, end, played.seats)
        assert 0 < game.result(end).turns < len(played.moves), played


def a_game_that_names_its_options_names_them_all_as_they_were_chosen(game, games):
    for played in games:
        named = game.played_with(played.moves[-1].state)
        chosen = played.options.room
        assert not named or named.keys() >= chosen.keys(), f"{game.id} names only {[*named]}"
        # In a house, one choice may bring others along.
        assert not named or played.options.campaign or named.items() >= chosen.items(), played


def no_action_has_a_verb_of_the_room(game, games):
    turns = (game.actions(move.state) for played in games for move in played.moves[:-1])
    taken = RESERVED & {action.partition(":")[0] for turn in turns for action in turn.actions}
    assert not taken, f"{game.id} uses reserved verbs: {', '.join(sorted(taken))}"


def no_stored_tag_comes_from_a_class_name(game, _games):
    """A subclass inherits a tag that is spelt out, and gets a new one otherwise."""
    for kind in tagged(game):
        renamed = msgspec.defstruct("Renamed", [], bases=(kind,))
        pinned = renamed.__struct_config__.tag == kind.__struct_config__.tag
        assert pinned, f"{game.id} takes the tag of {kind.__name__} from its class name"


def the_offered_actions_are_exactly_the_legal_ones(game, games):
    """Every action that was ever offered is tried in each kind of position. Further positions of
    a kind get the actions that they offer, and some others at random."""
    turns = (game.actions(move.state) for played in games for move in played.moves[:-1])
    known = {action for turn in turns for action in turn.actions}
    tried = sorted(known | NONSENSE | {f"{action} " for action in known})
    luck, met = random.Random(0), set()
    chance = Chance(luck.randrange)

    def accepts(state: Any, action: str) -> bool:
        try:
            game.apply(state, action, chance)
        except IllegalActionError:
            return False
        return True

    for played in games:
        for state in played.sample():
            offered, kind = sorted(game.actions(state).actions), verbs_on_offer(game, state)
            others = luck.choices(tried, k=TRIED_AGAIN) if kind in met else tried
            met.add(kind)
            assert [a for a in sorted({*offered, *others}) if accepts(state, a)] == offered, state
        assert not any(accepts(played.moves[-1].state, action) for action in tried), played


def a_stored_game_goes_on_as_if_it_had_never_been_put_away(game, games):
    for played in games:
        for before, move in pairwise(played.moves):
            loaded = stored(before.state, game.state_type)
            assert loaded == before.state
            state, events = game.apply(loaded, move.action, scripted(*move.draws))
            assert (state, list(events)) == (move.state, list(move.events))
            assert stored(events, list[game.event_type]) == list(events)
        assert stored(state, game.state_type) == state


def a_move_leaves_the_position_before_it_untouched(game, games):
    chance = Chance(random.Random(0).randrange)
    for played in games:
        for state in played.sample():
            snapshot = msgspec.json.encode(state)
            for action in game.actions(state).actions:
                game.apply(state, action, chance)
            assert msgspec.json.encode(state) == snapshot


def every_position_has_a_view_of_its_own_type_for_everybody(game, games):
    for played in games:
        for state in [*played.sample(), played.moves[-1].state]:
            for seat in (*played.seats, None):
                assert not isinstance(game.view(state, seat), game.state_type)


def the_others_can_play_to_the_end_whenever_somebody_leaves(game, games):
    """In each game: once as it begins, and once in the kind of position that was left least often.
    The two take turns at being played to the end."""
    luck, left_in = random.Random(0), Counter()
    for number, played in enumerate(games):
        rarest = min(played.sample()[::-1], key=lambda state: left_in[verbs_on_offer(game, state)])
        early = luck.choice(played.sample(0))
        left_in[verbs_on_offer(game, rarest)] += number % 2
        for state, to_the_end in ((early, not number % 2), (rarest, number % 2)):
            seats = list(played.seats)
            while len(seats) > FEWEST_PLAYERS and (turn := game.actions(state)):
                leaver = luck.choice([turn.seat, luck.choice(seats)])
                seats.remove(leaver)
                state, _events = game.leave(state, leaver, Chance(luck.randrange))
                assert stored(state, game.state_type) == state
                game.view(state, None)
                if to_the_end:
                    *on_the_way, end = play_on(game, state, seats, luck)
                    _has_ended(game, end.state, seats)
                    for move in on_the_way if game.check else ():
                        game.check(move.state, tuple(seats), (), played.options.campaign)


def _has_ended(game, state, seats):
    order, winners = game.result(state).order, game.winners_of(state)
    assert order or game.winners, f"{game.id} ranks nobody, and declares no winners"
    for named in (order, winners):
        assert len(set(named)) == len(named), f"{game.id} names a seat twice: {named}"
        assert set(named) <= set(seats), f"{game.id} names a seat that is not playing: {named}"


CHECKS = (
    every_game_ends_with_a_result_from_the_table,
    a_game_that_names_its_options_names_them_all_as_they_were_chosen,
    no_action_has_a_verb_of_the_room,
    no_stored_tag_comes_from_a_class_name,
    the_offered_actions_are_exactly_the_legal_ones,
    a_stored_game_goes_on_as_if_it_had_never_been_put_away,
    a_move_leaves_the_position_before_it_untouched,
    every_position_has_a_view_of_its_own_type_for_everybody,
    the_others_can_play_to_the_end_whenever_somebody_leaves,
)
