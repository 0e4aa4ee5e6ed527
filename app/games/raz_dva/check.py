"""Whether a race from outside is one that the rules, the views and the bots can go on with."""

from collections.abc import Sequence

from app.games.protocol import Colour, insist
from app.games.raz_dva.board import SWAMP, Pawn
from app.games.raz_dva.bot import Memory
from app.games.raz_dva.dice import SIGNS, Sum
from app.games.raz_dva.rules import TURNS_UNTIL_THE_DRAGONFLY
from app.games.raz_dva.state import (
    AnswerParity,
    AnswerSum,
    Opening,
    Race,
    Report,
    Roll,
    RollParity,
    RollSign,
    RollSum,
)

_NUMBERS = range(1, 7)
_SUMS = frozenset(
    Sum(high, sign, low) for high in _NUMBERS for sign in SIGNS for low in _NUMBERS if low <= high
)
_THROWS = {*(each.faces for each in _SUMS), *((str(face),) for face in (*_NUMBERS, *SIGNS))}


def check(
    race: Race, seats: Sequence[Colour], _memories: Sequence[Memory], _campaign: None
) -> None:
    insist(tuple(race.pawns) == tuple(seats), "pawns")
    insist(all(map(_can_stand, race.pawns.values())), "pawns")
    # Whoever has finished and left keeps their place, with no pawn.
    insist(
        all((p.stone == SWAMP.finish) == (s in race.home) for s, p in race.pawns.items()), "home"
    )
    insist(len(set(race.home)) == len(race.home) and (race.until_all_home or not race.home), "home")
    insist(race.turn in seats and race.turn not in race.home, "turn")
    insist(race.turns >= 0, "turns")
    waits = range(TURNS_UNTIL_THE_DRAGONFLY)
    insist(all(count in waits for count in race.turns_caught.values()), "turns_caught")
    insist(all(map(_adds_up, race.reports.values())), "reports")
    insist(all(seat in race.reports for seat in race.helped), "helped")
    if race.roll:
        insist(race.roll.seat in (*seats, *race.home) and race.roll.faces in _THROWS, "roll")
    insist(_phase_fits(race), "phase")


def _can_stand(pawn: Pawn) -> bool:
    if pawn.caught:
        return SWAMP.entrance <= pawn.stone <= SWAMP.loop_end and pawn.stone != SWAMP.exit
    catches = pawn.stone == SWAMP.entrance or SWAMP.exit < pawn.stone <= SWAMP.loop_end
    return 0 <= pawn.stone <= SWAMP.finish and not catches and pawn.stone not in SWAMP.shortcuts


def _adds_up(report: Report) -> bool:
    different = len(_SUMS.intersection(report.practise)) == len(report.practise)
    return different and 0 <= report.right <= report.asked - len(report.practise)


def _phase_fits(race: Race) -> bool:
    def asks(faces: tuple[str, ...], misses: int) -> bool:
        return race.asks(race.turn) and race.roll == Roll(race.turn, faces) and misses >= 0

    stone = race.pawns[race.turn].stone
    match race.phase:
        case Opening():
            return _opening_fits(race, race.phase)
        case RollSum():
            return stone not in SWAMP.parities
        case AnswerSum(asked, misses):
            return stone not in SWAMP.parities and asks(asked.faces, misses)
        case RollParity():
            return stone in SWAMP.parities
        case AnswerParity(number, misses):
            return stone in SWAMP.parities and asks((str(number),), misses)
        case RollSign():
            return stone in SWAMP.numbers
        case _:
            return False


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
