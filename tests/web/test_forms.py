"""Our pages' forms on a slow network, and in a browser that keeps no cookies."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from selectolax.lexbor import LexborHTMLParser

from harness.house import house_after
from harness.screen import Screen

FILE = {"file": ("house.json", json.dumps(house_after(2)).encode())}
MAKERS = {
    "a room": ("/rooms", {"game": "raz-dva"}, None),
    "a game with a robot": ("/rooms", {"game": "raz-dva", "bot": "easy"}, None),
    "a house": ("/houses", {"house": "Novákovi", "name": "Máma"}, None),
    "a house from a file": ("/houses/import", {}, FILE),
}
every_maker = pytest.mark.parametrize(("action", "typed", "files"), MAKERS.values(), ids=MAKERS)


def hidden_fields(device, page, action):
    """What a browser would send of that form without being told to."""
    form = LexborHTMLParser(device.http.get(page).text).css_first(f'form[action$="{action}"]')
    return {each.attrs["name"]: each.attrs.get("value") or "" for each in form.css("[type=hidden]")}


def marked(device, action):
    """The mark of one showing of the home page."""
    return {"page": hidden_fields(device, "/", action)["page"]}


def rooms_of(device):
    return Screen(device.http.get("/").text).values(".visits a", "href")


@every_maker
@pytest.mark.both_databases
def test_a_form_that_is_sent_twice_makes_one(device, action, typed, files):
    host = device()
    fields = marked(host, action) | typed
    with ThreadPoolExecutor() as taps:
        answers = list(taps.map(lambda _: host.http.post(action, data=fields, files=files), "123"))
    answers.append(host.http.post(action, data=fields, files=files))
    [link] = rooms_of(host)
    assert {(each.status_code, each.headers["location"]) for each in answers} == {(303, link)}
    assert host.visit(link).look().status == ("playing" if "bot" in typed else "lobby")


@every_maker
def test_a_fresh_page_makes_another_and_so_does_a_program(device, action, typed, files):
    host = device()
    for _visit in range(2):
        host.http.post(action, data=marked(host, action) | typed, files=files)
        host.http.post(action, data=typed, files=files)
    assert len(rooms_of(host)) == 4


def test_one_page_makes_different_things_and_leads_nobody_else_to_them(device):
    host, other = device(), device()
    other.http.get("/")
    fields = hidden_fields(host, "/", "/rooms")
    host.http.post("/rooms", data=fields | {"game": "raz-dva"})
    for each in (host, other):
        each.http.post("/rooms", data=fields | {"game": "ponozkozrouti"})
    assert len({*rooms_of(host), *rooms_of(other)}) == 3


@pytest.mark.parametrize("database", ["postgresql"])
def test_the_second_tap_may_reach_another_worker(device, start_server):
    host, workers = device(first := start_server()), (first, start_server())
    fields = hidden_fields(host, "/", "/houses")
    with ThreadPoolExecutor() as taps:
        answers = list(taps.map(lambda w: host.http.post(f"{w.url}/houses", data=fields), workers))
    assert [each.headers["location"] for each in answers] == rooms_of(host) * 2


@pytest.mark.both_databases
def test_replacing_the_link_twice_leads_the_host_alone_to_the_one_new_link(lobby):
    host, guest = lobby("Máma", "Pepa")
    fields = hidden_fields(host, host.link, "/relink")
    with ThreadPoolExecutor() as taps:
        answers = list(taps.map(lambda _: host.post("relink", **fields), "123"))
    answers.append(host.post("relink", **fields))
    assert [each.headers.get("location") for each in answers] == rooms_of(host) * 4
    assert host.link not in rooms_of(host)
    assert guest.post("relink", **fields).status_code == 404


def test_adding_a_player_twice_adds_one(lobby):
    [host] = lobby("Máma")
    colour = host.look().values("#places [form=join]", "value")[0]
    fields = hidden_fields(host, host.link, "/join") | {"colour": colour}
    assert [host.post("join", **fields).status_code for _tap in range(2)] == [303, 303]
    assert len(host.look().values(".place[data-free]", "id")) == 2


@every_maker
def test_with_cookies_blocked_nothing_is_made(device, action, typed, files):
    browser = device(language="en")
    fields = hidden_fields(browser, "/", action) | typed
    browser.http.cookies.clear()
    answer = browser.http.post(action, data=fields, files=files)
    assert answer.status_code == 403
    assert "needs a cookie" in Screen(answer.text).notice
    assert rooms_of(browser) == []


def test_with_cookies_blocked_no_seat_is_taken_but_a_program_needs_none(device, lobby):
    [host] = lobby("Máma")
    browser = device(language="en").visit(host.link)
    for page, action in ((host.link, f"{host.link}/join"), ("/", "/code")):
        fields = hidden_fields(browser, page, action)
        browser.http.cookies.clear()
        answer = browser.http.post(action, data=fields)
        assert answer.status_code == 403
        assert "needs a cookie" in Screen(answer.text).notice
    assert len(host.look().values(".place[data-free]", "id")) == 3
    assert device().http.post(f"{host.link}/join", data={"name": "Pepa"}).status_code == 303


def test_a_socket_with_no_cookie_claims_nobody(device):
    host = device()
    host.upload(FILE["file"][1])
    browser = device(language="en").visit(host.link)
    browser.http.cookies.clear()
    socket = browser.connect()
    claim = next(action for action in socket.screen.actions if action.startswith("claim:"))
    socket.send(claim)
    socket.ping()
    assert "needs a cookie" in socket.screen.notice
    assert len(host.look().values(".place[data-free]", "id")) == 4
