"""A pawn's walk, and what the stone that it ends on does."""

from msgspec.structs import replace

from app.games.protocol import seat_after
from app.games.raz_dva import events as told
from app.games.raz_dva.board import Pawn
from app.games.raz_dva.events import Event
from app.games.raz_dva.state import (
    Hop,
    Over,
    Race,
    RollParity,
    RollSign,
    RollSum,
)

TURNS_UNTIL_THE_DRAGONFLY = 3


def walk(race: Race, steps: int, events: list[Event]) -> Race:
    if steps == 0:
        events.append(told.Stayed(race.turn))
        return _end_turn(race, events)
    if race.turn in race.hands:
        return replace(race, phase=Hop(steps))
    return walk_the_rest(race, Hop(steps), events)


def hop(race: Race, phase: Hop, events: list[Event]) -> Race:
    """The pawn stays where it was stored until its last hop, so hopping changes no outcome."""
    pawn, path = route(race, phase.steps)
    events.append(told.Hopped(race.turn, path[phase.hopped], phase.hopped + 1))
    if phase.hopped + 1 < len(path):
        return replace(race, phase=replace(phase, hopped=phase.hopped + 1))
    return _land(race, pawn, phase.steps, events)


def walk_the_rest(race: Race, phase: Hop, events: list[Event]) -> Race:
    pawn, path = route(race, phase.steps)
    events.append(told.Walked(race.turn, tuple(path[phase.hopped :]), backwards=phase.steps < 0))
    return _land(race, pawn, phase.steps, events)


def route(race: Race, steps: int) -> tuple[Pawn, list[int]]:
    return race.board.walk(race.pawns[race.turn], steps, passing_catches=race.loop != "short")


def _land(race: Race, pawn: Pawn, steps: int, events: list[Event]) -> Race:
    before = race.pawns[race.turn]
    if pawn.caught and not before.caught:
        events.append(told.Caught(race.turn))
    elif pawn.stone == race.board.exit and (before.caught or race.loop != "short"):
        events.append(told.Freed(race.turn))
    return _arrive(race, pawn, steps, events)


def _arrive(race: Race, pawn: Pawn, steps: int, events: list[Event]) -> Race:
    """Every stone that a walk ends on acts, whichever rule caused the walk."""
    if pawn.stone in race.board.shortcuts:
        end = race.board.shortcuts[pawn.stone]
        events.append(told.Slid(race.turn, end))
        return _arrive(race, Pawn(end), steps, events)
    race = replace(race, pawns={**race.pawns, race.turn: pawn})
    if pawn.stone in race.board.parities:
        return replace(race, phase=RollParity())
    if pawn.stone in race.board.numbers:
        return replace(race, phase=RollSign())
    if pawn.stone in race.board.toadstools:
        events.append(told.Bounced(race.turn, steps))
        return walk(race, steps, events)
    if pawn.stone in race.board.owls:
        race = _call_the_owl(race, events)
    if pawn.stone == race.board.finish:
        race = replace(race, home=(*race.home, race.turn))
        events.append(told.Home(race.turn, place=len(race.home)))
    return _end_turn(race, events)


def _call_the_owl(race: Race, events: list[Event]) -> Race:
    """The pawn shares its friend's lot, in the loop or out of it. That stone does not act."""
    joined = race.board.next_ahead(race.pawns[race.turn], race.pawns.values())
    if joined is None:
        events.append(told.Hooted(race.turn))
        return race
    friend = next(seat for seat, pawn in race.pawns.items() if pawn == joined)
    events.append(told.Flown(race.turn, joined.stone, friend))
    if joined.caught:
        events.append(told.Caught(race.turn))
    return replace(race, pawns={**race.pawns, race.turn: joined})


def _end_turn(race: Race, events: list[Event]) -> Race:
    if race.loop == "kind":
        race = _call_the_dragonfly(race, events)
    return hand_on(replace(race, turns=race.turns + 1))


def _call_the_dragonfly(race: Race, events: list[Event]) -> Race:
    seat = race.turn
    count = race.turns_caught.get(seat, 0) + 1 if race.pawns[seat].caught else 0
    if count == TURNS_UNTIL_THE_DRAGONFLY:
        events.append(told.Carried(seat, race.board.exit))
        race, count = replace(race, pawns={**race.pawns, seat: Pawn(race.board.exit)}), 0
    return replace(race, turns_caught={**race.turns_caught, seat: count})


def hand_on(race: Race) -> Race:
    racing = [seat for seat in race.pawns if seat not in race.home]
    if not racing or (race.home and not race.until_all_home):
        return replace(race, phase=Over())
    seat = seat_after(race.turn, racing)
    waits = race.pawns[seat].stone in race.board.parities
    return replace(race, turn=seat, phase=RollParity() if waits else RollSum())
