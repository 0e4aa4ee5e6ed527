"""Who may know which tiles, going by public deeds alone, and games that differ in the rest."""

import random
from collections.abc import Iterator, Set
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from app.games.ponozkozrouti.events import Peeked, Swapped, Washed
from app.games.ponozkozrouti.floor import NEXT_TO, Cell
from app.games.ponozkozrouti.state import Hunt
from app.games.protocol import Colour
from tests.support.random_play import Move, Played


class Step(NamedTuple):
    before: Hunt
    move: Move
    known: dict[Colour | None, set[Cell]]
    """For each seat and an onlooker: the tiles that they may see after the move, by where those
    lay before it."""


def moved(move: Move) -> dict[Cell, Cell]:
    """Where each tile went that this move swapped, or turned in the washing machine."""
    for event in move.events:
        if isinstance(event, Swapped):
            return dict(zip(event.cells, event.cells[::-1], strict=True))
        if isinstance(event, Washed):
            return {"c3": "d3", "d3": "d4", "d4": "c4", "c4": "c3"}
    return {}


def steps(played: Played) -> Iterator[Step]:
    """Asks neither the view nor the game's own record of who saw what: those are on trial."""
    face_up: set[Cell] = set()
    remembered = {seat: set() for seat in played.options.seats_with("memory", "on")}
    for previous, move in pairwise(played.moves):
        before, verb = previous.state, move.action.partition(":")[0]
        # A monster that moves by itself peeks and swaps with no action.
        by_mover = {event.cell for event in move.events if isinstance(event, Peeked)}
        here, by_all, goes = before.elf.cell, set(), moved(move)
        if verb == "search":
            by_all = {here}
            if before.tiles[here].startswith(before.turn) and "drawers" not in before.rules:
                face_up.add(here)
        elif verb == "torch":
            by_mover = set(NEXT_TO[here])
        known = {}
        for seat in (*played.seats, None):
            seen = by_all | by_mover if seat == before.turn or before.team else by_all
            known[seat] = face_up | seen | remembered.get(seat, set())
            if seat in remembered:
                remembered[seat] = {goes.get(cell, cell) for cell in known[seat]}
        face_up = {goes.get(cell, cell) for cell in face_up}
        yield Step(before, move, known)


def reshuffled(hunt: Hunt, known: Set[Cell], luck: random.Random) -> Hunt:
    """The same game, with as many of the other tiles changed as a few shuffles can manage."""
    hidden = {cell: tile for cell, tile in hunt.tiles.items() if cell not in known}
    faces = list(hidden.values())
    deals = [dict(zip(hidden, luck.sample(faces, len(faces)), strict=True)) for _ in range(12)]
    least_alike = min(deals, key=lambda deal: len(deal.items() & hidden.items()))
    return replace(hunt, tiles=hunt.tiles | least_alike)
