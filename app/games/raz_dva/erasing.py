"""The same race, without what it has learnt of one child."""

from msgspec.structs import replace

from app.games.protocol import Colour
from app.games.raz_dva.state import AnswerParity, AnswerSum, Race, Report


def without_answers(race: Race, seat: Colour) -> Race:
    """Erases the seat's report, skill and misses. An open question stays: everybody saw it."""
    phase = race.phase
    if race.turn == seat and isinstance(phase, AnswerSum | AnswerParity):
        phase = replace(phase, misses=0, helped=False)
    return replace(
        race,
        phase=phase,
        # A seat with no report would no longer be asked.
        reports={each: Report() if each == seat else kept for each, kept in race.reports.items()},
        learners={each: kept for each, kept in race.learners.items() if each != seat},
    )
