"""A page sends a tap again when it hears nothing, and the tap counts once."""

import json

from harness.race import race
from harness.waiting import PATIENCE


def test_an_action_with_no_version_counts_once_by_any_way_and_over_a_restart(start_server, device):
    server = start_server()
    host = device(server)
    host.open_room("Máma", "raz-dva")
    socket = host.connect().connection
    socket.send(json.dumps({"action": "bot:easy", "nonce": "first"}))
    while not (said := socket.recv(PATIENCE, decode=True)).startswith("{"):
        pass
    assert json.loads(said) == {"taken": "first"}
    server.kill()
    server.start()
    for nonce in ("first", "second", "first", "second"):
        assert host.post("act", action="bot:easy", nonce=nonce, again="1").status_code == 303
    assert len(host.do("start").look().pieces) == 3


def test_a_move_that_comes_again_is_not_told_off_unless_it_is_wrong_now(table):
    red, _blue = table(race())
    version = red.look().version
    tap = {"version": version, "nonce": "one", "again": "1"}
    assert red.post("act", action="fly", **tap).status_code == 422
    assert [red.post("act", action="roll", **tap).status_code for _ in range(2)] == [303, 303]
    assert red.look().version == version + 1
    assert red.act("roll", version).status_code == 409
