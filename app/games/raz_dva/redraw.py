"""The same race, in which the other children's sums have gone differently."""

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.protocol import Colour
from app.games.raz_dva.dice import roll_sum
from app.games.raz_dva.state import AnswerParity, AnswerSum, Race, Report


def redraw(race: Race, seat: Colour | None, chance: Chance) -> Race:
    reports = {
        other: report if other == seat else _report(report.asked, chance)
        for other, report in race.reports.items()
    }
    phase = race.phase
    if seat != race.turn and isinstance(phase, AnswerSum | AnswerParity):
        phase = replace(phase, misses=chance.below(4))
    return replace(race, reports=reports, phase=phase)


def _report(asked: int, chance: Chance) -> Report:
    """Everybody has seen how many sums a child got."""
    missed = [roll_sum(chance) for _ in range(chance.below(asked + 1))]
    return Report(asked, asked - len(missed), tuple(dict.fromkeys(missed)))
