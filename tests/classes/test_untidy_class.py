"""Whatever a class and its teacher do, in whatever order, everybody has one place and can play."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from app.classes import actions, attendance, lessons, pupils, racing, view
from app.classes.roster import Class
from app.games.chance import Chance
from app.rooms import actions as moves
from app.rooms import bots, play, seating
from app.rooms.refusals import RefusalError
from app.rooms.room import Tap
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
            change = moves.act(table, own, luck.choice(table.turn.actions), table.version)
        answers += [change.answered.person] if change.answered else []
        class_ = class_.with_table(link, change)
    return class_, answers


def check(class_, answers):
    places = class_.classroom.places
    assert set(places.values()) == set(class_.tables)
    at_tables = {p.id: (link, p) for link, t in class_.tables.items() for p in seating.people(t)}
    assert {pupil: link for pupil, (link, _player) in at_tables.items()} == places
    for pupil in class_.room.players:
        assert (pupil.id in places) == bool(pupil.device and class_.classroom.size)
        assert len({places.get(each.id) for each in class_.room.owned_by(pupil.device)}) <= 1
        _link, now = at_tables.get(pupil.id, (None, pupil))
        assert now.device == pupil.device
        assert (now.knows.answers if now.knows else 0) == answers.count(pupil.id)
    for table in class_.tables.values():
        assert 2 <= len(table.players) == len(table.seats) <= 4
        assert table.paused == class_.classroom.paused
        assert set(table.seats) == set(table.match.state.pawns)
        assert documents.load(documents.dump(table)) == table
    assert len(set(class_.classroom.badges.values())) == len(class_.room.players)
    races = view.overview(class_, set(), 0, teacher=True).races
    assert len({race.number for race in races}) == len(class_.tables)


@pytest.mark.parametrize("seed", range(6))
def test_an_untidy_lesson(seed):
    luck, tablets, answers = random.Random(seed), [f"tablet {n}" for n in range(7)], []
    class_ = Class(1, pupils.open_class("teacher", "1. A", NAMES[:12], "entrance"))
    for step in range(250):
        chance = Chance(luck.randrange)
        tap = Tap(luck.choice(tablets), set(tablets), chance, Chance(luck.randrange), 0)
        pupil = luck.choice(class_.room.players).id
        hers = ["deal:2", "deal:3", "deal:4", "pause", "resume", "resume", "stop", "level:growing"]
        hers += [f"undo:{pupil}"] * 8
        with suppress(RefusalError):
            match luck.randrange(20):
                case 0:
                    class_ = pupils.add(
                        pupils.erase(class_, tap, str(pupil)), f"Ema{'a' * (step % 20)}"
                    )
                case 1 | 2 | 3 | 4 | 5:
                    class_ = actions.act(class_, tap, luck.choice(hers))
                case 6 | 7 | 8 | 9 | 10 if class_.tables:
                    class_, given = played_on(class_, tap, luck)
                    answers += given
                case _:
                    class_ = attendance.join(class_, tap, str(pupil))
        check(class_, answers)
        class_ = replace(class_, steps=())
    assert answers
