"""Every way in leads home: the owner's big code, and "We already have a house"."""

import re
import time
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from app.houses import upkeep
from app.live.room_copy import new_tap
from app.rooms import claims, knocks
from app.store import asks
from app.web.guards.near import is_at_home
from harness.screen import Screen

ON_THE_WIFI = {"host": "192.168.1.20:8000"}


def ask(phone) -> str:
    """Taps the offer, and gives the picture that the phone then shows."""
    assert Screen(phone.http.get("/").text).has("#our-house")
    waiting = phone.http.post("/our-house", follow_redirects=True)
    (picture,) = Screen(waiting.text).values("[data-picture]", "data-picture")
    return picture


def led_to(phone) -> str | int:
    answer = phone.http.get("/our-house")
    return answer.headers.get("location", answer.status_code)


def owners(owner, part="", **query) -> Screen:
    page = owner.http.get(owner.server.owners_page + part, params=query, headers=ON_THE_WIFI)
    return Screen(page.text)


def answer(owner, picture, link="") -> None:
    page = owners(owner, "/asks")
    pictures = page.values("[data-picture]", "data-picture")
    which = page.values("[name=ask]", "value")[pictures.index(picture)]
    fields = {"ask": which, "house": link.removeprefix("/r/")}
    assert owner.http.post(f"{owner.server.owners_page}/asks", data=fields).status_code == 303


def rung(player) -> list[str]:
    return player.look().values(".call [data-picture]", "data-picture")


def big_code(page: Screen) -> str:
    return page.values(".way-in", "data-leads-to")[0].removeprefix("http://192.168.1.20:8000")


@pytest.mark.both_databases
def test_a_phone_is_let_in_from_the_table_or_the_laptop_and_is_no_host(start_server, device):
    server = start_server()
    mum, owner, child, dad, stranger = (device(server) for _each in range(5))
    empty = ask(stranger), stranger.http.get("/our-house").text
    mum.open_house("U Nováků", "Máma").connect()
    assert stranger.http.get("/our-house").text == empty[1]
    assert not Screen(mum.http.get("/").text).has("#our-house")

    childs, dads = ask(child), ask(dad)
    assert len({empty[0], childs, dads}) == 3
    assert ask(child) == childs, "a second tap rings no second time"
    assert rung(mum) == [childs, dads]
    waiting = child.http.get("/our-house").text
    assert not re.search(f"Nováků|Máma|{mum.link}", waiting)

    mum.do(mum.look().values(".call .glow", "value")[0])
    assert child.http.head("/our-house").status_code == 303
    assert (led_to(child), led_to(dad), led_to(stranger)) == (mum.link, 200, 200)
    answer(owner, dads, mum.link)
    assert (led_to(dad), led_to(stranger), rung(mum)) == (mum.link, 200, [])
    for phone in (child, dad):
        assert phone.visit(mum.link).get("key").status_code == 403
    answer(owner, empty[0])
    assert led_to(stranger) == 403
    assert not owners(owner).has(".ask")

    ask(stranger)
    mum.do(*mum.look().values(".call .button:not(.glow)", "value"))
    assert (led_to(stranger), rung(mum)) == (200, []), "it may be another house's"
    stranger.http.post("/our-house/cancel")
    picture = ask(stranger)
    assert rung(mum) == [picture]
    stranger.http.post("/our-house/cancel")
    assert (rung(mum), owners(owner).has(".ask")) == ([], False)

    aunt = device(server).open_house("U Dvořáků", "Teta")
    aunt.connect()
    picture = ask(stranger)
    assert rung(mum) == rung(aunt) == [], "with two families at play, only the laptop answers"
    assert stranger.http.post("/owner/here/asks", data={"house": mum.link[3:]}).status_code == 404
    answer(owner, picture, aunt.link)
    assert led_to(stranger) == aunt.link


@pytest.mark.both_databases
def test_the_owners_page_opens_on_the_familys_house(start_server, house, device):
    server = start_server()
    owner = device(server)
    first = owners(owner)
    assert (big_code(first), first.has("#parents-key, #choices")) == ("/", False)
    assert "Povolit aplikaci v bráně firewall" in first.text("[data-firewall]")
    assert "správce" in first.text("[data-firewall]")

    mum, _child = house(games=1, server=server)
    assert mum.look().text("[data-firewall]").startswith(first.text("[data-firewall]"))
    by_mistake = device(server).open_house("", "Pepa")
    page = owners(owner)
    assert big_code(page) == mum.link, "the house that was played in, and not the newest"
    (key,) = page.values("#parents-key figure", "data-leads-to")
    dad = device(server).visit(mum.link)
    dad.http.get(key[key.index("/r/") :])
    assert dad.get("key").status_code == 200
    numbers = [href.partition("=")[2] for href in page.values("#choices a", "href")]
    codes = [big_code(owners(owner, "/phones", house=number)) for number in numbers]
    assert codes == [mum.link, by_mistake.link, "/"]

    mum.do("delete")
    assert big_code(owners(owner)) == by_mistake.link
    for number in range(6):
        owner.open_house(f"Dům {number}", "Děda")
    assert big_code(owners(owner)) == "/", "so many houses are not one family's"


def test_a_public_server_offers_and_features_no_house(start_server, device):
    server = start_server(USTOLU_PUBLIC_URL="http://192.168.1.20:8000")
    owner, phone = device(server).open_house("U Nováků", "Máma"), device(server)
    assert not Screen(phone.http.get("/").text).has("#our-house")
    assert phone.http.post("/our-house").status_code == led_to(phone) == 404
    assert big_code(owners(owner)) == "/"


def test_asking_is_limited_and_only_for_the_home_network(start_server, device):
    server = start_server(USTOLU_RATE_LIMITS="true", USTOLU_TRUSTED_PROXIES="127.0.0.1")
    phone = device(server)
    assert phone.http.post("/our-house").status_code == 403, "it has no cookie yet"
    for outside in ({"x-forwarded-for": "100.64.0.1"}, {"host": "hry.example.org"}):
        assert not Screen(phone.http.get("/", headers=outside).text).has("#our-house")
        assert phone.http.post("/our-house", headers=outside).status_code == 404
    for _time in range(5):
        ask(phone)
        phone.http.post("/our-house/cancel")
    assert phone.http.post("/our-house").status_code == 429
    assert {ask(device(server)) for _each in asks.PICTURES} == set(asks.PICTURES)
    (ninth := device(server)).http.get("/")
    assert ninth.http.post("/our-house").status_code == 429


@pytest.mark.parametrize(
    ("address", "far", "headers", "at_home"),
    [
        ("192.168.1.7", False, {}, True),
        ("::ffff:10.0.0.7", False, {}, True),
        ("::ffff:100.64.0.1", False, {}, False),
        ("", False, {}, False),
        ("192.168.1.7", True, {}, False),
        ("127.0.0.1", False, {"x-forwarded-for": "192.168.1.7"}, False),
    ],
)
def test_the_tunnel_and_an_unknown_proxy_are_not_home(address, far, headers, at_home):
    request = SimpleNamespace(
        site=SimpleNamespace(settings=SimpleNamespace(public_url=None, trusted_proxies="")),
        visitor=SimpleNamespace(address=address, far=far),
        headers=headers,
        invite=lambda _path: SimpleNamespace(local=True),
    )
    assert is_at_home(request) == at_home


@pytest.mark.both_databases
@pytest.mark.parametrize("later", [asks.LASTS, -3600])
def test_an_ask_expires_with_its_yes_and_frees_its_picture(on_database, monkeypatch, later):
    async def work(database):
        waiting = [await asks.add(database, f"phone {each}", "") for each in asks.PICTURES]
        await asks.give(database, waiting[0], "link")
        assert len(await asks.current(database)) == len(waiting)
        monkeypatch.setattr(asks, "time", SimpleNamespace(time=lambda: time.time() + later))
        assert await asks.current(database) == []
        assert await asks.add(database, "another phone", "")

    on_database(work)


def test_the_question_leaves_the_table_when_its_time_is_over():
    room = knocks.with_picture(upkeep.open_house("", "mum", "", "Máma"), "phone", "teddy", 100)
    tap = new_tap("mum", {"mum"})
    assert claims.settle(room, replace(tap, now=99)).room.knocks
    assert not claims.settle(room, replace(tap, now=100)).room.knocks
