"""The same race, in which the other children's sums have gone differently."""

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.protocol import Colour
from app.games.raz_dva.dice import roll_sum
from app.games.raz_dva.state import AnswerParity, AnswerSum, Race, Report
from app.learning import questions


def redraw(race: Race, seat: Colour | None, chance: Chance) -> Race:
    reports = {
        other: report if other == seat else _report(report.asked, chance)
        for other, report in race.reports.items()
    }
    phase = race.phase
    if seat != race.turn and isinstance(phase, AnswerSum | AnswerParity):
        phase = replace(phase, misses=chance.below(4), helped=bool(chance.below(2)))
    return replace(race, reports=reports, phase=phase)


def _report(asked: int, chance: Chance) -> Report:
    """Everybody has seen how many sums a child got."""
    wrong = [roll_sum(chance) for _ in range(chance.below(asked + 1))]
    by_the_dice = chance.below(len(wrong) + 1)
    missed = [
        chance.choice(questions.with_answer("growing", the_sum.result)).text
        for the_sum in wrong[by_the_dice:]
    ]
    practise = tuple(dict.fromkeys(wrong[:by_the_dice]))
    helped = chance.below(len(wrong) + 1)
    return Report(asked, asked - len(wrong), practise, tuple(dict.fromkeys(missed)), helped)
