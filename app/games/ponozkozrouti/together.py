"""The monsters' part when the elves play together: they go by themselves, after odd socks."""

from collections.abc import Iterable

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import dressing, monster_part, socks
from app.games.ponozkozrouti import events as told
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.floor import NEXT_TO, Cell, Monster, straight_distance
from app.games.ponozkozrouti.state import Dozing, Elf, Hungry, Hunt, Lift, MoveElf

STRIDE = 2
"""Shorter than an elf's, so that running away works."""


def plan(hunt: Hunt, monster: Monster) -> tuple[Cell, ...]:
    """The shortest way that brings it nearest to an odd sock, or to an elf if none has one."""
    tempting = (elf for seat, elf in hunt.elves.items() if elf.odd and seat not in hunt.safe)
    prey = _cells(tempting) or _cells(hunt.elves.values())
    ways = {hunt.monsters[monster]: (), **monster_part.paths(hunt, monster)}
    best = min(
        (cell for cell, way in ways.items() if len(way) <= STRIDE),
        key=lambda cell: (min(straight_distance(cell, elf) for elf in prey), len(ways[cell])),
    )
    return ways[best]


def prowl(hunt: Hunt, monster: Monster, chance: Chance, events: list[Event]) -> Hunt:
    if path := plan(hunt, monster):
        hunt = monster_part.creep(hunt, monster, path, events)
    # The King's eye is open for all to see.
    if hunt.turn in hunt.hands and monster != "king":
        return replace(hunt, phase=Lift(monster))
    return lift(hunt, monster, chance, events)


def lift(hunt: Hunt, monster: Monster, chance: Chance, events: list[Event]) -> Hunt:
    hunt, awake = monster_part.eye(hunt, monster, chance, events)
    if not awake:
        return _doze(hunt, monster, events)
    events.append(told.Woke(hunt.turn, monster))
    if hunt.elf.cookies:
        return replace(hunt, phase=Hungry(monster))
    return feast(hunt, monster, chance, events)


def feed(hunt: Hunt, monster: Monster, events: list[Event]) -> Hunt:
    return _doze(monster_part.give_cookie(hunt, monster, events), monster, events)


def feast(hunt: Hunt, monster: Monster, chance: Chance, events: list[Event]) -> Hunt:
    """It takes the oldest sock of whoever next to it has most, or else one from the bag."""
    assert hunt.team
    beside = NEXT_TO[hunt.monsters[monster]]
    within_reach = {s: hunt.elves[s].odd for s in hunt.victims if hunt.elves[s].cell in beside}
    victim = max(within_reach, key=lambda seat: len(within_reach[seat]), default=None)
    team = hunt.team
    if victim and within_reach[victim]:
        sock = within_reach[victim][0]
        if monster != "king":
            return monster_part.steal(hunt, monster, victim, sock, events)
        events.append(told.Ate(hunt.turn, monster, sock, victim))
        hunt = dressing.lose(hunt, victim, sock)
    else:
        bag, (sock,) = socks.draw(hunt.bag, 1, chance)
        events.append(told.Ate(hunt.turn, monster, sock))
        hunt = replace(hunt, bag=bag)
    return replace(hunt, team=replace(team, eaten=(*team.eaten, sock)), phase=MoveElf())


def _doze(hunt: Hunt, monster: Monster, events: list[Event]) -> Hunt:
    events.append(told.Slept(hunt.turn, monster))
    phase = Dozing(monster) if monster_part.tricks(hunt, monster) else MoveElf()
    return replace(hunt, phase=phase)


def _cells(elves: Iterable[Elf]) -> list[Cell]:
    return [elf.cell for elf in elves]
