"""Raz dva on the kitchen table: put the pawns anywhere, and say what the dice show."""

from dataclasses import dataclass

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.protocol import COLOURS, Colour, Options, Result
from app.games.raz_dva import GAME
from app.games.raz_dva.board import Pawn
from app.games.raz_dva.dice import SIGNS
from app.games.raz_dva.events import Event
from app.games.raz_dva.state import Race, RollSum
from app.games.raz_dva.view import RaceView
from app.learning import questions
from app.learning.learner import three_cards


@dataclass(frozen=True)
class Moment:
    """A position, and the events of the action that led to it."""

    state: Race
    events: tuple[Event, ...] = ()

    def roll(self, *faces: int | str) -> "Moment":
        """Fails unless exactly these dice are due."""
        left = list(faces)

        def below(sides: int) -> int:
            assert left, f"more dice are due than {faces}"
            face = left.pop(0)
            assert sides == (2 if face in SIGNS else 6), f"{face} is not on the die that is due"
            return SIGNS.index(face) if face in SIGNS else face - 1

        after = self._after(GAME.apply(self.state, "roll", Chance(below)))
        assert not left, f"fewer dice are due than {faces}"
        return after

    def answer(self, answer: int | str) -> "Moment":
        return self._after(GAME.apply(self.state, f"answer:{answer}", NO_DICE))

    def miss(self) -> "Moment":
        right = f"answer:{self.seen_by(None).sum.result}"
        return self.do(next(action for action in self.actions if action != right))

    def do(self, action: str) -> "Moment":
        return self._after(GAME.apply(self.state, action, NO_DICE))

    def at(self, level: str = "box", hands: str = "off") -> "Moment":
        """Red does sums of that level."""
        helps = {"counting": "tap", "sums": level, "hands": hands}
        return self._after(GAME.adjust(self.state, "red", helps, NO_DICE))

    def asked(self, text: str) -> "Moment":
        """Red rolls, and of all the questions with that answer gets this one."""
        question = questions.named(text)
        steps = question.answer
        throw = (steps - steps // 2, "+", steps // 2) if steps > 1 else (2, "-", 2 - steps)
        state = self.at("growing").roll(*throw).state
        cards = three_cards(steps, text) if question.kind == "dots" else ()
        phase = replace(state.phase, question=text, cards=cards)
        return Moment(replace(state, phase=phase, roll=replace(state.roll, question=text)))

    def on(self, swamp: str = "box", dice: str = "box") -> "Moment":
        """The same position on that swamp, and with those dice."""
        return Moment(replace(self.state, swamp=swamp, dice=dice))

    def stay(self) -> "Moment":
        """A turn in which nothing happens, for a player whose sums are done for them."""
        return self.roll(1, "-", 1)

    def leave(self, seat: Colour) -> "Moment":
        return self._after(GAME.leave(self.state, seat, NO_DICE))

    def count(self, seat: Colour, counting: str) -> "Moment":
        """A parent changes who does that seat's sums."""
        return self._after(GAME.adjust(self.state, seat, {"counting": counting}, NO_DICE))

    def pawn(self, seat: Colour) -> Pawn:
        return self.state.pawns[seat]

    def seen_by(self, seat: Colour | None) -> RaceView:
        return GAME.view(self.state, seat)

    @property
    def turn(self) -> Colour | None:
        turn = GAME.actions(self.state)
        return turn.seat if turn else None

    @property
    def actions(self) -> tuple[str, ...]:
        turn = GAME.actions(self.state)
        return turn.actions if turn else ()

    @property
    def result(self) -> Result | None:
        return GAME.result(self.state)

    @staticmethod
    def _after(applied: tuple[Race, list[Event]]) -> "Moment":
        return Moment(applied[0], tuple(applied[1]))


def _no_dice(_sides: int) -> int:
    raise AssertionError("no die is due")


NO_DICE = Chance(_no_dice)


def opening(
    *seats: Colour, loop: str = "full", finish: str = "first", tap: tuple[Colour, ...] = ()
) -> Moment:
    """Before the rolls for who starts. The seats in `tap` do their own sums."""
    counting = {seat: {"counting": "tap" if seat in tap else "auto"} for seat in seats}
    return Moment(GAME.start(seats, Options({"loop": loop, "finish": finish}, counting), NO_DICE))


def race(
    *, loop: str = "full", finish: str = "first", tap: tuple[Colour, ...] = (), **places: int | Pawn
) -> Moment:
    """Red is to roll a sum. Red and blue always play, and stand on START unless placed."""
    places = {"red": 0, "blue": 0} | places
    pawns = {
        seat: place if isinstance(place := places[seat], Pawn) else Pawn(place)
        for seat in COLOURS
        if seat in places
    }
    first = opening(*pawns, loop=loop, finish=finish, tap=tap).state
    return Moment(replace(first, pawns=pawns, phase=RollSum()))


def about_to_finish() -> Race:
    """Red wins by `LAST_ANSWER`."""
    return race(red=38, tap=("red",)).roll(1, "+", 1).state


LAST_ANSWER = "answer:2"


def caught(stone: int) -> Pawn:
    return Pawn(stone, caught=True)
