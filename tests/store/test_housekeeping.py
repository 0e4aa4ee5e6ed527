"""What goes after thirty idle days, and what never does."""

import time

import pytest

from harness.store import opened
from harness.waiting import until
from tests.support.sql import query

DAY = 24 * 3600
PLAYED_IN = """{"format": 1, "game": "ponozkozrouti", "name": "", "elves": [], "options": {},
  "campaign": {"stickers": 2, "doors": 0, "last_starter": "red"}, "chronicle": [
  {"at": "2026-01-01T18:00:00Z", "winner": "red", "players": {"red": [1, ""], "blue": [2, ""]}}]}"""


@pytest.mark.both_databases
def test_only_what_is_idle_and_has_no_finished_game_is_forgotten(start_server, device):
    server = start_server()
    host = device(server)

    def house(file=None):
        path, files = ("/houses/import", {"file": file}) if file else ("/houses", None)
        return host.visit(host.http.post(path, files=files).headers["location"])

    def leave_idle(link, days, visited):
        which = f"token = '{link.rpartition('/')[2]}'"
        ago = time.time() - days * DAY, time.time() - (visited or days) * DAY
        query(server, f"UPDATE rooms SET touched_at = {ago[0]} WHERE {which}")
        mine = f"room IN (SELECT id FROM rooms WHERE {which})"
        query(server, f"UPDATE visits SET seen_at = {ago[1]} WHERE {mine}")

    plans = [
        (404, lambda: host.open_room().do("bot:easy", "start"), 31, None),
        (200, host.open_room, 29, None),
        (200, host.open_room, 90, 2),
        (404, house, 31, None),
        (200, lambda: house(PLAYED_IN), 3000, None),
        (410, lambda: house(PLAYED_IN).do("delete"), 29, None),
        (404, lambda: house(PLAYED_IN).do("delete"), 31, None),
    ]
    links = [make().link for _status, make, *_days in plans]
    server.kill()
    for link, (_status, _make, days, visited) in zip(links, plans, strict=True):
        leave_idle(link, days, visited)
    with opened(server.database_url) as store:
        store.serve(days=31)
    server.start()

    until(lambda: "Erased rooms and houses unused for 30 days: 3.\n" in server.log, "it has swept")
    assert not any(link.rpartition("/")[2] in server.log for link in links)
    assert [host.http.get(link).status_code for link in links] == [plan[0] for plan in plans]
    assert query(server, "SELECT * FROM moves") == []
