"""The rules of the race."""

from collections.abc import Mapping, Sequence
from typing import cast

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.protocol import (
    COLOURS,
    Colour,
    IllegalActionError,
    Option,
    Options,
    Result,
    Turn,
)
from app.games.raz_dva import asking, creatures, picking, walking
from app.games.raz_dva import events as told
from app.games.raz_dva.board import Pawn
from app.games.raz_dva.dice import roll_number, roll_sign, roll_sum, roll_three
from app.games.raz_dva.events import Event
from app.games.raz_dva.state import (
    AnswerParity,
    AnswerSum,
    Dice,
    Hop,
    Lay,
    Loop,
    Opening,
    Over,
    Pick,
    Race,
    Report,
    Roll,
    RollParity,
    RollSign,
    RollSum,
)
from app.learning import learner
from app.learning.questions import LEVELS, Level

_SCHOOL_AGE = range(6, 18)


def _first_level(age: int) -> Level:
    return "dots" if age < _SCHOOL_AGE.start else "box"


def _later_level(age: int) -> Level:
    return "growing" if age in _SCHOOL_AGE else _first_level(age)


class _Levels(Option):
    @property
    def shown(self) -> tuple[str, ...]:
        """From the easiest, which is not the default."""
        return ("dots", "ten", "box", "gaps", "twenty", "hundred", "times", "growing")

    def rungs(self, age: int | None) -> tuple[str, ...]:
        """Growing sums start from the level of a child's age, and so stand just above it."""
        *fixed, growing = self.shown
        below = (_first_level(age), learner.level_of(learner.at_age(age))) if age else ("box",)
        above = max(map(fixed.index, below)) + 1
        return (*fixed[:above], growing, *fixed[above:])


OPTIONS = (
    Option("loop", ("full", "short", "kind"), for_little="short"),
    Option("finish", ("first", "all")),
    Option("dice", ("box", "pick")),
    Option(
        "counting",
        ("tap", "auto"),
        per_seat=True,
        for_little="auto",
        for_bots="auto",
        for_age=lambda age: "tap" if age >= 3 else "auto",
    ),
    _Levels(
        "sums",
        LEVELS,
        per_seat=True,
        for_bots="box",
        for_age=_later_level,
        for_first_race=_first_level,
    ),
    Option(
        "hands",
        ("off", "on"),
        per_seat=True,
        for_bots="off",
        for_first_race=lambda age: "on" if age in _SCHOOL_AGE else "off",
    ),
    Option(
        "meanwhile",
        ("off", "on"),
        per_seat=True,
        for_bots="off",
        for_age=lambda age: "on" if age in _SCHOOL_AGE else "off",
    ),
)
SUM_ANSWERS = tuple(f"answer:{number}" for number in range(13))
PARITY_ANSWERS = ("answer:even", "answer:odd")


def start(seats: tuple[Colour, ...], options: Options, _chance: Chance) -> Race:
    race = Race(
        loop=cast(Loop, options.room["loop"]),
        until_all_home=options.room["finish"] == "all",
        pawns=dict.fromkeys(seats, Pawn()),
        reports={},
        turn=seats[0],
        phase=Opening(rivals=seats, rolls={}),
        learners=dict(options.learners),
        grows_on=options.edition > 1,
        # The logs of 0.1.0 name neither.
        swamp=creatures.swamp_for(options.room.get("swamp", "box"), options.campaign),
        dice=cast(Dice, options.room.get("dice", "box")),
    )
    for seat, chosen in options.seats.items():
        race = _with_helps(race, seat, chosen)
    return race


def played_with(race: Race) -> dict[str, str]:
    finish = "all" if race.until_all_home else "first"
    return {"loop": race.loop, "finish": finish, "dice": race.dice, "swamp": race.swamp}


def actions(race: Race) -> Turn | None:
    match race.phase:
        case Over():
            return None
        case AnswerSum(cards=cards):
            return Turn(race.turn, tuple(f"answer:{card}" for card in cards) or SUM_ANSWERS)
        case Pick(throw):
            return Turn(race.turn, tuple(throw.picks))
        case Lay(the_sum):
            return Turn(race.turn, (f"lay:{the_sum.high}", f"lay:{the_sum.low}"))
        case Hop():
            return Turn(race.turn, ("hop",))
        case AnswerParity():
            return Turn(race.turn, PARITY_ANSWERS)
        case _:
            return Turn(race.turn, ("roll",))


def result(race: Race) -> Result | None:
    return Result(race.home, race.turns) if isinstance(race.phase, Over) else None


def apply(race: Race, action: str, chance: Chance) -> tuple[Race, list[Event]]:
    turn = actions(race)
    if turn is None or action not in (*turn.actions, *asking.aids(race)):
        raise IllegalActionError(action)
    events: list[Event] = []
    match race.phase:
        case _ if action == asking.HELP:
            return asking.show_how(race, events), events
        case AnswerSum() | AnswerParity():
            return asking.answer(race, action.removeprefix("answer:"), events), events
        case Pick(throw):
            return picking.pick(race, throw.picks[action], events), events
        case Lay(the_sum):
            return asking.lay(race, the_sum, events), events
        case Hop():
            return walking.hop(race, race.phase, events), events
        case _:
            return _roll(race, chance, events), events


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
    return walking.hand_on(race) if race.turn == seat else race, events


def adjust(
    race: Race, seat: Colour, options: Mapping[str, str], _chance: Chance
) -> tuple[Race, list[Event]]:
    """An open question is asked anew at a new level. One that the game answers is in no report."""
    events: list[Event] = []
    if isinstance(race.phase, Over):
        return race, events
    before, race = race, _with_helps(race, seat, options)
    if race.turn != seat:
        return race, events
    match race.phase:
        case AnswerSum(the_sum) if not race.asks(seat):
            race = asking.solve(race, the_sum, events)
        case AnswerSum() if race.level(seat) != before.level(seat):
            # Logs from before a new question started afresh say that they keep its misses.
            race = asking.pose_anew(race, race.phase, afresh=options.get("misses") != "kept")
        case AnswerParity(number) if not race.asks(seat) or race.level(seat) == "dots":
            race = asking.sort(race, number, events)
        case Lay(the_sum) if seat not in race.hands or race.level(seat) != "box":
            race = asking.lay(race, the_sum, events)
        case Hop() if seat not in race.hands:
            race = walking.walk_the_rest(race, race.phase, events)
    return race, events


def _with_helps(race: Race, seat: Colour, options: Mapping[str, str]) -> Race:
    def among(seats: Sequence[Colour], *, is_one: bool) -> tuple[Colour, ...]:
        return tuple(each for each in COLOURS if (is_one if each == seat else each in seats))

    taps, levels = options["counting"] == "tap", {**race.levels, seat: options.get("sums", "box")}
    return replace(
        race,
        reports={**race.reports, seat: race.reports.get(seat, Report())} if taps else race.reports,
        helped=among(race.helped, is_one=seat in race.reports and not taps),
        hands=among(race.hands, is_one=options.get("hands") == "on"),
        levels={each: cast(Level, level) for each, level in levels.items() if level != "box"},
    )


def _roll(race: Race, chance: Chance, events: list[Event]) -> Race:
    def shown(face: object) -> Race:
        events.append(told.Rolled(race.turn, (str(face),)))
        return replace(race, roll=Roll(race.turn, (str(face),)))

    match race.phase:
        case Opening(rivals, rolls):
            number = roll_number(chance)
            opening = Opening(rivals, {**rolls, race.turn: number})
            return _settle_opening(shown(number), opening, events)
        case RollParity():
            number = roll_number(chance)
            return asking.ask_parity(shown(number), number, events)
        case RollSign():
            sign, steps = roll_sign(chance), race.board.numbers[race.pawns[race.turn].stone]
            return walking.walk(shown(sign), steps if sign == "+" else -steps, events)
        case _ if race.dice == "pick":
            return picking.offer(race, roll_three(chance), events)
        case _:
            return asking.thrown(race, roll_sum(chance), events)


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
