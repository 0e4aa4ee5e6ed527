"""The bathroom's rule: the four middle tiles go round, and a sock tumbles out of the drum."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.games.ponozkozrouti import dressing, socks
from app.games.ponozkozrouti import events as told
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.floor import MIDDLE, NEXT_TO, Cell
from app.games.ponozkozrouti.state import Hunt, MoveElf

SOCKS = 3
WITHIN_REACH = frozenset(near for cell in MIDDLE for near in NEXT_TO[cell])
"""Where a monster can start the machine: on the middle tiles, or next to one."""


def one_place_round(cells: Sequence[Cell]) -> dict[Cell, Cell]:
    return dict(zip(cells, (*cells[1:], cells[0]), strict=True))


def wash(hunt: Hunt, events: list[Event]) -> Hunt:
    """Turns the middle tiles one place, with whoever stands on them, and gives out a sock."""
    goes = one_place_round(MIDDLE)
    sock = socks.best_for(hunt.elf.odd, hunt.drum) if hunt.drum else None
    events.append(told.Washed(hunt.turn, MIDDLE, sock))
    hunt = replace(
        hunt.with_tiles_moved(goes),
        monsters={monster: goes.get(cell, cell) for monster, cell in hunt.monsters.items()},
        elves={s: replace(elf, cell=goes.get(elf.cell, elf.cell)) for s, elf in hunt.elves.items()},
        phase=MoveElf(),
    )
    if sock is None:
        return hunt
    hunt = replace(hunt, drum=socks.without(hunt.drum, sock))
    return dressing.gain(hunt, hunt.turn, (sock,), events)
