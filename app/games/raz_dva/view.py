"""What a seat or an onlooker may know. A child's mistakes and calls for help are secret."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from app.games.once import once
from app.games.protocol import Colour
from app.games.raz_dva import picking, walking
from app.games.raz_dva.board import BOARDS, Board, Parity, Pawn, Swamp
from app.games.raz_dva.dice import Sum
from app.games.raz_dva.events import Event, Helped, Missed
from app.games.raz_dva.state import (
    AnswerParity,
    AnswerSum,
    Dice,
    Hop,
    Loop,
    Opening,
    Over,
    Race,
    Report,
    Roll,
)
from app.learning import methods, questions
from app.learning.methods import Picture
from app.learning.questions import Level, Question

Aid = Literal["dots", "pairs"] | Picture


class RaceView(Struct, frozen=True, dict=True):
    swamp: Swamp
    dice: Dice
    loop: Loop
    pawns: dict[Colour, Pawn]
    home: tuple[Colour, ...]
    turn: Colour
    step: str
    """The tag of the race's phase, such as `roll-sum`."""
    offered: tuple[str, ...]
    """The faces to pick a pair from, at a level that shows them."""
    ways: tuple[picking.Way, ...]
    roll: Roll | None
    """The latest roll, which may be the previous player's."""
    opening_rolls: dict[Colour, int]
    stone_parity: Parity | None
    """What the stone under the pawn to move wants, if it is an even or odd stone."""
    stone_number: int | None
    sum: Sum | None
    """The printed roll behind the question."""
    number: int | None
    """The number being asked about: even or odd?"""
    misses: int
    """Wrong answers to this question. Always 0 for anybody but the one who is asked."""
    report: Report | None
    """The viewer's own, once the race is over."""
    question: Question | None
    """The sum as it is being asked, at any level."""
    cards: tuple[int, ...]
    """For dots: the three answers on offer."""
    level: Level
    """Of the seat on turn."""
    hop_to: int | None
    """With `hands`: the next stone."""
    hops: tuple[int, int]
    """Made, and to be made in all."""
    helped: bool
    """Whether help was asked for. Always False for anybody but the one who is asked."""

    @property
    def board(self) -> Board:
        return BOARDS[self.swamp]

    @property
    def aid(self) -> Aid | None:
        """The picture that helps after a miss, or when the child asks."""
        if not (self.misses or self.helped):
            return None
        if not self.question:
            return "pairs"
        if not (self.roll and self.roll.question):
            return "dots"
        method = methods.of(self.question)
        return method.picture if method else None

    @property
    def missed(self) -> list[Question]:
        return [questions.named(text) for text in self.report.missed] if self.report else []

    @cached_property
    def progress(self) -> dict[Colour, float]:
        """From 0 to 1."""
        board = self.board
        return {c: round(board.progress(pawn) / board.finish, 2) for c, pawn in self.pawns.items()}

    @property
    def leaders(self) -> tuple[Colour, ...]:
        """The first one home, or those who are furthest along. Nobody while all are level."""
        if self.home:
            return self.home[:1]
        progress = self.progress
        furthest = max(progress.values())
        ahead = tuple(seat for seat in progress if progress[seat] == furthest)
        return ahead if len(ahead) < len(progress) else ()


def view(race: Race, seat: Colour | None) -> RaceView:
    seen, phase = _onlookers_view(race), race.phase
    if seat and isinstance(phase, Over):
        return replace(seen, report=race.reports.get(seat))
    own = phase if seat == race.turn and isinstance(phase, AnswerSum | AnswerParity) else None
    if own and (own.misses or own.helped):
        return replace(seen, misses=own.misses, helped=own.helped)
    return seen


@once
def _onlookers_view(race: Race) -> RaceView:
    phase, stone = race.phase, race.pawns.get(race.turn, Pawn()).stone
    step = str(phase.__struct_config__.tag)
    asked = phase if isinstance(phase, AnswerSum) else None
    pawns, path, hopped = race.pawns, list[int](), 0
    if isinstance(phase, Hop):
        path, hopped = walking.route(race, phase.steps)[1], phase.hopped
        on_the_way = walking.route(race, hopped if phase.steps > 0 else -hopped)[0]
        # Only where a walk ends does a stone catch or free a pawn.
        pawns = {**pawns, race.turn: replace(pawns[race.turn], stone=on_the_way.stone)}
    return RaceView(
        swamp=race.swamp,
        dice=race.dice,
        loop=race.loop,
        pawns=pawns,
        home=race.home,
        turn=race.turn,
        step=step,
        offered=picking.shown(race),
        ways=picking.ways(race),
        roll=replace(race.roll, faces=()) if race.roll and race.roll.question else race.roll,
        opening_rolls=phase.rolls if isinstance(phase, Opening) else {},
        stone_parity=race.board.parities.get(stone),
        stone_number=race.board.numbers.get(stone),
        sum=phase.sum if isinstance(phase, AnswerSum) else None,
        number=phase.number if isinstance(phase, AnswerParity) else None,
        misses=0,
        report=None,
        question=questions.named(asked.text) if asked else None,
        cards=asked.cards if asked else (),
        level=race.level(race.turn),
        hop_to=path[hopped] if path else None,
        hops=(hopped, len(path)),
        helped=False,
    )


def witnessed(events: Sequence[Event], seat: Colour | None) -> list[Event]:
    return [each for each in events if not isinstance(each, Missed | Helped) or each.seat == seat]
