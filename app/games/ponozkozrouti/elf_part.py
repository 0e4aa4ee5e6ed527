"""The second half of a turn: the elf moves, and searches or does something else."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import dressing, line, socks
from app.games.ponozkozrouti import events as told
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.floor import LAIR_NEXT_TO, NEXT_TO, Cell, Paths, crawls, elf_paths
from app.games.ponozkozrouti.socks import Sock
from app.games.ponozkozrouti.state import (
    Draw,
    Elf,
    ElfMoved,
    HasLooked,
    Hunt,
    MoveElf,
    Roll,
    Shining,
)
from app.games.protocol import Colour, seat_after

SOCKS_FOR_A_TOKEN = 2


def paths(hunt: Hunt) -> Paths:
    return elf_paths(hunt.elf.cell, hunt.figures, hunt.tunnels)


def moves(hunt: Hunt, phase: MoveElf) -> list[str]:
    cookie = ["cookie"] if phase.sleeper and hunt.elf.cookies else []
    return [f"move:{cell}" for cell in paths(hunt)] + cookie


def deeds(hunt: Hunt) -> list[str]:
    """What an elf that has moved may do, apart from nothing."""
    cell = hunt.elf.cell
    offered = ["search"] if hunt.is_face_down(cell) else []
    if cell in LAIR_NEXT_TO:
        offered += [f"take:{sock}" for sock in dict.fromkeys(hunt.lairs[LAIR_NEXT_TO[cell]])]
    if isinstance(hunt.phase, ElfMoved) and hunt.elf.charges and hunt.face_down_next_to(cell):
        offered.append("torch")
    if hunt.line:
        offered += [f"hang:{sock}" for sock in line.trades(hunt.elf, hunt.line)]
    if hunt.team:
        offered += [f"give:{seat}:{sock}" for seat, sock in gifts(hunt.elf, cell, hunt.elves)]
    return offered


def gifts(giver: Elf, cell: Cell, elves: Mapping[Colour, Elf]) -> list[tuple[Colour, Sock]]:
    """What it could hand over from that cell: a sock that makes a pair, or that it cannot wear."""
    return [
        (seat, sock)
        for seat, elf in elves.items()
        if elf is not giver and elf.cell in NEXT_TO[cell] and not elf.dressed
        for sock in dict.fromkeys(giver.odd)
        if giver.dressed or socks.matches(sock, elf.odd)
    ]


def idle_cells(hunt: Hunt) -> tuple[Cell, ...]:
    """Where the elf would find nothing to do, so that going there ends the turn at once."""
    moved = replace(hunt, phase=ElfMoved(hunt.elf.cell, MoveElf()))
    reach = paths(hunt)
    return tuple(
        cell
        for cell in hunt.face_up
        if cell in reach and not deeds(moved.with_elf(replace(hunt.elf, cell=cell)))
    )


def move(hunt: Hunt, phase: MoveElf, cell: Cell, chance: Chance, events: list[Event]) -> Hunt:
    origin = hunt.elf.cell
    path = paths(hunt)[cell]
    events.append(told.Walked(hunt.turn, path, crawls(origin, path)))
    hunt = replace(hunt.with_elf(replace(hunt.elf, cell=cell)), phase=ElfMoved(origin, phase))
    return hunt if deeds(hunt) else end_turn(hunt, chance, events)


def back(hunt: Hunt, phase: ElfMoved, events: list[Event]) -> Hunt:
    events.append(told.Returned(hunt.turn, phase.origin))
    return replace(hunt.with_elf(replace(hunt.elf, cell=phase.origin)), phase=phase.before)


def shine(hunt: Hunt, events: list[Event]) -> Hunt:
    cells = hunt.face_down_next_to(hunt.elf.cell)
    events.append(told.Shone(hunt.turn, cells))
    hunt = hunt.with_elf(replace(hunt.elf, charges=hunt.elf.charges - 1))
    return replace(hunt.seen_by(hunt.watchers, cells), phase=Shining(cells))


def switch_off(hunt: Hunt, chance: Chance, events: list[Event]) -> Hunt:
    hunt = replace(hunt, phase=HasLooked())
    return hunt if deeds(hunt) else end_turn(hunt, chance, events)


def search(hunt: Hunt, chance: Chance, events: list[Event]) -> Hunt:
    elf = hunt.elf
    tile = hunt.tiles[elf.cell]
    own = tile.startswith(f"{hunt.turn}:")
    stays_up = own and "drawers" not in hunt.rules
    emptied = elf.cell in hunt.emptied
    token = None if emptied else hunt.token_for(hunt.turn, elf, tile)
    events.append(
        told.Searched(hunt.turn, elf.cell, tile, own, stays_up, token, not elf.tokens, emptied)
    )
    if stays_up:
        hunt = replace(hunt, face_up=(*hunt.face_up, elf.cell))
    else:
        hunt = replace(hunt.seen_by(tuple(hunt.elves), (elf.cell,)), shown=elf.cell)
    if token is None:
        if hunt.whiffs and hunt.smelly is None:
            events.append(told.Stank(hunt.turn, hunt.turn, None))
            hunt = replace(hunt, smelly=hunt.turn)
        return end_turn(hunt, chance, events)
    if not stays_up and hunt.tokens == "any":
        hunt = replace(hunt, emptied=(*hunt.emptied, elf.cell))
    hunt = hunt.with_elf(elf.without_token(token))
    return _open_the_bag(hunt, Draw(SOCKS_FOR_A_TOKEN, found=True), chance, events)


def _open_the_bag(hunt: Hunt, due: Draw, chance: Chance, events: list[Event]) -> Hunt:
    due = replace(due, left=min(due.left, sum(hunt.bag.values())))
    if due.left and hunt.turn in hunt.hands:
        return replace(hunt, phase=due)
    return draw(hunt, due, chance, events)


def draw(hunt: Hunt, due: Draw, chance: Chance, events: list[Event]) -> Hunt:
    """One sock with `hands`, and otherwise all that are due. The last one ends the turn."""
    count = 1 if hunt.turn in hunt.hands else due.left
    bag, pulled = socks.draw(hunt.bag, count, chance)
    if pulled:
        events.append(told.Drew(hunt.turn, pulled))
    hunt, drawn = replace(hunt, bag=bag), hunt.elf.drawn + pulled
    if count < due.left:
        hunt = hunt.with_elf(replace(hunt.elf, drawn=drawn))
        return replace(hunt, phase=replace(due, left=due.left - count))
    hunt = dressing.gain(hunt.with_elf(replace(hunt.elf, drawn=())), hunt.turn, drawn, events)
    if due.found and "boomerang" in drawn and not hunt.decided:
        events.append(told.Again(hunt.turn))
        return replace(hunt, phase=MoveElf(again=True))
    return _hand_on(hunt, events)


def take(hunt: Hunt, sock: Sock, chance: Chance, events: list[Event]) -> Hunt:
    monster = LAIR_NEXT_TO[hunt.elf.cell]
    events.append(told.Took(hunt.turn, monster, sock))
    hunt = replace(hunt, lairs={**hunt.lairs, monster: socks.without(hunt.lairs[monster], sock)})
    return end_turn(dressing.gain(hunt, hunt.turn, (sock,), events), chance, events)


def give(hunt: Hunt, to: Colour, sock: Sock, chance: Chance, events: list[Event]) -> Hunt:
    """A gift costs nothing: the elf may still search."""
    events.append(told.Gave(hunt.turn, to, sock))
    hunt = dressing.gain(dressing.lose(hunt, hunt.turn, sock), to, (sock,), events)
    return switch_off(hunt, chance, events)


def end_turn(hunt: Hunt, chance: Chance, events: list[Event]) -> Hunt:
    if hunt.owes_a_sock and not hunt.decided:
        return _open_the_bag(hunt, Draw(1, found=False), chance, events)
    return _hand_on(hunt, events)


def _hand_on(hunt: Hunt, events: list[Event]) -> Hunt:
    if hunt.decided:
        return dressing.finish_if_decided(hunt, events)
    events.append(told.Ended(hunt.turn))
    following = seat_after(hunt.turn, tuple(hunt.elves))
    return replace(hunt, turn=following, phase=Roll(), turns=hunt.turns + 1)
