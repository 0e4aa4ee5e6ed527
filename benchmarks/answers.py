"""What a move and the parent's page cost in a house with years of answers."""

import random
import time
from contextlib import ExitStack

from msgspec.structs import replace

from app.houses import file as house_file
from app.houses import upkeep
from app.learning import learner, questions
from app.learning.record import Record, Tally, week_of
from app.rooms import seating
from benchmarks.ageing import cost
from benchmarks.measure import Figures
from harness.device import Device
from harness.server import Server

ANSWERS_IN_A_WEEK = 100


def house(server: Server, stack: ExitStack, answers: int) -> list[Device]:
    """Two children in a race, who have been asked that many sums of every kind between them."""
    room = seating.add_player(upkeep.open_house("raz-dva", "", "", "Ema"), "", "Pepa", "")
    luck, records, this_week = random.Random(1), {}, week_of(time.time())
    for player in room.players:
        record, knows = records.setdefault(player.id, Record()), learner.Learner()
        for number in range(answers // 2):
            asked = luck.choice(questions.with_answer("growing", luck.randrange(13))).text
            right, week = luck.random() < 0.75, this_week - number // ANSWERS_IN_A_WEEK
            knows = learner.after(knows, asked, right=right)
            for tallies, key in ((record.sums, asked), (record.weeks, week)):
                times, correct, run, _helped = tallies.get(key, Tally(0, 0))
                tallies[key] = Tally(times + 1, correct + right, (run + 1) * right)
        room = room.with_player(replace(player, knows=knows, options={"sums": "growing"}))
    host, guest = (stack.enter_context(Device(server)) for _ in room.players)
    host.upload(house_file.write(room, (), records=records))
    host.do("claim:1")
    guest.visit(host.link).do("claim:2")
    return [host.do("start"), guest]


def costs(devices: list[Device], database_pid: int, count: int) -> Figures:
    sockets, host = [device.connect() for device in devices], devices[0]

    def move() -> None:
        screen = sockets[0].screen
        mover = next(
            (socket for socket in sockets if socket.screen.turn and socket.screen.actions), None
        )
        if mover is None:
            sockets[0].send({"finished": "rematch", "lobby": "start"}[screen.status])
        else:
            offered, asked = mover.screen.actions, screen.values("#room *", "data-question")
            right = asked and f"answer:{questions.named(asked[0]).answer}"
            mover.send(right if right in offered else random.choice(offered))
        for each in sockets:
            each.at(screen.version + 1)

    pids = (host.server.process.pid, database_pid)
    figures = cost("move", move, pids, count)
    figures |= cost("parent's page", lambda: host.get("sums").raise_for_status(), pids, count)
    for socket in sockets:
        socket.connection.close()
    return figures
