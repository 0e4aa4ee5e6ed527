"""An invitation leads only to where the server listens. The network's addresses are made up."""

import os

import pytest

from app.web import addresses
from harness.screen import Screen

HOME, VPN = "192.168.1.20", "10.8.0.2"


def link_of(device) -> str:
    return device.look().values("#lobby-link", "value")[0]


@pytest.mark.parametrize("opened", ["localhost", "127.0.0.1", "[::1]", "stul.localhost"])
@pytest.mark.parametrize(
    ("listening", "offered"),
    [
        ("0.0.0.0", [HOME, VPN]),
        ("::", [HOME, VPN]),
        (VPN, [VPN]),
        ("fd00::20", ["[fd00::20]"]),
        ("127.0.0.1", []),
        ("::1", []),
    ],
)
def test_only_served_addresses_are_offered(monkeypatch, opened, listening, offered):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(addresses, "_ranked", lambda _period: [HOME, VPN])
    addresses.listening_on(listening)
    invite = addresses.invite(f"http://{opened}:8000", "/r/x", None)
    links = [each.link for each in (invite, *invite.others)]
    assert links == [f"http://{host}:8000/r/x" for host in offered or [opened]]
    assert invite.only_here == (not offered)


def test_a_server_on_loopback_says_that_no_phone_can_come(device):
    host = device(language="en").open_room()
    assert link_of(host) == host.server.url + host.link
    assert "Opens only on this computer." in host.look().html
    assert host.http.get("/address").status_code == 404


def test_in_a_container_the_page_asks_for_the_address(start_server, device):
    server = start_server(USTOLU_IN_CONTAINER="true")
    host = device(server, "en").open_house("U Nováků", "Máma")
    assert not host.look().has("#lobby-invitation .qr")
    assert not Screen(host.get("card").text).has(".qr")
    asking = Screen(host.http.get(host.look().values("a.scan", "href")[0]).text)
    (back,) = asking.values("[name=back]", "value")

    refused = host.http.post("/address", data={"address": "localhost", "back": back})
    assert refused.status_code == 422
    assert Screen(refused.text).values("#address", "value") == ["localhost"]
    told = host.http.post("/address", data={"address": HOME, "back": back})
    assert told.headers["location"] == host.link
    assert link_of(host) == f"http://{HOME}:{server.port}{host.link}"
    assert link_of(host) in host.connect().screen.html
    assert HOME not in device(server).visit(host.link).look().html

    away = host.http.post("/address", data={"address": HOME, "back": "//example.org"})
    assert away.headers["location"] == "/"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (f" {HOME} ", HOME),
        ("192,168,1,20", HOME),
        (f"http://{HOME}:8080/", f"{HOME}:8080"),
        ("Notebook.local", "notebook.local"),
        ("[fd00::20]", "[fd00::20]"),
        *[(bad, "") for bad in ("192.168.1", "192.168.1.256", "127.0.0.1", "0.0.0.0", "<b>", "")],
        (f"{HOME}:99999", ""),
    ],
)
def test_an_address_as_a_parent_types_it(typed, meant):
    assert addresses.as_typed(typed) == meant
