"""Ponožkožrouti on the kitchen table: put things anywhere, and say what luck brings."""

import dataclasses
import random
from collections import Counter
from typing import Any

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import GAME
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.floor import LAIRS, TILED, TILES, Cell, Monster, Tile
from app.games.ponozkozrouti.monster_part import DIE
from app.games.ponozkozrouti.socks import Sock
from app.games.ponozkozrouti.state import Awake, Elf, Hunt, Phase, Roll, Team, Tokens
from app.games.ponozkozrouti.view import HuntView
from app.games.protocol import COLOURS, Colour, Options, Result
from harness.luck import scripted

ROOM_RULES = ("rainbow", "smelly", "cookies", "torch")
TWO_PAIRS = (("hearts", "hearts"), ("zigzag", "zigzag"))


@dataclasses.dataclass(frozen=True)
class Moment:
    """A position, and the events of the action that led to it."""

    state: Hunt
    events: tuple[Event, ...] = ()

    def lay(self, **tiles: Tile) -> "Moment":
        """Brings those tiles to those cells, in exchange for what lay there."""
        floor = dict(self.state.tiles)
        for cell, tile in tiles.items():
            source = next(c for c in reversed(TILED) if floor[c] == tile and tiles.get(c) != tile)
            floor[cell], floor[source] = tile, floor[cell]
        return Moment(replace(self.state, tiles=floor))

    def give(self, seat: Colour, **things: object) -> "Moment":
        return Moment(self.state.with_elf(replace(self.elf(seat), **things), seat))

    def hoard(self, **lairs: tuple[Sock, ...]) -> "Moment":
        return Moment(replace(self.state, lairs=self.state.lairs | lairs))

    def helped(self, **seats: tuple[Colour, ...]) -> "Moment":
        """Says who is `safe`, who has `hands`, and whose monsters are `auto`."""
        return Moment(replace(self.state, **seats))

    def at(self, phase: Phase) -> "Moment":
        return Moment(replace(self.state, phase=phase))

    def to_roll(self, seat: Colour = "red") -> "Moment":
        return Moment(replace(self.state, turn=seat, phase=Roll()))

    def awake(self, monster: Monster = "violet", seat: Colour = "red") -> "Moment":
        return Moment(replace(self.state, turn=seat, phase=Awake(monster)))

    def do(self, *actions: str) -> "Moment":
        """Actions in which luck has no part."""
        moment = self
        for action in actions:
            moment = moment._after(action)
        return moment

    def roll(self, face: str) -> "Moment":
        return self._after("roll", DIE.index(face))

    def prowl(self, monster: Monster, *, wakes: bool, eats: Sock | None = None) -> "Moment":
        """Together: the die names a monster, which goes by itself."""
        bag = [kind for kind, count in self.state.bag.items() for _ in range(count)]
        meal = [bag.index(eats)] if eats else []
        return self.to_roll(self.state.turn)._after("roll", DIE.index(monster), 99 * wakes, *meal)

    def creep(self, cell: Cell, *, wakes: bool) -> "Moment":
        return self._after(f"move:{cell}", int(wakes))

    def lift(self, *, wakes: bool) -> "Moment":
        return self._after("lift", wakes * (99 if self.state.team else 1))

    def draw(self, action: str, *socks: Sock) -> "Moment":
        """An action after which exactly these socks come out of the bag."""
        bag, draws = [kind for kind, count in self.state.bag.items() for _ in range(count)], []
        for sock in socks:
            draws.append(bag.index(sock))
            bag.remove(sock)
        return self._after(action, *draws)

    def leave(self, seat: Colour) -> "Moment":
        return Moment(GAME.leave(self.state, seat, scripted())[0])

    def elf(self, seat: Colour) -> Elf:
        return self.state.elves[seat]

    def seen_by(self, seat: Colour | None) -> HuntView:
        return GAME.view(self.state, seat)

    def offers(self, verb: str) -> list[str]:
        """What may follow that verb, such as the cells of `move`."""
        return [a.removeprefix(f"{verb}:") for a in self.actions if a.startswith(f"{verb}:")]

    @property
    def turn(self) -> Colour | None:
        turn = GAME.actions(self.state)
        return turn.seat if turn else None

    @property
    def step(self) -> str:
        return self.seen_by(None).step

    @property
    def actions(self) -> tuple[str, ...]:
        turn = GAME.actions(self.state)
        return turn.actions if turn else ()

    @property
    def result(self) -> Result | None:
        return GAME.result(self.state)

    def _after(self, action: str, *draws: int) -> "Moment":
        chance = scripted(*draws)
        state, events = GAME.apply(self.state, action, chance)
        assert chance.draws == list(draws), "less luck is due than the test gave"
        return Moment(state, tuple(events))


def deal(
    *rules: str,
    players: int = 2,
    memory: tuple[Colour, ...] = (),
    seed: int = 0,
    together: str = "off",
) -> Hunt:
    seats = COLOURS[:players]
    own = {seat: {"memory": "on" if seat in memory else "off"} for seat in seats}
    options = Options({"together": together, **dict.fromkeys(rules, "on")}, own)
    return GAME.start(seats, options, Chance(random.Random(seed).randrange))


def hunt(
    *rules: str,
    players: int = 2,
    memory: tuple[Colour, ...] = (),
    tokens: Tokens = "matching",
    together: str = "off",
    **places: Cell,
) -> Moment:
    """Red's elf is to move. Each elf holds a striped sock; figures not placed are at the start."""
    state = deal(*rules, players=players, memory=memory, together=together)
    elves = {
        seat: replace(elf, cell=places.get(seat, elf.cell), odd=("stripes",))
        for seat, elf in state.elves.items()
    }
    monsters = {monster: places.get(monster, lair) for monster, lair in LAIRS.items()}
    tiles = dict(zip(TILED, TILES, strict=True))
    bag = Counter(state.bag) + Counter(elf.odd[0] for elf in state.elves.values())
    bag["stripes"] -= players
    state = replace(state, tiles=tiles, elves=elves, monsters=monsters, bag=dict(bag))
    return Moment(replace(state, turn="red", tokens=tokens))


def together(*rules: str, goal: int = 5, limit: int = 6, king: Cell = "", **places: Any) -> Moment:
    """The same, with the elves as one team. The King comes if he is given a cell."""
    state = hunt(*rules, **places).state
    monsters = {**state.monsters, "king": king} if king else state.monsters
    team = Team("normal", goal, limit, king=bool(king))
    return Moment(replace(state, team=team, monsters=monsters))
