"""The wall clock is put back an hour under a running server."""

import time

import pytest

from app.live.reactions import Bookmark, Reactions
from app.rooms.refusals import RefusalError
from app.web.guards import limits
from app.web.guards.visitors import Visitor
from harness.race import race
from harness.waiting import until
from tests.support import altered
from tests.support.sql import query

HOUR = 3600
PRELUDE = """
import os, time
wall = time.time
time.time = lambda: wall() - {hour} * os.path.exists({switch!r})
from app.live import presence, room, rooms
presence.AWAY_AFTER = room.AWAY_AFTER = rooms.AWAY_AFTER = 6.0
rooms.RENEW_EVERY = 0.5
"""


@pytest.mark.faults
@pytest.mark.both_databases
def test_who_has_left_is_away_and_who_stays_is_not(start_server, table, tmp_path):
    switch = tmp_path / "back"
    command = altered.after(PRELUDE.format(hour=HOUR, switch=str(switch)))
    server = start_server(command=command)
    host, child = table(race(), server)
    leaving, staying = host.connect(), child.connect()
    staying.ping()
    assert not staying.screen.has("[data-away]")
    switch.touch()
    leaving.connection.close()
    screen = staying.until(lambda screen: screen.has("#room [data-away]"))
    assert screen.values("#room [data-away]", "data-colour") == ["red"]

    ahead = f"SELECT count(*) FROM visits WHERE seen_at > {time.time() - HOUR / 2}"
    until(lambda: query(server, ahead)[0][0] == 0, "no lease waits for the clock to catch up")
    host.connect()
    staying.until(lambda screen: not screen.has("#room [data-away]"))


def test_a_limit_does_not_wait_for_the_clock_to_catch_up(monkeypatch):
    guard, visitor = (
        limits.Limits(enabled=True),
        Visitor("a", True, "cs", "", "::1", tv=False, seed=b""),
    )
    wall = time.time()
    for _ in range(limits.NEW_ROOMS[0].amount):
        guard.count_new_room(visitor)
    monkeypatch.setattr("time.time", lambda: wall - 1)
    with pytest.raises(RefusalError):
        guard.count_new_room(visitor)
    monkeypatch.setattr("time.time", lambda: wall - HOUR)
    guard.count_new_room(visitor)


def test_reactions_go_on_and_none_comes_twice(monkeypatch):
    now = [time.time_ns()]
    monkeypatch.setattr("time.time_ns", lambda: now[0])
    reactions, page = Reactions(), Bookmark()
    for name, seconds in ("before", 1), ("after", -HOUR), ("later", 1):
        now[0] += seconds * 10**9
        reactions.add(reactions.new(name, "red"))
        assert [each.name for each in page.take(reactions)] == [name]
        now[0] += 1000
        assert Bookmark().take(reactions) == []
