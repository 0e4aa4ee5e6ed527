"""The name on the home network, and the ticket that takes a browser there.

Whatever is announced is announced in network namespaces of the test's own.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from app.commands import serve
from app.server import lasting_name
from app.server.lasting_name import LastingName, new_name
from app.settings import Settings
from app.store import tickets
from app.store.schema import server as server_table
from app.web import addresses
from harness.device import Device
from harness.network import Machine, Network
from harness.screen import Screen
from harness.waiting import until
from tests.support.classroom import Classroom
from tests.support.laptop import PORT, Laptop

COOKIE = "c" * 43


@pytest.fixture(scope="module")
def street(namespaces, tmp_path_factory) -> Iterator[SimpleNamespace]:
    """Two families' servers on one network."""
    folder = tmp_path_factory.mktemp("street")
    with ExitStack() as stack:
        network = stack.enter_context(Network())
        ours, theirs = (stack.enter_context(Laptop(network, folder / each)) for each in "ab")
        ours.until_it_is_announced()
        theirs.until_it_is_announced()
        yield SimpleNamespace(network=network, ours=ours, theirs=theirs, phone=network.machine())
        assert "Traceback" not in ours.server.log + theirs.server.log


@pytest.fixture
def browser(street, stack):
    """A phone's two jars of cookies: one for the number, and one for the name."""
    stack.enter_context(street.phone.inside())

    def new(laptop: Laptop = street.ours) -> tuple[Device, Device]:
        reached = SimpleNamespace(url=laptop.by_number)
        by_number, by_name = (stack.enter_context(Device(reached, "en")) for _jar in range(2))
        by_name.http.headers["Host"] = urlsplit(laptop.by_name).netloc
        return by_number, by_name

    return new


def ticket_of(by_number: Device, to: str = "/") -> str:
    """The path at the name."""
    answer = by_number.http.post("/name/ticket", data={"to": to})
    assert answer.status_code == 200, answer.text
    return "/name/" + answer.text.partition("/name/")[2]


def found(phone: Machine, name: str) -> str:
    return until(lambda: phone.resolve(name), f"{name} answers")


def is_host(device: Device, house: str) -> bool:
    return device.http.get(f"{house}/sums").status_code == 200


def test_two_servers_on_one_network_each_answer_to_their_own_name(street):
    for laptop in (street.ours, street.theirs):
        assert found(street.phone, laptop.name) == laptop.machine.address
    assert street.ours.name != street.theirs.name


def test_a_ticket_works_once_on_its_own_phone_and_at_its_own_server(street, browser):
    mum, mum_by_name = browser()
    house = mum.open_house("U Nováků", "Máma").link
    ticket = ticket_of(mum, f"{house}?whole")

    _, next_door = browser(street.theirs)
    next_door.http.get(ticket)
    assert next_door.http.cookies["ustolu"] != mum.http.cookies["ustolu"]
    _, another_phone = browser()
    with street.network.machine().inside():
        assert another_phone.http.get(ticket).status_code == 303
    assert not is_host(another_phone, house)

    assert mum_by_name.http.get(ticket).headers["location"] == f"{street.ours.by_name}{house}?whole"
    assert is_host(mum_by_name, house)
    assert is_host(mum, house)
    _, again = browser()
    again.http.get(ticket)
    assert not is_host(again, house)


@pytest.mark.both_databases
def test_a_ticket_expires_and_its_row_gives_no_cookie_away(on_database):
    async def story(database):
        timely, late, forgotten = [await tickets.issue(database, COOKIE, "a", 100) for _ in "123"]
        assert await tickets.redeem(database, timely, "a", 100 + tickets.LASTS - 1) == COOKIE
        assert await tickets.redeem(database, timely, "a", 100) is None
        assert await tickets.redeem(database, late, "a", 100 + tickets.LASTS) is None

        fresh = await tickets.issue(database, COOKIE, "a", 200)
        assert await tickets.redeem(database, forgotten, "a", 100) is None, "it was swept"
        async with database.connect() as connection:
            stored = repr((await connection.execute(server_table.select())).all())
        assert stored.count("ticket") == 1
        assert [each for each in (fresh, COOKIE, COOKIE.encode().hex()) if each in stored] == []

    on_database(story)


def test_a_ticket_leads_only_to_our_name_and_is_given_only_at_our_number(street, browser):
    by_number, by_name = browser()
    assert by_number.http.post("/name/ticket").status_code == 403, "it has no cookie"
    by_number.http.get("/?lang=sk")
    led = by_name.http.get(ticket_of(by_number, "//example.org/"))
    assert led.headers["location"] == f"{street.ours.by_name}/example.org/"
    assert Screen(by_name.http.get("/").text).values("html", "lang") == ["sk"]

    assert by_name.http.post("/name/ticket").status_code == 404
    assert by_number.http.get("/name/arrive").status_code == 404
    assert by_name.http.get("/name/arrive?ticket=%00ž&to=%0d%0a").status_code == 303
    probe = by_name.http.get("/name/probe")
    assert probe.headers["access-control-allow-origin"] == street.ours.by_number


def test_a_browser_that_is_known_at_both_keeps_what_it_had_at_each(street, browser):
    by_number, by_name = browser()
    house = by_name.open_house("U Nováků", "Máma").link
    by_number.visit(house).join("Pepa")
    second = by_number.open_house("Chata", "Máma").link
    by_number.http.get(street.ours.server.owners_page, headers={"Upgrade-Insecure-Requests": "1"})
    class_ = Classroom(lambda: browser()[0])
    class_.tablet("Adam", device=by_number)
    class_.tablet("Bára")
    class_.do("deal:2")
    table = class_.follow(by_number).link
    lasting = by_name.http.cookies["ustolu"]

    by_name.http.get(ticket_of(by_number))
    assert by_name.http.cookies["ustolu"] == lasting
    assert by_name.look().values(".place[data-mine]", "id") == ["place-red", "place-blue"]
    assert is_host(by_name, house)
    assert is_host(by_name, second)
    assert not is_host(by_number, second)
    assert "Chata" in by_name.http.get("/").text
    assert by_name.http.get("/owner/here").status_code == 200
    assert class_.follow(by_name).link == table
    assert by_name.look().status == "playing"


def test_paper_has_the_name_and_a_screen_the_number(street, browser):
    by_number, mum = browser()
    ours, house = street.ours, mum.open_house("U Nováků", "Máma").link
    assert mum.look().values("#lobby-link", "value") == [ours.by_number + house]
    both = [ours.by_name + house, ours.by_number + house]
    assert Screen(mum.get("card").text).values("article a", "href") == both
    keys = Screen(mum.get("key").text).values("[data-key], [data-spare]", "href")
    assert [key.partition("/key/")[0] for key in keys] == both
    assert mum.get("key.txt").text.split() == keys
    # This browser has not got to the name, so other phones here may not either.
    assert Screen(by_number.visit(house).get("card").text).values("article a", "href") == both[::-1]

    class_ = Classroom(lambda: mum)
    for query, origin in ("", ours.by_name), ("?numeric", ours.by_number):
        card = addresses.Invite(origin + urlsplit(class_.entrance).path).for_pupil(1)
        assert card.qr in class_.teacher.get(f"cards{query}").text


def test_a_copy_of_our_database_leaves_us_the_name(street):
    twin, said = street.network.machine(), []
    name = LastingName(street.ours.name)

    def gives_way() -> list[str]:
        """mDNS waits less than a second for an objection, which a busy machine can miss."""
        with twin.inside(), name.announced(PORT, lambda: [twin.address], said.append):
            until(lambda: said or name.address, "it has asked who has the name")
            assert not (said and name.address)
        return said

    assert "another U stolu" in until(gives_way, "it has given way")[0]
    assert found(street.phone, name.host) == street.ours.machine.address


def test_the_name_follows_a_new_address_on_the_served_network_alone(
    home_network, stack, monkeypatch
):
    monkeypatch.setattr(lasting_name, "_LOOK_EVERY", 0.05)
    office = stack.enter_context(Network("203.0.113"))
    laptop, phone, colleague = home_network.machine(), home_network.machine(), office.machine()
    at_the_office = office.add_to(laptop)
    name = LastingName(new_name())
    with laptop.inside():
        stack.enter_context(name.announced(PORT, lambda: [laptop.address, at_the_office], print))
    assert found(phone, name.host) == laptop.address
    assert colleague.resolve(name.host) is None

    home_network.give_a_new_address(laptop)
    until(lambda: phone.resolve(name.host) == name.address == laptop.address, "it has followed")


@pytest.mark.parametrize(
    ("host", "public_url", "container"),
    [
        ("127.0.0.1", None, ""),
        ("::1", None, ""),
        ("::ffff:127.0.0.1", None, ""),
        ("0.0.0.0", "https://hry.example", ""),
        ("0.0.0.0", None, "true"),
    ],
)
def test_no_name_on_loopback_with_a_public_address_or_in_a_container(
    monkeypatch, database_url, host, public_url, container
):
    monkeypatch.setattr(os, "environ", {"USTOLU_IN_CONTAINER": container})
    monkeypatch.setattr(serve, "LastingName", lambda _host: pytest.fail("it made a name"))
    addresses.listening_on(host)
    settings = Settings(database_url=database_url, public_url=public_url)
    with serve._lasting_name(settings, PORT) as name:
        assert name is None


def test_a_server_with_no_name_sends_nobody_there(device):
    http = device().http
    assert "to_the_name" not in http.get("/").text
    assert http.post("/name/ticket").status_code == http.get("/name/probe").status_code == 404


def test_the_address_of_the_default_route_comes_first(home_network, stack):
    """A second network with no route stands in for an adapter that Windows keeps unplugged."""
    laptop = home_network.machine()
    unplugged = stack.enter_context(Network("192.0.2")).add_to(laptop)
    with laptop.inside():
        assert addresses._ranked.__wrapped__(0) == [laptop.address, unplugged]
        laptop.ip("route delete default")
        assert addresses._ranked.__wrapped__(0) == [unplugged, laptop.address]
