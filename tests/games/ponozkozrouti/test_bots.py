"""What a bot knows, and how well it plays."""

import random
from collections import Counter
from typing import get_args

import pytest
from msgspec.structs import replace

from app.commands.simulate import MOST_MOVES
from app.games.chance import Chance
from app.games.ponozkozrouti import GAME
from app.games.ponozkozrouti.memory import Memory
from app.games.ponozkozrouti.state import Hunt, Rule
from app.games.protocol import LEVELS, Colour, Level
from app.rooms import bots, play
from app.rooms.changes import Move, Tap
from app.rooms.match import Match
from app.rooms.people import Bot, Player
from app.rooms.room import Room
from harness.hunt import deal, hunt
from tests.support.knowledge import moved, reshuffled

RULES = get_args(Rule)


def luck(seed: int) -> Chance:
    return Chance(random.Random(seed).randrange)


def seated(state: Hunt, *levels: Level) -> Room:
    players = tuple(
        Player(number, colour, played_by=Bot(level))
        for number, (colour, level) in enumerate(zip(state.elves, levels, strict=True))
    )
    return Room(GAME.id, players=players, match=Match(state))


def moves(room: Room, seed: int = 0):
    """To the end of the game: the room before each move, and the change."""
    chance = luck(seed)
    while room.turn:
        assert room.version < MOST_MOVES, "the game does not end"
        change = play.bot_move(room, Tap("", set(), chance, chance, 0), room.version)
        yield room, change
        room = change.room


def sightings(room: Room, seed: int = 0):
    """After each move: the room, and where the tiles that each seat has ever been shown lie. Goes
    by the actions alone, since the view and the memory are on trial."""
    seen: dict[Colour, set[str]] = {seat: set() for seat in room.seats}
    for before, change in moves(room, seed):
        state, (verb, *cells) = before.match.state, change.effect(Move).action.split(":")
        for seat, known in seen.items():
            if verb == "search":
                known.add(state.elf.cell)
            elif verb == "swap" and len(known & set(cells)) == 1:
                known ^= set(cells)
            elif verb == "wash":
                seen[seat] = {moved(change.effect(Move)).get(cell, cell) for cell in known}
            elif verb == "peek" and seat == state.turn:
                known.update(cells)
            elif verb == "torch" and seat == state.turn:
                known.update(state.face_down_next_to(state.elf.cell))
        yield change.room, seen


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", [(), *((rule,) for rule in RULES), RULES[1:]], ids="+".join)
def test_a_bots_choice_does_not_depend_on_what_it_has_not_seen(level, rules):
    shuffler, differed = random.Random(0), 0
    first = seated(deal(*rules, players=3, memory=("blue",)), level, level, level)
    for room, seen in sightings(first):
        if bot := bots.to_move(room):
            state = reshuffled(room.match.state, seen[bot.colour], shuffler)
            other = replace(room, match=replace(room.match, state=state))
            differed += state != room.match.state
            here, there = (bots.choose(each, bot, luck(room.version)) for each in (room, other))
            assert here == there
            here, there = (
                bots.memories(room, each, (), luck(0))[bot.colour]
                for each in (room.match.state, state)
            )
            assert here == there
    assert differed > 20


def test_hard_knows_exactly_what_it_has_seen_through_every_swap_and_wash():
    swaps = 0
    for seed in range(12):
        first = seated(deal("swap", "torch", "washer", players=4, seed=seed), "hard", *3 * ["easy"])
        tiles = first.match.state.tiles
        for room, seen in sightings(first, seed):
            state = room.match.state
            swaps += any(state.tiles[cell] != tiles[cell] for cell in seen["red"])
            tiles = state.tiles
            known = room.match.memories["red"].tiles | GAME.view(state, "red").face_up
            assert known == {cell: tiles[cell] for cell in seen["red"]}
    assert swaps > 3


def test_easy_forgets_most_in_a_few_turns_normal_some_and_hard_nothing():
    ended = hunt().do("move:c3", "pass")
    kept = {}
    for level in LEVELS:
        memory, chance = Memory(ended.state.tiles), luck(0)
        for _turn in range(6):
            memory = GAME.remember(memory, level, ended.seen_by("red"), ended.events, chance)
        kept[level] = len(memory.tiles)
    assert kept["easy"] < 10 < kept["normal"] < kept["hard"] == 32


def test_a_bot_that_covers_a_seat_with_the_memory_help_uses_it():
    state = hunt(memory=("red",)).lay(e5="red:trunk").state.seen_by(("red",), ("e5",))
    assert GAME.bot(GAME.view(state, "red"), Memory(), "normal", luck(0)) == "move:e5"


@pytest.mark.parametrize(
    ("rule", "verb"),
    [
        ("cookies", "cookie"),
        ("torch", "torch"),
        ("smelly", "steal"),
        ("washer", "wash"),
        ("line", "hang"),
    ],
)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_uses_what_the_rooms_offer(level, rule, verb):
    games = (moves(seated(deal(rule, players=4, seed=s), *4 * [level]), s) for s in range(5))
    assert any(
        change.effect(Move).action.startswith(verb) for game in games for _room, change in game
    )


@pytest.mark.parametrize(
    ("better", "worse", "games"),
    [("normal", "easy", 30), pytest.param("hard", "normal", 100, marks=pytest.mark.thorough)],
)
def test_each_level_beats_the_one_below(better, worse, games):
    wins = Counter()
    for seed in range(games):
        *_, (_room, last) = moves(seated(deal(seed=seed), better, worse), seed)
        wins[last.room.result.order[0]] += 1
    assert wins["red"] > 1.2 * wins["blue"]
