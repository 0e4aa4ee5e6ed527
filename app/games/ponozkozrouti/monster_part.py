"""The first half of a turn: a monster moves, and may wake."""

from itertools import combinations

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import events as told
from app.games.ponozkozrouti import socks
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.floor import MONSTERS, NEXT_TO, Cell, Monster, Paths, monster_paths
from app.games.ponozkozrouti.socks import Sock
from app.games.ponozkozrouti.state import (
    Awake,
    ChooseMonster,
    Face,
    Hunt,
    MoveElf,
    MoveMonster,
    Peeking,
)
from app.games.protocol import Colour

DIE: tuple[Face, ...] = (*MONSTERS, "any", "any")


def paths(hunt: Hunt, monster: Monster) -> Paths:
    return monster_paths(hunt.monsters[monster], hunt.figures)


def movable(hunt: Hunt) -> list[Monster]:
    return [monster for monster in MONSTERS if paths(hunt, monster)]


def moves(hunt: Hunt, monster: Monster) -> list[str]:
    return [f"move:{cell}" for cell in paths(hunt, monster)]


def deeds(hunt: Hunt, monster: Monster) -> list[str]:
    """What an awake monster may do, apart from nothing."""
    cell = hunt.monsters[monster]
    hidden = hunt.face_down_next_to(cell)
    offered = [f"peek:{other}" for other in hidden]
    if "gentle" not in hunt.rules:
        for seat, elf in hunt.elves.items():
            if seat not in (hunt.turn, hunt.smelly) and elf.cell in NEXT_TO[cell]:
                offered += [f"steal:{seat}:{sock}" for sock in dict.fromkeys(elf.odd)]
    if "swap" in hunt.rules:
        offered += [f"swap:{one}:{other}" for one, other in combinations(hidden, 2)]
    return offered + moves(hunt, monster)


def roll(hunt: Hunt, chance: Chance, events: list[Event]) -> Hunt:
    face = chance.choice(DIE)
    events.append(told.Rolled(hunt.turn, face))
    if face == "any" and movable(hunt):
        return replace(hunt, die=face, phase=ChooseMonster())
    if face != "any" and paths(hunt, face):
        return replace(hunt, die=face, phase=MoveMonster(face))
    events.append(told.Stuck(hunt.turn, None if face == "any" else face))
    return replace(hunt, die=face, phase=MoveElf())


def choose(hunt: Hunt, monster: Monster, events: list[Event]) -> Hunt:
    events.append(told.Chose(hunt.turn, monster))
    return replace(hunt, phase=MoveMonster(monster))


def move(hunt: Hunt, monster: Monster, cell: Cell, chance: Chance, events: list[Event]) -> Hunt:
    events.append(told.Crept(hunt.turn, monster, paths(hunt, monster)[cell]))
    hunt = replace(hunt, monsters={**hunt.monsters, monster: cell})
    if chance.choice((False, True)):
        return _wake(hunt, monster, events)
    events.append(told.Slept(hunt.turn, monster))
    return replace(hunt, phase=MoveElf(sleeper=monster))


def feed(hunt: Hunt, monster: Monster, events: list[Event]) -> Hunt:
    events.append(told.Fed(hunt.turn, monster))
    return _wake(hunt.with_elf(replace(hunt.elf, cookies=hunt.elf.cookies - 1)), monster, events)


def peek(hunt: Hunt, monster: Monster, cell: Cell, events: list[Event]) -> Hunt:
    events.append(told.Peeked(hunt.turn, cell))
    return replace(hunt.seen_by((hunt.turn,), (cell,)), phase=Peeking(monster, cell))


def steal(hunt: Hunt, monster: Monster, victim: Colour, sock: Sock, events: list[Event]) -> Hunt:
    events.append(told.Stole(hunt.turn, monster, victim, sock))
    robbed = hunt.elves[victim]
    hunt = hunt.with_elf(replace(robbed, odd=socks.without(robbed.odd, sock)), victim)
    if "smelly" in hunt.rules:
        events.append(told.Stank(hunt.turn, victim, hunt.smelly))
        hunt = replace(hunt, smelly=victim)
    lairs = {**hunt.lairs, monster: (*hunt.lairs[monster], sock)}
    return replace(hunt, lairs=lairs, phase=MoveElf())


def swap(hunt: Hunt, one: Cell, other: Cell, events: list[Event]) -> Hunt:
    events.append(told.Swapped(hunt.turn, (one, other)))
    goes = {one: other, other: one}
    return replace(
        hunt,
        tiles={**hunt.tiles, one: hunt.tiles[other], other: hunt.tiles[one]},
        seen={seat: tuple(goes.get(c, c) for c in cells) for seat, cells in hunt.seen.items()},
        emptied=tuple(goes.get(cell, cell) for cell in hunt.emptied),
        phase=MoveElf(),
    )


def _wake(hunt: Hunt, monster: Monster, events: list[Event]) -> Hunt:
    # It can always move back the way that it came, so passing is never its only choice.
    events.append(told.Woke(hunt.turn, monster))
    return replace(hunt, phase=Awake(monster))
