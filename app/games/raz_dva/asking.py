"""From the printed roll to its steps. A seat's level decides only how they are asked for."""

from msgspec.structs import replace

from app.games.raz_dva import events as told
from app.games.raz_dva.dice import Sum, parity_of
from app.games.raz_dva.events import Event
from app.games.raz_dva.state import (
    AnswerParity,
    AnswerSum,
    Lay,
    Race,
    Roll,
)
from app.games.raz_dva.walking import walk
from app.learning import learner, questions
from app.learning.learner import Learner
from app.learning.questions import Question
from app.learning.record import FirstAnswer

HELP = "help"


def thrown(race: Race, the_sum: Sum, events: list[Event]) -> Race:
    seat = race.turn
    if seat in race.hands and the_sum.high != the_sum.low and race.level(seat) == "box":
        faces = the_sum.faces[::-1] if (race.turns // 2 + the_sum.high) % 2 else the_sum.faces
        events.append(told.Rolled(seat, faces))
        return replace(race, roll=Roll(seat, faces), phase=Lay(the_sum))
    race = pose(race, AnswerSum(the_sum))
    asked = race.roll and race.roll.question
    events.append(told.Asked(seat, asked) if asked else told.Rolled(seat, the_sum.faces))
    return race if race.asks(seat) else solve(race, the_sum, events)


def lay(race: Race, the_sum: Sum, events: list[Event]) -> Race:
    """Whichever die was tapped, the higher one ends up first, so a slip holds nobody up."""
    events.append(told.Laid(race.turn, the_sum.faces))
    race = pose(race, AnswerSum(the_sum))
    return race if race.asks(race.turn) else solve(race, the_sum, events)


def pose(race: Race, phase: AnswerSum) -> Race:
    seat, question, cards = race.turn, None, tuple[int, ...]()
    occasion = f"{race.turns} {phase.sum.faces} {race.pawns[seat].stone}"
    if chosen := _in_place_of_the_dice(race, phase.sum, occasion):
        question = chosen.text
        cards = learner.three_cards(chosen.answer, occasion) if chosen.kind == "dots" else ()
    return replace(
        race,
        roll=Roll(seat, phase.sum.faces, question),
        phase=replace(phase, question=question, cards=cards),
    )


def _in_place_of_the_dice(race: Race, the_sum: Sum, occasion: str) -> Question | None:
    level, knows = race.level(race.turn), race.learners.get(race.turn, Learner())
    if level == "box":
        return None
    chosen = learner.next_question(
        knows, level, the_sum.result, occasion, within_twenty=not race.grows_on
    )
    if level == "growing" and race.grows_on:
        dice = questions.named(AnswerSum(the_sum).text)
        return None if learner.takes_the_dice(knows, dice, chosen, occasion) else chosen
    return chosen


def pose_anew(race: Race, phase: AnswerSum, *, afresh: bool) -> Race:
    """Asks the open sum at a new level. With `afresh`, a new question has no misses or help."""
    posed = pose(race, phase)
    assert isinstance(posed.phase, AnswerSum)
    return pose(race, AnswerSum(phase.sum)) if afresh and posed.phase.text != phase.text else posed


def ask_parity(race: Race, number: int, events: list[Event]) -> Race:
    if race.asks(race.turn) and race.level(race.turn) != "dots":
        return replace(race, phase=AnswerParity(number))
    return sort(race, number, events)


def aids(race: Race) -> tuple[str, ...]:
    """The help that may be asked for now. Dots have none, as it would give the answer away."""
    phase = race.phase
    has_help = isinstance(phase, AnswerParity) or (isinstance(phase, AnswerSum) and not phase.cards)
    return (HELP,) if has_help else ()


def show_how(race: Race, events: list[Event]) -> Race:
    assert isinstance(race.phase, AnswerSum | AnswerParity)
    events.append(told.Helped(race.turn))
    return replace(race, phase=replace(race.phase, helped=True))


def answer(race: Race, given: str, events: list[Event]) -> Race:
    phase = race.phase
    assert isinstance(phase, AnswerSum | AnswerParity)
    if isinstance(phase, AnswerSum):
        right = given == str(phase.sum.result)
        race = race if phase.misses else _tried(race, _first_try(phase, right=right))
        if right:
            return solve(_reported(race, phase), phase.sum, events)
    elif given == parity_of(phase.number):
        return sort(race, phase.number, events)
    events.append(told.Missed(race.turn, phase.misses + 1))
    return replace(race, phase=replace(phase, misses=phase.misses + 1))


def solve(race: Race, the_sum: Sum, events: list[Event]) -> Race:
    question = race.roll.question if race.roll else None
    events.append(told.Solved(race.turn, the_sum, the_sum.result, question))
    return walk(race, the_sum.result, events)


def sort(race: Race, number: int, events: list[Event]) -> Race:
    matches = parity_of(number) == race.board.parities[race.pawns[race.turn].stone]
    events.append(told.Sorted(race.turn, number, parity_of(number), matches))
    return walk(race, number if matches else 0, events)


def first_answer(race: Race, action: str) -> FirstAnswer | None:
    """The first try at a sum, if this action is one. Even-or-odd questions do not count."""
    if not isinstance(race.phase, AnswerSum) or race.phase.misses or action == HELP:
        return None
    return _first_try(race.phase, right=action == f"answer:{race.phase.sum.result}")


def _first_try(asked: AnswerSum, *, right: bool) -> FirstAnswer:
    return FirstAnswer(asked.text, right and not asked.helped, right and asked.helped)


def _tried(race: Race, first: FirstAnswer) -> Race:
    if race.turn not in race.levels:
        return race
    knew = race.learners.get(race.turn, Learner())
    knows = learner.after(knew, first.question, right=first.right, helped=first.helped)
    return replace(race, learners={**race.learners, race.turn: knows})


def _reported(race: Race, solved: AnswerSum) -> Race:
    report, first = race.reports[race.turn], _first_try(solved, right=not solved.misses)
    report = replace(
        report,
        asked=report.asked + 1,
        right=report.right + first.right,
        helped=report.helped + first.helped,
    )
    if not first.right and solved.question:
        report = replace(report, missed=tuple(dict.fromkeys((*report.missed, solved.question))))
    elif not first.right:
        report = replace(report, practise=tuple(dict.fromkeys((*report.practise, solved.sum))))
    return replace(race, reports={**race.reports, race.turn: report})
