"""A finished match replays from the store to its stored end, or is known not to."""

import dataclasses
import random
import secrets

import pytest

from app import kinds
from app.games import raz_dva
from app.games.raz_dva import board
from app.games.registry import GAMES
from app.houses import file as house_file
from app.live.rooms import LiveRooms
from app.rooms import arrivals, replay
from app.rooms.replay import CannotReplayError, Obstacle
from app.store import matches
from harness.house import best_action
from tests.support.evening import Evening, at_home


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(secrets, "randbelow", random.Random(0).randrange)


class Family:
    """At a real table. Each device is named after its player."""

    def __init__(self, database, table) -> None:
        self.database, self.table = database, table

    @classmethod
    async def at(cls, database, room):
        live_rooms = LiveRooms(database, bot_delay=0)
        return cls(database, await live_rooms.find(await live_rooms.open(room), fresh=True))

    async def do(self, device, *taken):
        for action in taken:
            await self.table.apply(
                device, lambda room, tap, a=action: kinds.act(room, tap, a, room.version)
            )

    async def play(self, until=lambda _room: False):
        while (room := self.table.room).turn and not until(room):
            if room.game == "raz-dva":
                action = right(room) if secrets.randbelow(4) else room.turn.actions[0]
            else:
                peeks = [a for a in room.turn.actions if a.startswith("peek")]
                action = peeks[0] if peeks else best_action(room.match.state)
            await self.do(room.seats[room.turn.seat].holder, action)

    async def resume(self):
        await self.do("Máma", f"resume:{self.table.room.kind.shelved[0].id}")

    async def replayed(self, number=None):
        stored = await matches.find(self.database, self.table.stored.id, number)
        return replay.positions(*stored)


def right(room):
    return room.rules.bot(room.rules.view(room.match.state, room.turn.seat), None, "hard", None)


@pytest.mark.both_databases
def test_a_match_replays_after_leaving_shelving_and_resuming(on_database):
    async def story(database):
        family = await Family.at(database, at_home("Pepa", "Žofie").room)
        await family.do("Máma", "start")
        await family.do("Žofie", "remove:green")
        await family.play(until=lambda room: room.turn == ("blue", ("done",)))
        # The seat changes hands while the game lies aside, so resuming it ends the peek.
        await family.do("Máma", "shelve")
        await family.do("Žofie", "claim:1", "claim:2")
        await family.do("Máma", f"allow:{family.table.room.knocks[0].id}")
        await family.do("Máma", "game:raz-dva", "start")
        await family.play()
        race_ = family.table.room.match.state
        await family.do("Máma", "rematch")
        for _again in range(2):
            await family.resume()
            assert not family.table.room.match.state.looked_at
            await family.do("Máma", "shelve", "start", "abandon")
        await family.resume()
        await family.play()

        hunt = await family.replayed(2)
        assert (len(hunt[0].state.elves), hunt[-1].state) == (3, family.table.room.match.state)
        assert (await family.replayed(1))[-1].state == race_
        finished, _log = await matches.find(database, family.table.stored.id, 2)
        assert {who.name for who in finished.people.values()} == {"Máma", "Pepa", "Žofie"}

    on_database(story)


@pytest.mark.parametrize("change", ["announced", "unannounced"])
@pytest.mark.both_databases
def test_a_match_whose_rules_have_changed_is_known_not_to_replay(on_database, monkeypatch, change):
    async def story(database):
        room = Evening(arrivals.open_room("raz-dva", "Máma", "Máma"), "Pepa").room
        family = await Family.at(database, room)
        await family.do("Máma", "start")
        await family.play()
        assert (await family.replayed())[-1].state == family.table.room.match.state
        if change == "announced":
            monkeypatch.setitem(GAMES, "raz-dva", dataclasses.replace(raz_dva.GAME, version=2))
        else:
            monkeypatch.setitem(board.BOARDS, "box", dataclasses.replace(board.SWAMP, finish=38))
        with pytest.raises(CannotReplayError) as refused:
            await family.replayed()
        assert refused.value.why is Obstacle.RULES_CHANGED

    on_database(story)


@pytest.mark.parametrize("set_aside", [False, True])
@pytest.mark.both_databases
def test_a_match_that_came_in_a_file_is_known_not_to_replay(on_database, set_aside):
    async def story(database):
        room = at_home("Pepa").do("Máma", "game:raz-dva", "start", *["shelve"] * set_aside).room
        file = house_file.write(room, (), games=True)
        family = await Family.at(database, house_file.read(file, "Máma", 0)[0])
        await family.do("Máma", "claim:1", "claim:2", *["resume:1"] * set_aside)
        await family.play()
        with pytest.raises(CannotReplayError) as refused:
            await family.replayed(1)
        assert refused.value.why is Obstacle.BEGUN_ELSEWHERE

    on_database(story)


@pytest.mark.both_databases
def test_a_race_replays_with_the_sums_handed_over_in_mid_question(on_database):
    async def story(database):
        family = await Family.at(database, at_home("Pepa").room)
        await family.do("Máma", "game:raz-dva", "start")
        await family.play(until=lambda room: room.turn.seat == "red" and len(room.turn.actions) > 2)
        await family.do("Máma", "option:counting:auto:red")
        await family.play()
        end = (await family.replayed())[-1].state
        assert (end, end.helped) == (family.table.room.match.state, ("red",))

    on_database(story)
