"""Whether a race from outside is one that the rules, the views and the bots can go on with."""

from collections.abc import Sequence

from app.games.protocol import Colour, insist
from app.games.raz_dva.board import Board, Pawn
from app.games.raz_dva.bot import Memory
from app.games.raz_dva.creatures import Wildlife, opened
from app.games.raz_dva.dice import SIGNS, Sum
from app.games.raz_dva.state import (
    AnswerParity,
    AnswerSum,
    Hop,
    Lay,
    Opening,
    Pick,
    Race,
    Report,
    Roll,
    RollParity,
    RollSign,
    RollSum,
)
from app.games.raz_dva.walking import TURNS_UNTIL_THE_DRAGONFLY, route
from app.learning import learner, questions

_NUMBERS = range(1, 7)
_SUMS = frozenset(
    Sum(high, sign, low) for high in _NUMBERS for sign in SIGNS for low in _NUMBERS if low <= high
)
_THROWS = {
    *(each.faces[::way] for each in _SUMS for way in (1, -1)),
    *((str(face),) for face in (*_NUMBERS, *SIGNS)),
}


def check(
    race: Race, seats: Sequence[Colour], _memories: Sequence[Memory], wildlife: Wildlife | None
) -> None:
    insist(tuple(race.pawns) == tuple(seats), "pawns")
    insist(race.swamp in ("box", *opened(wildlife)), "swamp")
    board = race.board
    insist(all(_can_stand(board, pawn) for pawn in race.pawns.values()), "pawns")
    # Whoever has finished and left keeps their place, with no pawn.
    insist(
        all((p.stone == board.finish) == (s in race.home) for s, p in race.pawns.items()), "home"
    )
    insist(len(set(race.home)) == len(race.home) and (race.until_all_home or not race.home), "home")
    insist(race.turn in seats and race.turn not in race.home, "turn")
    insist(race.turns >= 0, "turns")
    waits = range(TURNS_UNTIL_THE_DRAGONFLY)
    insist(all(count in waits for count in race.turns_caught.values()), "turns_caught")
    insist(all(map(_adds_up, race.reports.values())), "reports")
    insist(all(seat in race.reports for seat in race.helped), "helped")
    insist(all(map(learner.is_possible, race.learners.values())), "learners")
    if race.roll:
        insist(race.roll.question is None or questions.is_known(race.roll.question), "roll")
        insist(race.roll.seat in (*seats, *race.home) and race.roll.faces in _THROWS, "roll")
    insist(_phase_fits(race), "phase")


def _can_stand(board: Board, pawn: Pawn) -> bool:
    if pawn.caught:
        return board.entrance <= pawn.stone <= board.loop_end and pawn.stone != board.exit
    catches = pawn.stone == board.entrance or board.exit < pawn.stone <= board.loop_end
    return 0 <= pawn.stone <= board.finish and not catches and pawn.stone not in board.shortcuts


def _adds_up(report: Report) -> bool:
    different = len(_SUMS.intersection(report.practise)) == len(report.practise)
    known = all(map(questions.is_known, report.missed))
    missed = len(report.practise) + len(report.missed)
    helped = 0 <= report.helped <= report.asked - report.right
    return different and known and helped and 0 <= report.right <= report.asked - missed


def _phase_fits(race: Race) -> bool:
    def asks(faces: tuple[str, ...], misses: int, question: str | None = None) -> bool:
        lies = race.roll == Roll(race.turn, faces, question)
        return race.asks(race.turn) and lies and misses >= 0

    board, stone = race.board, race.pawns[race.turn].stone
    match race.phase:
        case Opening():
            return _opening_fits(race, race.phase)
        case RollSum():
            return stone not in board.parities
        case Pick(throw):
            is_due = race.dice == "pick" and stone not in board.parities and race.roll is None
            return is_due and all(number in _NUMBERS for number in throw.numbers)
        case Lay(thrown):
            ways = [Roll(race.turn, thrown.faces[::way]) for way in (1, -1)]
            is_due = stone not in board.parities and race.roll in ways
            return is_due and thrown in _SUMS and thrown.high > thrown.low
        case AnswerSum(asked, misses, question):
            is_due = stone not in board.parities and _can_be_answered(race.phase)
            return is_due and asks(asked.faces, misses, question)
        case Hop(steps, hopped):
            backwards = board.numbers.get(stone, 0)
            return -backwards <= steps <= 12 and 0 <= hopped < len(route(race, steps)[1])
        case RollParity():
            return stone in board.parities
        case AnswerParity(number, misses):
            return stone in board.parities and asks((str(number),), misses)
        case RollSign():
            return stone in board.numbers
        case _:
            return False


def _can_be_answered(phase: AnswerSum) -> bool:
    if phase.sum not in _SUMS or not questions.is_known(phase.text):
        return False
    asked, steps, cards = questions.named(phase.text), phase.sum.result, set(phase.cards)
    if asked.kind != "dots":
        return asked.answer == steps and not cards
    return asked.answer == steps in cards and len(phase.cards) == len(cards & set(range(13))) == 3


def _opening_fits(race: Race, opening: Opening) -> bool:
    rivals, rolls = opening.rivals, opening.rolls
    return (
        not race.home
        and all(pawn == Pawn() for pawn in race.pawns.values())
        and len(rivals) > 1
        and rivals == tuple(seat for seat in race.pawns if seat in rivals)
        and all(seat in rivals and number in _NUMBERS for seat, number in rolls.items())
        and race.turn == next((seat for seat in rivals if seat not in rolls), None)
    )
