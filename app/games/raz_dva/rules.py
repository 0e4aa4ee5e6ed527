"""The rules of the race."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.protocol import Colour, IllegalActionError, Option, Options, Result, Turn, seat_after
from app.games.raz_dva import events as told
from app.games.raz_dva.board import SWAMP, Pawn
from app.games.raz_dva.dice import Sum, parity_of, roll_number, roll_sign, roll_sum
from app.games.raz_dva.events import Event
from app.games.raz_dva.state import (
    AnswerParity,
    AnswerSum,
    Loop,
    Opening,
    Over,
    Race,
    Report,
    Roll,
    RollParity,
    RollSign,
    RollSum,
)

OPTIONS = (
    Option("loop", ("full", "short", "kind"), for_little="short"),
    Option("finish", ("first", "all")),
    Option("counting", ("tap", "auto"), per_seat=True, for_little="auto", for_bots="auto"),
)
SUM_ANSWERS = tuple(f"answer:{number}" for number in range(13))
PARITY_ANSWERS = ("answer:even", "answer:odd")
TURNS_UNTIL_THE_DRAGONFLY = 3


def start(seats: tuple[Colour, ...], options: Options, _chance: Chance) -> Race:
    return Race(
        loop=cast(Loop, options.room["loop"]),
        until_all_home=options.room["finish"] == "all",
        pawns=dict.fromkeys(seats, Pawn()),
        reports=dict.fromkeys(options.seats_with("counting", "tap"), Report()),
        turn=seats[0],
        phase=Opening(rivals=seats, rolls={}),
    )


def actions(race: Race) -> Turn | None:
    match race.phase:
        case Over():
            return None
        case AnswerSum():
            return Turn(race.turn, SUM_ANSWERS)
        case AnswerParity():
            return Turn(race.turn, PARITY_ANSWERS)
        case _:
            return Turn(race.turn, ("roll",))


def result(race: Race) -> Result | None:
    return Result(race.home, race.turns) if isinstance(race.phase, Over) else None


def apply(race: Race, action: str, chance: Chance) -> tuple[Race, list[Event]]:
    turn = actions(race)
    if turn is None or action not in turn.actions:
        raise IllegalActionError(action)
    events: list[Event] = []
    if action == "roll":
        return _roll(race, chance, events), events
    return _answer(race, action.removeprefix("answer:"), events), events


def leave(race: Race, seat: Colour, _chance: Chance) -> tuple[Race, list[Event]]:
    events: list[Event] = []
    if isinstance(race.phase, Over):
        return race, events
    race = replace(
        race,
        pawns={other: pawn for other, pawn in race.pawns.items() if other != seat},
        home=tuple(other for other in race.home if other != seat),
        roll=None if race.roll and race.roll.seat == seat else race.roll,
    )
    if isinstance(race.phase, Opening):
        rivals = tuple(other for other in race.phase.rivals if other != seat)
        rolls = {other: number for other, number in race.phase.rolls.items() if other != seat}
        return _settle_opening(race, Opening(rivals, rolls), events), events
    return _hand_on(race) if race.turn == seat else race, events


def adjust(
    race: Race, seat: Colour, options: Mapping[str, str], _chance: Chance
) -> tuple[Race, list[Event]]:
    """Changes who does a seat's sums. An open question is answered, and is in no report."""
    events: list[Event] = []
    if isinstance(race.phase, Over) or race.asks(seat) == (options["counting"] == "tap"):
        return race, events
    if not race.asks(seat):
        reports = {**race.reports, seat: race.reports.get(seat, Report())}
        helped = tuple(other for other in race.helped if other != seat)
        return replace(race, reports=reports, helped=helped), events
    race = replace(race, helped=(*race.helped, seat))
    match race.phase:
        case AnswerSum(the_sum) if race.turn == seat:
            race = _walk_the_sum(race, the_sum, events)
        case AnswerParity(number) if race.turn == seat:
            race = _walk_if_it_matches(race, number, events)
    return race, events


def _roll(race: Race, chance: Chance, events: list[Event]) -> Race:
    def lay(*faces: str) -> Race:
        events.append(told.Rolled(race.turn, faces))
        return replace(race, roll=Roll(race.turn, faces))

    asks = race.asks(race.turn)
    match race.phase:
        case Opening(rivals, rolls):
            number = roll_number(chance)
            opening = Opening(rivals, {**rolls, race.turn: number})
            return _settle_opening(lay(str(number)), opening, events)
        case RollParity():
            number = roll_number(chance)
            rolled = lay(str(number))
            if asks:
                return replace(rolled, phase=AnswerParity(number))
            return _walk_if_it_matches(rolled, number, events)
        case RollSign():
            sign, steps = roll_sign(chance), SWAMP.numbers[race.pawns[race.turn].stone]
            return _walk(lay(sign), steps if sign == "+" else -steps, events)
        case _:
            the_sum = roll_sum(chance)
            rolled = lay(*the_sum.faces)
            if asks:
                return replace(rolled, phase=AnswerSum(the_sum))
            return _walk_the_sum(rolled, the_sum, events)


def _settle_opening(race: Race, opening: Opening, events: list[Event]) -> Race:
    waiting = [seat for seat in opening.rivals if seat not in opening.rolls]
    if waiting and len(opening.rivals) > 1:
        return replace(race, turn=waiting[0], phase=opening)
    highest = max(opening.rolls.values(), default=None)
    best = tuple(seat for seat in opening.rivals if opening.rolls.get(seat) == highest)
    if len(best) > 1:
        events.append(told.Tied(best[0], best))
        return replace(race, turn=best[0], phase=Opening(best, {}))
    events.append(told.Starts(best[0]))
    return replace(race, turn=best[0], phase=RollSum())


def _answer(race: Race, answer: str, events: list[Event]) -> Race:
    question = race.phase
    assert isinstance(question, AnswerSum | AnswerParity)
    if isinstance(question, AnswerSum) and answer == str(question.sum.result):
        return _walk_the_sum(_report(race, question), question.sum, events)
    if isinstance(question, AnswerParity) and answer == parity_of(question.number):
        return _walk_if_it_matches(race, question.number, events)
    events.append(told.Missed(race.turn, question.misses + 1))
    return replace(race, phase=replace(question, misses=question.misses + 1))


def _report(race: Race, solved: AnswerSum) -> Race:
    report = race.reports[race.turn]
    new = (solved.sum,) if solved.misses and solved.sum not in report.practise else ()
    report = Report(report.asked + 1, report.right + (not solved.misses), report.practise + new)
    return replace(race, reports={**race.reports, race.turn: report})


def _walk_the_sum(race: Race, the_sum: Sum, events: list[Event]) -> Race:
    events.append(told.Solved(race.turn, the_sum, the_sum.result))
    return _walk(race, the_sum.result, events)


def _walk_if_it_matches(race: Race, number: int, events: list[Event]) -> Race:
    matches = parity_of(number) == SWAMP.parities[race.pawns[race.turn].stone]
    events.append(told.Sorted(race.turn, number, parity_of(number), matches))
    return _walk(race, number if matches else 0, events)


def _walk(race: Race, steps: int, events: list[Event]) -> Race:
    seat, before = race.turn, race.pawns[race.turn]
    if steps == 0:
        events.append(told.Stayed(seat))
        return _end_turn(race, events)
    pawn, path = SWAMP.walk(before, steps, passing_catches=race.loop != "short")
    events.append(told.Walked(seat, tuple(path), backwards=steps < 0))
    if pawn.caught and not before.caught:
        events.append(told.Caught(seat))
    elif pawn.stone == SWAMP.exit and (before.caught or race.loop != "short"):
        events.append(told.Freed(seat))
    return _arrive(race, pawn, events)


def _arrive(race: Race, pawn: Pawn, events: list[Event]) -> Race:
    """Every stone that a walk ends on acts, whichever rule caused the walk."""
    if pawn.stone in SWAMP.shortcuts:
        end = SWAMP.shortcuts[pawn.stone]
        events.append(told.Slid(race.turn, end))
        return _arrive(race, Pawn(end), events)
    race = replace(race, pawns={**race.pawns, race.turn: pawn})
    if pawn.stone in SWAMP.parities:
        return replace(race, phase=RollParity())
    if pawn.stone in SWAMP.numbers:
        return replace(race, phase=RollSign())
    if pawn.stone == SWAMP.finish:
        race = replace(race, home=(*race.home, race.turn))
        events.append(told.Home(race.turn, place=len(race.home)))
    return _end_turn(race, events)


def _end_turn(race: Race, events: list[Event]) -> Race:
    if race.loop == "kind":
        race = _call_the_dragonfly(race, events)
    return _hand_on(replace(race, turns=race.turns + 1))


def _call_the_dragonfly(race: Race, events: list[Event]) -> Race:
    seat = race.turn
    count = race.turns_caught.get(seat, 0) + 1 if race.pawns[seat].caught else 0
    if count == TURNS_UNTIL_THE_DRAGONFLY:
        events.append(told.Carried(seat, SWAMP.exit))
        race, count = replace(race, pawns={**race.pawns, seat: Pawn(SWAMP.exit)}), 0
    return replace(race, turns_caught={**race.turns_caught, seat: count})


def _hand_on(race: Race) -> Race:
    racing = [seat for seat in race.pawns if seat not in race.home]
    if not racing or (race.home and not race.until_all_home):
        return replace(race, phase=Over())
    seat = seat_after(race.turn, racing)
    waits = race.pawns[seat].stone in SWAMP.parities
    return replace(race, turn=seat, phase=RollParity() if waits else RollSum())
