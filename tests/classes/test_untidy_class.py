"""Whatever a class and its teacher do, in whatever order, everybody has one place and can play."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from msgspec.structs import replace

from app import kinds
from app.classes import actions, attendance, lessons, pupils, racing, tables, view
from app.classes.roster import NameTapped, Roster, TapTakenBack
from app.games.chance import Chance
from app.rooms import bots, play, seating
from app.rooms.changes import Answered, Tap
from app.rooms.refusals import RefusalError
from app.store import documents
from tests.support.classroom import NAMES


@pytest.mark.parametrize(
    ("tablets", "size", "expected"),
    [
        ([2] * 12, 4, [4] * 6),
        ([2] * 12, 3, [2] * 12),
        ([1] * 5, 4, [2, 3]),
        ([1] * 7, 3, [2, 2, 3]),
        ([1] * 3, 2, [1, 2]),
        ([2, 2, 1], 4, [2, 3]),
        ([3, 3, 1, 1], 4, [4, 4]),
        ([3, 1, 1], 2, [2, 3]),
        ([1], 4, [1]),
    ],
)
def test_tables_are_few_and_even_and_no_tablet_is_split(tablets, size, expected):
    dealt = lessons.groups([[number] * count for number, count in enumerate(tablets)], size)
    assert sorted(map(len, dealt)) == expected
    assert sum(len(set(table)) for table in dealt) == len(tablets)


def played_on(class_, tap, luck):
    """Some moves at one table, and how many first answers each pupil gave in them."""
    link, answers = luck.choice(list(class_.tables)), []
    for _move in range(luck.randrange(40)):
        table = class_.tables[link]
        if table.paused:
            break
        if table.turn is None:
            change = racing.do(table, tap, "rematch", table.version)
        elif bots.to_move(table):
            change = play.bot_move(table, tap, table.version)
        else:
            own = replace(tap, device=table.seats[table.turn.seat].device)
            change = kinds.act(table, own, luck.choice(table.turn.actions), table.version)
        answers += [change.effect(Answered).person] if change.effect(Answered) else []
        class_ = class_.with_table(link, change)
    return class_, answers


def check(roster, answers):
    class_ = roster.class_
    places = {pupil.id: pupil.table for pupil in class_.pupils if pupil.table}
    assert set(places.values()) == set(roster.tables)
    at_tables = {p.id: (link, p) for link, t in roster.tables.items() for p in seating.people(t)}
    assert {pupil: link for pupil, (link, _player) in at_tables.items()} == places
    for pupil in class_.pupils:
        assert (pupil.id in places) == bool(pupil.tablet and class_.lesson)
        assert len({each.table for each in class_.on(pupil.tablet or "")}) <= 1
        _link, now = at_tables.get(pupil.id, (None, pupil))
        assert now is pupil or now.device == pupil.tablet
        assert (now.knows.answers if now.knows else 0) == answers[pupil.id]
    for table in roster.tables.values():
        assert 2 <= len(table.seats) <= len(table.players) <= 4
        assert len(table.players) == len(table.seats) or not tables.bots_seats(table)
        assert table.paused == class_.lesson.paused
        assert set(table.seats) == set(table.match.state.pawns)
        assert documents.load(documents.dump(table)) == table
    assert documents.load_class(documents.dump_class(class_)) == class_
    assert len({pupil.badge for pupil in class_.pupils}) == len(class_.pupils)
    races = view.overview(roster, set(), 0, teacher=True).races
    assert len({race.number for race in races}) == len(roster.tables)


def pawns_of(roster):
    """Where each seated pupil's pawn stands."""
    return {
        player.id: table.match.state.pawns[colour]
        for table in roster.tables.values()
        for colour, player in table.seats.items()
        if not player.bot
    }


@pytest.mark.parametrize("seed", range(6))
def test_an_untidy_lesson(seed):
    luck, tablets = random.Random(seed), [f"tablet {n}" for n in range(7)]
    answers, at_the_tap, taken_back = Counter(), {}, 0
    roster = Roster(1, "key", pupils.open_class("her", "1. A", NAMES[:12], Chance(luck.randrange)))
    for step in range(300):
        chance = Chance(luck.randrange)
        tap = Tap(luck.choice(tablets), set(tablets), chance, Chance(luck.randrange), 0)
        pupil = luck.choice(roster.class_.pupils).id
        hers = ["deal:2", "deal:3", "deal:4", "pause", "resume", "resume", "stop", "level:growing"]
        hers += [f"undo:{pupil}", f"free:{pupil}"] * 4
        with suppress(RefusalError):
            match luck.randrange(20):
                case 0:
                    roster = pupils.add(pupils.erase(roster, tap, str(pupil)), [f"Ema {step}"])
                case 1 | 2 | 3 | 4 | 5:
                    roster = actions.act(roster, tap, luck.choice(hers))
                case 6 | 7 | 8 | 9 | 10 if roster.tables:
                    roster, given = played_on(roster, tap, luck)
                    answers.update(given)
                case _:
                    before, roster = pawns_of(roster), attendance.join(roster, tap, str(pupil))
                    assert before.items() <= pawns_of(roster).items(), "a race was cut short"
        for effect in roster.effects:
            if isinstance(effect, NameTapped):
                at_the_tap[effect.pupil] = answers[effect.pupil]
            elif isinstance(effect, TapTakenBack):
                taken_back += answers[effect.pupil] - at_the_tap[effect.pupil]
                answers[effect.pupil] = at_the_tap.pop(effect.pupil)
        check(roster, answers)
        roster = replace(roster, effects=())
    assert answers.total() + taken_back
