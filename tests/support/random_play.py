"""Whole games, played from a seed through the protocol alone."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations_with_replacement, islice, pairwise
from typing import Any, NamedTuple

import msgspec

from app.games.chance import Chance
from app.games.protocol import COLOURS, LEVELS, AnyGame, AnyLegacy, Colour, Options
from app.games.registry import GAMES

MOST_MOVES = 20_000
SAMPLE = 30
"""How many of a game's positions get the checks that are too slow for all of them."""
MORE_MIXES = 4
GAMES_IN_A_HOUSE = 50
UNLIKE = "*"
"""In a mix: the seats take an option's values in turn."""


class Move(NamedTuple):
    """A position, and how it came about. The first of a game has no action."""

    state: Any
    action: str = ""
    draws: Sequence[int] = ()
    events: Sequence[Any] = ()


@dataclass(frozen=True)
class Played:
    seats: tuple[Colour, ...]
    options: Options
    moves: list[Move]

    def __repr__(self) -> str:
        return f"{self.seats} with {self.options}"

    def sample(self, size: int = SAMPLE) -> list[Any]:
        """The first positions, where games have rules of their own, and others at random."""
        states = [move.state for move in self.moves[:-1]]
        first, rest = states[: len(self.seats) + 1], states[len(self.seats) + 1 :]
        return first + random.Random(0).sample(rest, min(size, len(rest)))

    def of_each_kind(self, game: AnyGame) -> list[tuple[Any, Move]]:
        """The first and the last move of each kind, each with the position before it.

        A kind is a verb, the sorts of event that came of it, and the verbs on offer afterwards.
        """
        first, last = {}, {}
        for before, move in pairwise(self.moves):
            told = frozenset(map(type, move.events))
            kind = move.action.partition(":")[0], told, verbs_on_offer(game, move.state)
            (last if kind in first else first)[kind] = before.state, move
        return [*first.values(), *last.values()]


def verbs_on_offer(game: AnyGame, state: Any) -> frozenset[str]:
    turn = game.actions(state)
    return frozenset(action.partition(":")[0] for action in (turn.actions if turn else ()))


def mixes(
    game: AnyGame, seats: tuple[Colour, ...], campaign: Any, luck: random.Random
) -> Iterator[Options]:
    """Every pair of option values, and a few more mixes. All mixes would be far too many."""
    offered = game.options(campaign)
    values = {o.name: (*o.values, UNLIKE) if o.per_seat else o.values for o in offered}

    def any_mix() -> dict[str, str]:
        return {name: luck.choice(among) for name, among in values.items()}

    def pairs(mix: dict[str, str]) -> set[tuple[tuple[str, str], ...]]:
        return set(combinations_with_replacement(mix.items(), 2))

    every = [(name, value) for name, among in values.items() for value in among]
    left = {(a, b) for a, b in combinations_with_replacement(every, 2) if a == b or a[0] != b[0]}
    chosen = [any_mix() for _ in range(MORE_MIXES)]
    while left := left.difference(*map(pairs, chosen)):
        tried = [any_mix() | dict(min(left)) for _ in range(20)]
        chosen.append(max(tried, key=lambda mix: len(pairs(mix) & left)))
    for mix in chosen:
        own = {
            seat: {
                o.name: o.values[i % len(o.values)] if mix[o.name] == UNLIKE else mix[o.name]
                for o in offered
                if o.per_seat
            }
            for i, seat in enumerate(seats)
        }
        yield Options({o.name: mix[o.name] for o in offered if not o.per_seat}, own, campaign)


def play_on(game: AnyGame, state: Any, seats: Sequence[Colour], luck: random.Random) -> list[Move]:
    """To the end. Half the taps are blind and half a bot's, so that the game gets somewhere."""
    moves, unlogged_chance = [Move(state)], Chance(luck.randrange)
    levels = {seat: luck.choice(LEVELS) for seat in seats}
    memories = dict.fromkeys(seats, game.memory_type())
    while turn := game.actions(state):
        assert len(moves) < MOST_MOVES, "the game does not end"
        assert turn.seat in seats
        assert game.result(state) is None
        views = {seat: game.view(state, seat) for seat in seats}
        for seat in seats:
            seen = views[seat], game.witnessed(moves[-1].events, seat)
            memories[seat] = game.remember(memories[seat], levels[seat], *seen, unlogged_chance)
        advice = game.bot(views[turn.seat], memories[turn.seat], levels[turn.seat], unlogged_chance)
        assert advice in turn.actions
        action, chance = luck.choice([advice, luck.choice(turn.actions)]), Chance(luck.randrange)
        state, events = game.apply(state, action, chance)
        moves.append(Move(state, action, chance.draws, events))
    for memory in memories.values():
        assert stored(memory, game.memory_type) == memory
    return moves


def play(game: AnyGame, seats: tuple[Colour, ...], options: Options, luck: random.Random) -> Played:
    first = game.start(seats, options, Chance(luck.randrange))
    return Played(seats, options, play_on(game, first, seats, luck))


def play_mixes(game: AnyGame, players: int) -> list[Played]:
    """A game for each mix: in a room, and in a house that has earned all its options."""
    luck = random.Random(players)

    def with_campaign(campaign: Any) -> Iterator[Played]:
        for options in mixes(game, COLOURS[:players], campaign, luck):
            seats = tuple(sorted(luck.sample(COLOURS, players), key=COLOURS.index))
            own = dict(zip(seats, options.seats.values(), strict=True))
            yield play(game, seats, replace(options, seats=own), luck)

    games = list(with_campaign(None))
    if game.legacy:
        ends = (played.moves[-1].state for played in games)
        campaign = _grown(game.legacy, next(filter(game.winners_of, ends)))
        # A campaign that brings no options has no new mixes, so one game in a house will do.
        brings_none = game.options(campaign) == game.options(None)
        games += islice(with_campaign(campaign), 1 if brings_none else None)
    return games


def _grown(legacy: AnyLegacy, finished: Any) -> Any:
    campaign = legacy.campaign_type()
    for _ in range(GAMES_IN_A_HOUSE):
        campaign = legacy.after(campaign, finished)
        while legacy.rite(campaign):
            campaign = legacy.perform(campaign)
        campaign = legacy.next_season(campaign) or campaign
    return campaign


@cache
def played_games(game_id: str, players: int) -> list[Played]:
    return play_mixes(GAMES[game_id], players)


def stored(value: Any, kind: Any) -> Any:
    return _decoder(kind).decode(msgspec.json.encode(value))


_decoder = cache(msgspec.json.Decoder)
