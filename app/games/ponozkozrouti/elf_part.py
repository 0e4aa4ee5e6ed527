"""The second half of a turn: the elf moves, searches or takes, and puts its pairs on."""

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import events as told
from app.games.ponozkozrouti import socks
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.floor import LAIR_NEXT_TO, Cell, elf_paths
from app.games.ponozkozrouti.socks import PAIRS_TO_WIN, Sock
from app.games.ponozkozrouti.state import ElfMoved, HasLooked, Hunt, MoveElf, Over, Roll, Shining
from app.games.protocol import seat_after

SOCKS_FOR_A_TOKEN = 2


def moves(hunt: Hunt, phase: MoveElf) -> list[str]:
    cookie = ["cookie"] if phase.sleeper and hunt.elf.cookies else []
    return [f"move:{cell}" for cell in elf_paths(hunt.elf.cell, hunt.figures)] + cookie


def deeds(hunt: Hunt) -> list[str]:
    """What an elf that has moved may do, apart from nothing."""
    cell = hunt.elf.cell
    offered = ["search"] if hunt.is_face_down(cell) else []
    if cell in LAIR_NEXT_TO:
        offered += [f"take:{sock}" for sock in dict.fromkeys(hunt.lairs[LAIR_NEXT_TO[cell]])]
    if isinstance(hunt.phase, ElfMoved) and hunt.elf.charges and hunt.face_down_next_to(cell):
        offered.append("torch")
    return offered


def idle_cells(hunt: Hunt) -> tuple[Cell, ...]:
    """Where the elf would find nothing to do, so that going there ends the turn at once."""
    moved = replace(hunt, phase=ElfMoved(hunt.elf.cell, MoveElf()))
    reach = elf_paths(hunt.elf.cell, hunt.figures)
    return tuple(
        cell
        for cell in hunt.face_up
        if cell in reach and not deeds(moved.with_elf(replace(hunt.elf, cell=cell)))
    )


def move(hunt: Hunt, phase: MoveElf, cell: Cell, chance: Chance, events: list[Event]) -> Hunt:
    origin = hunt.elf.cell
    events.append(told.Walked(hunt.turn, elf_paths(origin, hunt.figures)[cell]))
    hunt = replace(hunt.with_elf(replace(hunt.elf, cell=cell)), phase=ElfMoved(origin, phase))
    return hunt if deeds(hunt) else end_turn(hunt, chance, events)


def back(hunt: Hunt, phase: ElfMoved, events: list[Event]) -> Hunt:
    events.append(told.Returned(hunt.turn, phase.origin))
    return replace(hunt.with_elf(replace(hunt.elf, cell=phase.origin)), phase=phase.before)


def shine(hunt: Hunt, events: list[Event]) -> Hunt:
    cells = hunt.face_down_next_to(hunt.elf.cell)
    events.append(told.Shone(hunt.turn, cells))
    hunt = hunt.with_elf(replace(hunt.elf, charges=hunt.elf.charges - 1))
    return replace(hunt.seen_by((hunt.turn,), cells), phase=Shining(cells))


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
        return end_turn(hunt, chance, events)
    if not stays_up and hunt.tokens == "any":
        hunt = replace(hunt, emptied=(*hunt.emptied, elf.cell))
    hunt = hunt.with_elf(elf.without_token(token))
    # This elf began its turn with a token, so `gentle` owes it nothing.
    return _hand_on(_draw(hunt, SOCKS_FOR_A_TOKEN, chance, events), events)


def take(hunt: Hunt, sock: Sock, chance: Chance, events: list[Event]) -> Hunt:
    monster = LAIR_NEXT_TO[hunt.elf.cell]
    events.append(told.Took(hunt.turn, monster, sock))
    hunt = replace(hunt, lairs={**hunt.lairs, monster: socks.without(hunt.lairs[monster], sock)})
    return end_turn(_gain(hunt, (sock,), events), chance, events)


def end_turn(hunt: Hunt, chance: Chance, events: list[Event]) -> Hunt:
    if "gentle" in hunt.rules and not hunt.elf.tokens and len(hunt.elf.pairs) < PAIRS_TO_WIN:
        hunt = _draw(hunt, 1, chance, events)
    return _hand_on(hunt, events)


def _draw(hunt: Hunt, count: int, chance: Chance, events: list[Event]) -> Hunt:
    bag, drawn = socks.draw(hunt.bag, count, chance)
    if drawn:
        events.append(told.Drew(hunt.turn, drawn))
    return _gain(replace(hunt, bag=bag), drawn, events)


def _gain(hunt: Hunt, gained: tuple[Sock, ...], events: list[Event]) -> Hunt:
    elf = hunt.elf
    pairs, odd = socks.pair_up(elf.odd + gained, at_most=PAIRS_TO_WIN - len(elf.pairs))
    events += [told.Paired(hunt.turn, pair, len(elf.pairs) + i) for i, pair in enumerate(pairs)]
    return hunt.with_elf(replace(elf, odd=odd, pairs=elf.pairs + pairs))


def _hand_on(hunt: Hunt, events: list[Event]) -> Hunt:
    if len(hunt.elf.pairs) == PAIRS_TO_WIN:
        events.append(told.Won(hunt.turn))
        return replace(hunt, phase=Over(), turns=hunt.turns + 1)
    events.append(told.Ended(hunt.turn))
    following = seat_after(hunt.turn, tuple(hunt.elves))
    return replace(hunt, turn=following, phase=Roll(), turns=hunt.turns + 1)
