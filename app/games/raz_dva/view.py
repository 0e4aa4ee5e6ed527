"""What a seat or an onlooker may know. The only secret here is a child's mistakes."""

from collections.abc import Sequence

from msgspec import Struct

from app.games.protocol import Colour
from app.games.raz_dva.board import SWAMP, Parity, Pawn
from app.games.raz_dva.dice import Sum
from app.games.raz_dva.events import Event, Missed
from app.games.raz_dva.state import AnswerParity, AnswerSum, Loop, Opening, Race, Report, Roll


class RaceView(Struct, frozen=True):
    loop: Loop
    pawns: dict[Colour, Pawn]
    home: tuple[Colour, ...]
    turn: Colour
    step: str
    """opening, roll-sum, answer-sum, roll-parity, answer-parity, roll-sign or over."""
    roll: Roll | None
    """The latest roll, which may be the previous player's."""
    opening_rolls: dict[Colour, int]
    stone_parity: Parity | None
    """What the stone under the pawn to move wants, if it is an even or odd stone."""
    stone_number: int | None
    sum: Sum | None
    """The sum being asked."""
    number: int | None
    """The number being asked about: even or odd?"""
    misses: int
    """Wrong answers to this question. Always 0 for anybody but the one who is asked."""
    report: Report | None
    """The viewer's own, once the race is over."""

    @property
    def leaders(self) -> tuple[Colour, ...]:
        """The first one home, or those who are furthest along. Nobody while all are level."""
        if self.home:
            return self.home[:1]
        progress = {seat: SWAMP.progress(pawn) for seat, pawn in self.pawns.items()}
        furthest = max(progress.values())
        ahead = tuple(seat for seat in progress if progress[seat] == furthest)
        return ahead if len(ahead) < len(progress) else ()


def view(race: Race, seat: Colour | None) -> RaceView:
    phase, stone = race.phase, race.pawns.get(race.turn, Pawn()).stone
    step = str(phase.__struct_config__.tag)
    misses = phase.misses if isinstance(phase, AnswerSum | AnswerParity) else 0
    return RaceView(
        loop=race.loop,
        pawns=race.pawns,
        home=race.home,
        turn=race.turn,
        step=step,
        roll=race.roll,
        opening_rolls=phase.rolls if isinstance(phase, Opening) else {},
        stone_parity=SWAMP.parities.get(stone),
        stone_number=SWAMP.numbers.get(stone),
        sum=phase.sum if isinstance(phase, AnswerSum) else None,
        number=phase.number if isinstance(phase, AnswerParity) else None,
        misses=misses if seat == race.turn else 0,
        report=race.reports.get(seat) if seat and step == "over" else None,
    )


def witnessed(events: Sequence[Event], seat: Colour | None) -> list[Event]:
    return [event for event in events if not isinstance(event, Missed) or event.seat == seat]
