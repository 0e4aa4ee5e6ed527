"""The router gives the laptop a new address. Chromium finds its name by real mDNS."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from harness.network import Network, Resolver
from harness.phone import Phone, find_chromium
from harness.screen import Screen
from harness.server import client
from tests.support.absence import everybody_leaves
from tests.support.laptop import PORT, Laptop
from tests.support.thrift import PUT_THE_SPRITES_AWAY


@pytest.fixture(scope="module")
def home(namespaces, chromium, tmp_path_factory) -> Iterator[SimpleNamespace]:
    """The phones are contexts of one Chromium, on a machine of its own."""
    folder = tmp_path_factory.mktemp("home")
    with ExitStack() as stack:
        network = stack.enter_context(Network())
        phones, laptop = network.machine(), stack.enter_context(Laptop(network, folder))
        resolver = stack.enter_context(Resolver(phones))
        program = phones.wrapped(find_chromium(), folder)
        browser = chromium.browser_type.launch(executable_path=program, args=["--no-proxy-server"])
        stack.callback(browser.close)
        laptop.until_it_is_announced()
        yield SimpleNamespace(network=network, laptop=laptop, resolver=resolver, browser=browser)
        assert "Traceback" not in laptop.server.log


@pytest.fixture
def pick_up(home, stack) -> Iterator[Callable[..., Phone]]:
    """A new phone, or one that was put down and has kept only its cookies."""
    phones = []

    def new(link: str, cookies=(), *, knows_mdns: bool = True) -> Phone:
        home.resolver.knows_mdns = knows_mdns
        phone = Phone(home.browser, PORT)
        phones.append(phone)
        stack.callback(phone.context.close)
        # A probe may fail, and a page that goes to the name leaves its socket behind.
        phone.may_lose_connection = True
        phone.context.add_init_script(PUT_THE_SPRITES_AWAY)
        phone.context.add_cookies(cookies)
        if knows_mdns:
            phone.page.goto(link, wait_until="commit")
            phone.page.wait_for_url(f"{home.laptop.by_name}/**")
        else:
            with phone.page.expect_event("requestfailed", lambda asked: "/probe" in asked.url):
                phone.page.goto(link)
        return phone

    yield new
    assert [error for phone in phones for error in phone.errors] == []


def put_down(phone: Phone) -> list:
    cookies = phone.context.cookies()
    phone.context.close()
    return cookies


def on_the_laptop(laptop: Laptop, path: str) -> Screen:
    with laptop.machine.inside(), client() as http:
        return Screen(http.get(f"http://localhost:{PORT}{path}").text)


def big_code(laptop: Laptop) -> str:
    return on_the_laptop(laptop, laptop.server.owners_page).values(".way-in", "data-leads-to")[0]


def send(phone: Phone, path: str, **fields: str) -> str:
    """A form, without the taps that other tests try. Gives where it led."""
    post = """([path, fields]) => fetch(path, {method: "POST", body: new URLSearchParams(fields)})
      .then((answer) => answer.ok && new URL(answer.url).pathname)"""
    led_to = phone.page.evaluate(post, [path, fields])
    assert led_to, (path, fields)
    return led_to


def seats(phone: Phone) -> list[str]:
    phone.connected()
    return phone.look().values(".place[data-mine]", "id")


def test_everybody_is_back_in_their_seat_at_a_new_address(home, pick_up):
    laptop = home.laptop
    mum = pick_up(big_code(laptop))
    house = send(mum, "/houses", house="U Nováků", name="Máma", game="raz-dva")
    assert big_code(laptop) == laptop.by_number + house
    put_away = {}
    for name in ("Pepa", "Anička", "Děda"):
        phone = pick_up(big_code(laptop), knows_mdns=name != "Děda")
        send(phone, f"{house}/join", name=name)
        put_away[name] = put_down(phone)
    home.resolver.knows_mdns = True
    bookmark = laptop.by_name + house
    card = on_the_laptop(laptop, f"{house}/card").values("article a", "href")[0]
    send(mum, f"{house}/act", action="start")
    put_away["Máma"] = put_down(mum)

    yesterday = laptop.by_number
    home.network.give_a_new_address(laptop.machine)
    with laptop.machine.inside():
        everybody_leaves(laptop.server)
    laptop.until_it_is_announced()
    assert big_code(laptop) == laptop.by_number + house != yesterday + house

    ways = {"Máma": big_code(laptop), "Pepa": bookmark, "Anička": card}
    family = {name: pick_up(link, put_away[name]) for name, link in ways.items()}
    for phone, colour in zip(family.values(), ("red", "blue", "green"), strict=True):
        phone.connected()
        assert phone.page.url == bookmark
        assert voiced(phone) == [colour]
        expect(phone.page.locator('[value^="claim:"]:visible')).to_have_count(0)

    grandad = pick_up(big_code(laptop), put_away["Děda"], knows_mdns=False)
    grandad.connected()
    grandad.page.click('[value="claim:4"]')
    grandad.page.wait_for_selector('#calls[data-voices~="yellow"]', state="attached")
    assert grandad.page.url == laptop.by_number + house
    version = grandad.look().version
    family["Máma"].tap("roll")
    grandad.at(version + 1)


def voiced(phone: Phone) -> list[str]:
    return phone.page.get_attribute("#calls", "data-voices").split()


def test_a_child_who_is_quicker_than_the_name_stays_and_goes_with_the_next_page(home, pick_up):
    laptop = home.laptop
    phone = pick_up(laptop.by_number)
    room = send(phone, "/rooms", game="raz-dva", name="Máma")
    # At the number it is a stranger, as on any evening with a new address.
    phone.context.clear_cookies(domain=laptop.machine.address)
    probes = []
    phone.page.route("**/name/probe", lambda route: probes.append(route), times=1)
    with phone.page.expect_request("**/name/probe"):
        phone.open(laptop.by_number + room)
    phone.page.click("#join-blue")
    expect(phone.page.locator("#place-blue[data-mine]")).to_be_visible()
    with phone.page.expect_response("**/name/probe"):
        probes[0].continue_()
    assert (phone.page.url, seats(phone)) == (laptop.by_number + room, ["place-blue"])

    phone.page.reload(wait_until="commit")
    phone.page.wait_for_url(laptop.by_name + room)
    assert seats(phone) == ["place-red", "place-blue"]
