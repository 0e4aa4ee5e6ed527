"""What matters to those who wait for their turn. It goes only by what everybody can see."""

from typing import Literal

from app.games.ponozkozrouti.floor import NEXT_TO, Cell
from app.games.ponozkozrouti.state import Awake, ElfMoved, Hungry, Hunt, Lift, MoveElf
from app.games.protocol import Colour, seat_after

Cue = Literal["yours", "beware", "shielded", "next"]


def finds(hunt: Hunt) -> dict[Cell, Colour]:
    """The face-down tiles that everybody is being shown, each with the elf whom it would pay."""
    in_sight = (hunt.shown,) if hunt.shown else hunt.looked_at if hunt.team else ()
    return {
        cell: seat
        for cell in in_sight
        if cell not in hunt.emptied
        for seat, elf in hunt.elves.items()
        if hunt.token_for(seat, elf, hunt.tiles[cell])
    }


def cues(hunt: Hunt) -> dict[Colour, Cue]:
    """For each seat, the one thing to notice now, if there is any."""
    noticed: dict[Colour, Cue] = {}
    if isinstance(hunt.phase, MoveElf | ElfMoved):
        noticed[seat_after(hunt.turn, tuple(hunt.elves))] = "next"
    elif isinstance(hunt.phase, Lift | Awake | Hungry):
        beside = NEXT_TO[hunt.monsters[hunt.phase.monster]]
        for seat, elf in hunt.elves.items():
            if seat == hunt.turn or not elf.odd or elf.cell not in beside:
                continue
            if seat in hunt.victims:
                noticed[seat] = "beware"
            elif seat in hunt.safe:
                noticed[seat] = "shielded"
    for seat in finds(hunt).values():
        noticed[seat] = "yours"
    return noticed
