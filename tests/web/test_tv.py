"""The shared screen is an onlooker, whatever its cookie says."""

import re

from harness.arrange import arrange
from harness.device import Device
from harness.house import LAST_TAP, about_to_win
from harness.hunt import hunt
from harness.race import race
from harness.screen import Screen

CONTROLS = "[name=action], #line input:not([type=hidden]), #room button, #calls, #menu-body"


def on_the_tv(device: Device) -> list[Screen]:
    """By each of the ways in which a position reaches it."""
    # A poll's bookmark is only the time.
    polled = re.sub(r' data-bookmark="\d+"', "", device.post("poll?tv", seen="").text)
    return [Screen(device.get("tv").text), device.connect(tv=True).screen, Screen(polled)]


def test_it_has_no_controls_from_the_lobby_to_the_ceremony(house, device):
    host, _child = house(2)
    device().visit(host.link).join("Pepa")
    shown = on_the_tv(host)
    arrange(host.do("start"), about_to_win())
    shown += on_the_tv(host)
    shown += on_the_tv(host.do(LAST_TAP))
    assert [screen.status for screen in shown[::3]] == ["lobby", "playing", "finished"]
    assert [screen for screen in shown if screen.has(CONTROLS)] == []


def test_its_lobby_has_the_code_and_the_players(lobby):
    host, _guest = lobby("Máma", "Pepa")
    for screen in on_the_tv(host):
        assert set(screen.values("*", "data-code")) == set(host.look().values("*", "data-code"))
        assert "Pepa" in screen.text("#room")


def test_it_shows_neither_a_peek_nor_the_memory_help_of_the_seat_whose_cookie_it_has(table, device):
    moment = hunt(memory=("red",)).awake()
    red, _blue = table(moment)
    line = red.connect(tv=True)
    for action in ("peek:b1", "done"):
        own = red.do(action).look()
        assert f'"#tile-{moment.state.tiles["b1"].replace(":", "-")}"' in own.html
        seen, strangers = on_the_tv(red), on_the_tv(device().visit(red.link))
        assert [screen.html for screen in seen] == [screen.html for screen in strangers]
        for screen in [line.at(own.version), *seen]:
            assert not screen.has('#room [data-tile], #room use[href^="#tile-red"]')


def test_its_socket_takes_no_taps(table):
    red, _blue = table(race())
    line = red.connect(tv=True)
    before = line.screen.position
    for action in ("roll", "abandon"):
        line.send(action)
        assert not line.refusal().has(CONTROLS)
    assert red.look().position == before


def loudspeaker_heard(device: Device, address: str) -> list[str]:
    page = device.http.get(device.link, headers={"X-Forwarded-For": address})
    return Screen(page.text).values("#calls", "data-loudspeaker")


def test_it_speaks_only_for_the_phones_on_its_own_network(table, start_server):
    server = start_server(USTOLU_TRUSTED_PROXIES="127.0.0.1")
    for tv, beside_it, far_away in [
        ("192.168.1.5", "192.168.1.23", "93.184.216.34"),
        ("93.184.216.34", "93.184.216.34", "93.184.216.35"),
        ("2a00:1:2:3::5", "2a00:1:2:3::6", "2a00:1:2:4::5"),
        ("93.184.216.34", "93.184.216.34", "192.168.1.23"),
    ]:
        child, grandma = table(race(), server)
        child.http.post(f"{child.link}/poll?tv", headers={"X-Forwarded-For": tv})
        assert loudspeaker_heard(child, beside_it) == []
        child.http.post(f"{child.link}/poll?tv=speaks", headers={"X-Forwarded-For": tv})
        assert loudspeaker_heard(child, beside_it) == ["speaks"]
        assert loudspeaker_heard(grandma, far_away) == []
