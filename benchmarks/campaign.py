"""Bots play Ponožkožrouti: how often they win together, and how often each room's rule is used.

Run with `python -m benchmarks.campaign [GAMES]`. It prints the tables of docs/rules.md.
"""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from statistics import fmean
from typing import NamedTuple, get_args

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import GAME, strengths
from app.games.ponozkozrouti import events as told
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.floor import KING_START
from app.games.ponozkozrouti.state import Hunt, Rule, Strength
from app.games.protocol import COLOURS, LEVELS, Level, Options

PLAYERS = (2, 3, 4)
USES: dict[Rule, Callable[[Event], bool]] = {
    "rainbow": lambda event: isinstance(event, told.Paired) and "rainbow" in event.pair,
    "smelly": lambda event: isinstance(event, told.Stank),
    "cookies": lambda event: isinstance(event, told.Fed),
    "torch": lambda event: isinstance(event, told.Shone),
    "washer": lambda event: isinstance(event, told.Washed),
    "boomerang": lambda event: isinstance(event, told.Flew | told.Again),
    "tunnels": lambda event: isinstance(event, told.Walked | told.Crept) and event.crawls,
    "line": lambda event: isinstance(event, told.Hung),
}


class Figures(NamedTuple):
    won: float
    """The percentage of games that any elf won."""
    turns: float
    used: dict[Rule, float]
    """The percentage of games in which each rule came into play."""


def figures(
    games: int,
    players: int,
    *rules: Rule,
    together: str = "off",
    level: Level = "normal",
    king_tries: int | None = None,
) -> Figures:
    chance = Chance(random.Random(players).randrange)
    seats = COLOURS[:players]
    options = Options({"tokens": "any", "together": together, **dict.fromkeys(rules, "on")})
    won, turns, used = 0, 0, Counter[Rule]()
    for _ in range(games):
        hunt = GAME.start(seats, options, chance)
        if hunt.team and king_tries is not None:
            team = strengths.team(hunt.team.strength, players, hunt.rules, king_tries)
            hunt = replace(hunt, team=team, monsters={**hunt.monsters, "king": KING_START})
        end, events = _play(hunt, level, chance)
        won, turns = won + bool(end.winners), turns + end.turns
        used.update(rule for rule in rules if rule in USES and any(map(USES[rule], events)))
        chance.draws.clear()
    return Figures(100 * won / games, turns / games, {r: 100 * used[r] / games for r in rules})


def _play(hunt: Hunt, level: Level, chance: Chance) -> tuple[Hunt, list[Event]]:
    memories = dict.fromkeys(hunt.elves, GAME.memory_type())
    story: list[Event] = []
    while turn := GAME.actions(hunt):
        action = GAME.bot(GAME.view(hunt, turn.seat), memories[turn.seat], level, chance)
        hunt, events = GAME.apply(hunt, action, chance)
        story += events
        for seat, memory in memories.items():
            memories[seat] = GAME.remember(memory, level, GAME.view(hunt, seat), events, chance)
    return hunt, story


def _row(name: str, cells: Iterable[str]) -> None:
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def _outcomes(name: str, found: Iterable[Figures]) -> None:
    _row(name, (f"{each.won:.0f} %, {each.turns:.0f} turns" for each in found))


def main(games: int) -> None:
    for strength in get_args(Strength):
        _outcomes(f"`{strength}`", (figures(games, n, together=strength) for n in PLAYERS))
    games //= 5
    _row("A usual game", (f"{figures(games, n).turns:.0f} turns" for n in PLAYERS))
    for level in LEVELS[::2]:
        found = (figures(games, n, together="normal", level=level) for n in PLAYERS)
        _outcomes(f"`normal`, with `{level}` bots", found)
    mixes: list[tuple[Rule, ...]] = [("gentle",), tuple(USES)[:4], tuple(USES)[4:]]
    for mix in mixes:
        found = (figures(games, n, *mix, together="normal") for n in PLAYERS)
        _outcomes(f"`normal`, with {', '.join(mix)}", found)
    for tries in (0, 3):
        found = (figures(games, n, together="normal", king_tries=tries) for n in PLAYERS)
        _outcomes(f"The King, try {tries + 1}", found)
    print()
    for rule in USES:
        tables = (
            [figures(games // 4, n, rule).used[rule] for n in PLAYERS],
            [figures(games // 4, n, rule, "gentle").used[rule] for n in PLAYERS],
            [figures(games // 4, n, rule, together="normal").used[rule] for n in PLAYERS],
        )
        _row(f"`{rule}`", (f"{fmean(used):.0f} %" for used in tables))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
