"""A picture for everybody, which leaves the game as it was."""

import json

import pytest

from app.live.reactions import FRESH_FOR, Bookmark, Reactions
from harness.device import Device, Socket
from harness.screen import Screen
from harness.waiting import PATIENCE
from tests.support import altered
from tests.support.sql import query


def react(device: Device, name: str) -> int:
    return device.post("act", action=f"react:{name}").status_code


def next_reaction(socket: Socket) -> tuple[str, ...]:
    while (message := socket.connection.recv(PATIENCE)).startswith("<"):
        socket.screen = Screen(message)
    return tuple(filter(None, json.loads(message)["reactions"].split(":")))


class Poller:
    """Polls as our page does."""

    def __init__(self, device: Device) -> None:
        self._fields = {"seen": "", "bookmark": ""}
        self.first = self.poll(device)

    def poll(self, device: Device) -> list[str]:
        self.answer = Screen(device.post("poll", **self._fields).text)
        self._fields = {name: self.answer.values("", f"data-{name}")[0] for name in self._fields}
        return self.answer.values("", "data-reactions")[0].split()


@pytest.mark.both_databases
def test_players_onlookers_and_the_tv_see_it_and_the_next_tap_is_not_stale(lobby, device, server):
    red, blue = lobby("Máma", "Pepa")
    granny = device().visit(red.do("start").link)
    sockets = [
        red.connect(),
        blue.connect(),
        granny.connect(),
        device().visit(red.link).connect(tv=True),
    ]
    before = red.look().position
    stored = f"SELECT * FROM rooms WHERE token = '{red.link.removeprefix('/r/')}'"
    row = query(server, stored)

    sockets[1].send("react:clap", version=-7)
    assert [next_reaction(socket) for socket in sockets] == [("clap", "blue")] * 4
    assert react(granny, "heart") == 303
    assert [next_reaction(socket) for socket in sockets] == [("heart",)] * 4
    assert [socket.screen.position for socket in sockets] == [before] * 4
    assert query(server, stored) == row
    latecomer = red.connect()
    latecomer.send("react:wave")
    assert next_reaction(latecomer) == ("wave", "red")
    assert red.act("roll", before.version).status_code == 303


def test_a_shared_device_reacts_as_whoever_is_on_turn(device):
    both = device().open_room("Máma")
    both.join("Pepa")
    socket = both.do("start", "roll").connect()
    socket.send("react:oops")
    assert next_reaction(socket) == ("oops", "blue")


@pytest.mark.parametrize("action", ["react", "react:", "react:off", "react:clap:red", "react:<b>"])
def test_anything_but_a_known_picture_is_refused(device, action):
    red = device().open_room("Máma")
    socket = red.connect()
    assert red.act(action).status_code == 422
    socket.send(action)
    socket.refusal()
    socket.send("react:wave")
    assert next_reaction(socket) == ("wave", "red")


def test_only_the_host_switches_them_off_and_the_house_file_remembers(house, device):
    red, blue = house(games=0, players=2)
    socket, version = blue.connect(), red.look().version
    assert "reactions" not in red.get("export").json()
    assert blue.act("reactions:off").status_code == 403
    red.do("reactions:off")
    assert socket.until(lambda screen: screen.has("[data-no-reactions]")).version == version
    assert react(blue, "clap") == 422

    moved = device()
    moved.upload(red.get("export").content)
    assert react(moved, "clap") == 422
    assert moved.look().values("#reactions-switch", "value") == ["reactions:on"]
    assert react(moved.do("reactions:on"), "clap") == 303


def test_a_page_that_polls_misses_none_and_gets_none_twice_or_from_before(lobby):
    red, blue = lobby("Máma", "Pepa")
    react(red, "oops")
    page = Poller(blue)
    assert page.first == []
    react(red, "clap")
    react(red, "clap")
    assert page.poll(blue) == ["clap:red", "clap:red"]
    assert not page.answer.has("#room")
    react(blue, "wave")
    assert page.poll(blue) == ["wave:blue"]
    assert blue.post("poll", bookmark="1_x").status_code == 200


def test_a_bookmark_takes_one_that_was_overtaken_and_none_that_is_old():
    bookmark, table = Bookmark.read("0"), Reactions()
    newer = table.new("clap", "red")
    older, stale = (newer._replace(stamp=newer.stamp - ago) for ago in (5, FRESH_FOR + 1))
    assert bookmark.take([stale, newer]) == [newer]
    assert Bookmark.read(str(bookmark)).take([newer, older]) == [older]


def test_a_child_who_keeps_tapping_is_slowed_without_a_word(start_server, lobby):
    as_many_in_a_minute = altered.after(
        "from app.web.guards import limits as it\n"
        "it.REACTIONS = [it.parse(f'{rate.amount}/minute') for rate in it.REACTIONS]"
    )
    server = start_server(command=as_many_in_a_minute, USTOLU_RATE_LIMITS="true")
    red, *others, last = lobby("Máma", "Pepa", "Anička", "Děda", server=server)
    sockets = [child.connect() for child in (red, *others)]
    for socket, colour in zip(sockets, ("red", "blue", "green"), strict=True):
        arrived = []
        for _tap in range(40):
            socket.send("react:heart")
        socket.connection.send(json.dumps({"ping": 1}))
        while (message := socket.connection.recv(PATIENCE)) != '{"pong":1}':
            if message.startswith("<"):
                assert not Screen(message).notice
            else:
                arrived += json.loads(message)["reactions"].split()
        assert arrived.count(f"heart:{colour}") == 10
    assert react(last, "wave") == 429
    red.do("start")


@pytest.mark.parametrize("database", ["postgresql"])
def test_it_crosses_to_another_worker_whatever_else_is_said_there(start_server, device):
    here, there = start_server(), start_server()
    red = device(here).open_room("Máma")
    granny = device(there).visit(red.link)
    near, far, page = red.connect(), granny.connect(), Poller(granny)
    [(room,)] = query(here, "SELECT id FROM rooms")
    for word in ("", "x", "x y:z", "x [1]", f'x [{room},[{2**62},"boo",null]]'):
        for channel in ("ustolu", "ustolu_reactions"):
            query(here, f"SELECT pg_notify('{channel}', '{word}')")

    near.send("react:wave")
    assert next_reaction(far) == next_reaction(near) == ("wave", "red")
    assert page.poll(granny) == ["wave:red"]
    react(granny, "clap")
    assert next_reaction(near) == next_reaction(far) == ("clap",)
    elsewhere = device(here).visit(red.link)
    assert page.poll(elsewhere) == ["clap:"]
