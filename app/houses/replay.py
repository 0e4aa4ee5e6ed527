"""A house's finished game as an onlooker saw it. Nothing that only a seat knew gets in here."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from app.games.protocol import COLOURS, Colour
from app.games.registry import GAMES
from app.houses import view as house_view
from app.houses.house import Entry
from app.rooms import labels, replay
from app.rooms.changes import Finished
from app.rooms.people import Who
from app.rooms.replay import Logged
from app.rooms.room import Room
from app.rooms.scene import Play, PublicSeat, Scene


class Step(Struct, frozen=True):
    """A move in which an onlooker saw something happen. A wrong answer is none."""

    move: int
    """How many moves had been made."""
    seats: tuple[Colour, ...]
    turn: Colour | None
    view: Any
    events: Sequence[Any]


class Replay(Struct, frozen=True):
    game: str
    people: Mapping[Colour, Who]
    winners: tuple[Colour, ...]
    steps: Sequence[Step]
    """The first is the game as it was set up."""
    versions: Sequence[int]
    """The room's, after each number of moves."""

    def step_at(self, move: int) -> int:
        return bisect_right(self.steps, move, key=lambda step: step.move) - 1


def watch(finished: Finished, log: Sequence[Logged]) -> Replay:
    played, rules = replay.positions(finished, log), GAMES[finished.game]
    seats, steps = tuple(replay.options_of(rules, log[0]).seats), list[Step]()
    for number, (state, events, move) in enumerate(played):
        if move.action == "leave":
            seats = tuple(seat for seat in seats if seat != move.seat)
        turn = rules.actions(state)
        seen = seats, turn.seat if turn else None, rules.view(state, None)
        witnessed = rules.witnessed(events, None)
        if witnessed or not steps or seen != (steps[-1].seats, steps[-1].turn, steps[-1].view):
            steps.append(Step(number, *seen, witnessed))
    versions = [position.move.version for position in played]
    return Replay(finished.game, finished.people, finished.winners, steps, versions)


def scene(room: Room, watched: Replay, move: int, figures: Mapping[Colour, str]) -> Scene:
    """The game after that many moves, with the names and marks that the house has today."""
    step, names = watched.steps[watched.step_at(move)], _names(room, watched, figures)
    play = Play(
        turn=step.turn,
        actions=(),
        shared=False,
        view=step.view,
        names=names,
        own={},
        scenery=GAMES[watched.game].scenery,
    )
    seats = tuple(
        PublicSeat(seat, names[seat], away=False, bot=None, covered=False, lent=False)
        for seat in COLOURS
        if seat in step.seats
    )
    return Scene(watched.versions[move], play, seats, (*room.marks.items(),), {})


def _names(room: Room, watched: Replay, figures: Mapping[Colour, str]) -> dict[Colour, str]:
    """As in the chronicle. Whoever has no name is called after the figure that they played then,
    and so is one who left a game that ended before matches were stored."""
    today = {player.id: player.name for player in room.players}
    named = {seat: who for seat, who in watched.people.items() if today.get(who.id, who.name)}
    (line,) = house_view.lines(room, [Entry(0, 0, (), named, watched.game)], figures)
    names = {seat: person.name for seat, person in zip(named, line.players, strict=True)}
    for seat in watched.steps[0].seats:
        if seat not in names:
            names[seat] = labels.apart(figures[seat], names.values())
    return names
