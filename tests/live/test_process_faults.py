"""Rooms, houses and classes on two workers, while workers die, PostgreSQL crashes and sockets
are cut.

PROCESS_FAULTS, PROCESS_SEED and PROCESS_PACE make a longer run: see docs/performance.md.
"""

import asyncio
import os
import statistics

import pytest

from harness.server import Server
from tests.support.books import IN_EVERY_RUN
from tests.support.classroom import NAMES, Classroom
from tests.support.process_fault_players import Grandma, Player, Pupil, Teacher
from tests.support.process_faults import QUICKEST, ProcessFaults

FAULTS = int(os.environ.get("PROCESS_FAULTS", "6"))
SEED = int(os.environ.get("PROCESS_SEED", "1"))
PACE = float(os.environ.get("PROCESS_PACE", QUICKEST))

LITTLE = ["age:red:2", "age:blue:2"]
SUMS = [
    "game:raz-dva",
    "option:loop:short",
    "age:red:7",
    "age:blue:6",
    "option:hands:off:red",
    "option:hands:off:blue",
]
# A short run has one of each.
ROOMS = [
    (game, actions)
    for game, actions, copies in [
        ("raz-dva", LITTLE, 6),
        ("raz-dva", [*LITTLE, "bot:hard"], 4),
        ("ponozkozrouti", [*LITTLE, "bot:hard"], 2),
        ("ponozkozrouti", [*LITTLE, "option:together:easy"], 2),
    ]
    for _ in range(copies if "PROCESS_FAULTS" in os.environ else 1)
]
# By the games that they have behind them. The third opens a door, and the twelfth is a finale.
HOUSES = [
    *[(games, [*LITTLE, "bot:hard"]) for games in (2, 2, 5, 11)],
    *[(games, [*LITTLE, "bot:hard", "option:together:easy"]) for games in (0, 2)],
    *[(0, SUMS)] * 3,
]
SECOND_PERSON = 2
CLASSES, PUPILS = 2, NAMES[:6]


@pytest.mark.parametrize("database", ["postgresql"])
@pytest.mark.faults
def test_all_that_was_shown_is_stored_once_and_every_game_ends(
    own_postgres, stack, tmp_path, lobby, house, device
):
    server = stack.enter_context(Server(own_postgres.new_database(), tmp_path, workers=2))
    faults, players = ProcessFaults(server, own_postgres, SEED, PACE), []
    families = [(lobby("Máma", "Pepa", server=server, game=game), do) for game, do in ROOMS]
    families += [(house(games, server=server), do) for games, do in HOUSES]
    for number, ((host, guest), actions) in enumerate(families):
        assert {host.act(action, 0).status_code for action in [*actions, "start"]} == {303}
        players += [Player(faults, host, f"host {number}", hosts=True)]
        players += [Player(faults, guest, f"guest {number}")]
        players[-1].catches_as = SECOND_PERSON
    grandmas = [
        Grandma(faults, device(server), f"grandma {number}", host)
        for number, ((host, _guest), _actions) in enumerate(families[len(ROOMS) :: 4])
    ]
    teachers = []
    for number in range(CLASSES):
        classroom = Classroom(lambda: device(server), PUPILS)
        teachers.append(teacher := Teacher(faults, classroom, f"teacher {number}"))
        tablets = [*map(classroom.tablet, PUPILS[:-1]), classroom.tablet()]
        players += map(Pupil, [teacher] * len(PUPILS), tablets, teacher.pupils)

    everybody = [*(each.play() for each in players), *(each.teach() for each in teachers)]
    everybody += (each.use_the_key() for each in grandmas)
    asyncio.run(asyncio.wait_for(faults.run(everybody, FAULTS), 180 + 5 * FAULTS))

    between = faults.moves_between
    print(f"{dict(faults.faults)}, {faults.messages} messages, in classes {dict(faults.lessons)}")
    print(f"New positions between faults: {min(between)} to {max(between)},", end=" ")
    print(f"median {statistics.median(between)}")
    books = faults.audit()
    print(dict(books.counted))
    assert {books.rooms[token].status for token in faults.over} == {"finished"}
    assert len(faults.over) == len(families)
    for teacher in teachers:
        assert books.classes[teacher.token].options == {"sums": teacher.level}
    assert not any(not room.kind.is_open and room.players for room in books.rooms.values())
    for kind in ("games together", "stick", "door", "keepsakes", *IN_EVERY_RUN):
        assert books.counted[kind], kind
    assert faults.lessons["latecomer"]
    assert faults.faults.total() == FAULTS
    assert "Traceback" not in server.log, server.log
