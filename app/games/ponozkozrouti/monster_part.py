"""The first half of a turn: a monster moves, and may wake."""

from itertools import combinations

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import dressing, washer
from app.games.ponozkozrouti import events as told
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.floor import (
    MONSTERS,
    NEXT_TO,
    Cell,
    Monster,
    Paths,
    crawls,
    monster_paths,
)
from app.games.ponozkozrouti.socks import Sock
from app.games.ponozkozrouti.state import (
    Awake,
    ChooseMonster,
    Face,
    Hunt,
    Lift,
    MoveElf,
    MoveMonster,
    Peeking,
)
from app.games.protocol import Colour

DIE: tuple[Face, ...] = (*MONSTERS, "any", "any")
KINGS_DIE: tuple[Face, ...] = (*MONSTERS, "king", "king")


def paths(hunt: Hunt, monster: Monster) -> Paths:
    return monster_paths(hunt.monsters[monster], hunt.figures, hunt.tunnels)


def movable(hunt: Hunt) -> list[Monster]:
    return [monster for monster in MONSTERS if paths(hunt, monster)]


def moves(hunt: Hunt, monster: Monster) -> list[str]:
    return [f"move:{cell}" for cell in paths(hunt, monster)]


def tricks(hunt: Hunt, monster: Monster) -> list[str]:
    """What may be done with the tiles around a monster."""
    cell = hunt.monsters[monster]
    hidden = hunt.face_down_next_to(cell)
    offered = [f"peek:{other}" for other in hidden]
    if "swap" in hunt.rules:
        offered += [f"swap:{one}:{other}" for one, other in combinations(hidden, 2)]
    if "washer" in hunt.rules and cell in washer.WITHIN_REACH:
        offered.append("wash")
    return offered


def deeds(hunt: Hunt, monster: Monster) -> list[str]:
    """What an awake monster may do, apart from nothing."""
    offered = tricks(hunt, monster)
    for seat in hunt.victims:
        if (elf := hunt.elves[seat]).cell in NEXT_TO[hunt.monsters[monster]]:
            offered += [f"steal:{seat}:{sock}" for sock in dict.fromkeys(elf.odd)]
    return offered + moves(hunt, monster)


def roll(hunt: Hunt, chance: Chance, events: list[Event]) -> Hunt:
    face = chance.choice(KINGS_DIE if "king" in hunt.monsters else DIE)
    events.append(told.Rolled(hunt.turn, face))
    if face == "any" and movable(hunt):
        return replace(hunt, die=face, phase=ChooseMonster())
    # Together, a monster that is boxed in wakes or sleeps where it stands.
    if face != "any" and (hunt.team or paths(hunt, face)):
        return replace(hunt, die=face, phase=MoveMonster(face))
    events.append(told.Stuck(hunt.turn, None if face == "any" else face))
    return replace(hunt, die=face, phase=MoveElf())


def choose(hunt: Hunt, monster: Monster, events: list[Event]) -> Hunt:
    events.append(told.Chose(hunt.turn, monster))
    return replace(hunt, phase=MoveMonster(monster))


def creep(hunt: Hunt, monster: Monster, path: tuple[Cell, ...], events: list[Event]) -> Hunt:
    events.append(told.Crept(hunt.turn, monster, path, crawls(hunt.monsters[monster], path)))
    return replace(hunt, monsters={**hunt.monsters, monster: path[-1]})


def move(hunt: Hunt, monster: Monster, cell: Cell, chance: Chance, events: list[Event]) -> Hunt:
    hunt = creep(hunt, monster, paths(hunt, monster)[cell], events)
    if hunt.turn in hunt.hands:
        return replace(hunt, phase=Lift(monster))
    return lift(hunt, monster, chance, events)


def lift(hunt: Hunt, monster: Monster, chance: Chance, events: list[Event]) -> Hunt:
    hunt, awake = eye(hunt, monster, chance, events)
    if awake:
        return _wake(hunt, monster, events)
    events.append(told.Slept(hunt.turn, monster))
    return replace(hunt, phase=MoveElf(sleeper=monster))


def eye(hunt: Hunt, monster: Monster, chance: Chance, events: list[Event]) -> tuple[Hunt, bool]:
    """Decides whether the monster wakes. The smelly sock decides it in its holder's favour."""
    if hunt.whiffs and hunt.smelly == hunt.turn:
        events.append(told.Whiffed(hunt.turn, monster))
        return replace(hunt, smelly=None), hunt.team is None
    if hunt.team:
        return hunt, monster == "king" or chance.below(100) >= 100 - hunt.team.wakes
    return hunt, chance.choice((False, True))


def feed(hunt: Hunt, monster: Monster, events: list[Event]) -> Hunt:
    return _wake(give_cookie(hunt, monster, events), monster, events)


def give_cookie(hunt: Hunt, monster: Monster, events: list[Event]) -> Hunt:
    events.append(told.Fed(hunt.turn, monster))
    return hunt.with_elf(replace(hunt.elf, cookies=hunt.elf.cookies - 1))


def peek(hunt: Hunt, monster: Monster, cell: Cell, events: list[Event]) -> Hunt:
    events.append(told.Peeked(hunt.turn, cell))
    return replace(hunt.seen_by(hunt.watchers, (cell,)), phase=Peeking(monster, cell))


def steal(hunt: Hunt, monster: Monster, victim: Colour, sock: Sock, events: list[Event]) -> Hunt:
    events.append(told.Stole(hunt.turn, monster, victim, sock))
    hunt = dressing.lose(hunt, victim, sock)
    if sock == "boomerang":
        hunt = replace(hunt, flying=(*hunt.flying, (victim, monster)))
    if "smelly" in hunt.rules and not hunt.whiffs:
        events.append(told.Stank(hunt.turn, victim, hunt.smelly))
        hunt = replace(hunt, smelly=victim)
    lairs = {**hunt.lairs, monster: (*hunt.lairs[monster], sock)}
    return replace(hunt, lairs=lairs, phase=MoveElf())


def swap(hunt: Hunt, one: Cell, other: Cell, events: list[Event]) -> Hunt:
    events.append(told.Swapped(hunt.turn, (one, other)))
    return replace(hunt.with_tiles_moved({one: other, other: one}), phase=MoveElf())


def _wake(hunt: Hunt, monster: Monster, events: list[Event]) -> Hunt:
    # It can always move back the way that it came, so passing is never its only choice.
    events.append(told.Woke(hunt.turn, monster))
    return replace(hunt, phase=Awake(monster))
