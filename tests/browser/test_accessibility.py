"""axe finds nothing on any screen, in either language."""

import re
from functools import partial

import pytest

from app.games.registry import GAMES
from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win, win
from harness.hunt import ROOM_RULES, hunt
from harness.hurry import hurry
from harness.phone import Phone
from harness.race import caught, opening, race
from tests.support.absence import everybody_leaves
from tests.support.audit import Audit

CHILD = ("red",)
TV = (1920, 1080)


@pytest.fixture(params=["cs", "en"])
def reader(request, phone):
    return partial(phone, language=request.param)


@pytest.fixture
def audit(node_tools) -> Audit:
    return Audit(node_tools)


def caught_up(page: Phone, device):
    page.at(device.look().version)
    return page.page


def audit_steps(audit: Audit, page: Phone, device, steps) -> None:
    hurry(page.page)
    for step, moment in steps.items():
        arrange(device, moment.state)
        audit(step, caught_up(page, device))


def audit_menu(audit: Audit, page: Phone) -> None:
    page.press("#menu-button")
    audit("menu", page.page)
    page.press("#menu-parents > summary")
    page.page.eval_on_selector_all("#menu .drawer", "all => all.forEach((one) => one.open = true)")
    audit("a parent's things", page.page)
    page.page.keyboard.press("Escape")


def test_the_pages_around_the_games(server, house, device, reader, audit):
    host, _guest = house(games=4)
    page = reader(host)
    code = page.page.get_attribute("#room [data-code]", "data-code")
    stranger = reader()
    stranger.page.fill("#code", code)
    stranger.page.press("#code", "Enter")
    stranger.page.wait_for_selector("#knocking")
    audit("knocking", stranger.page)
    page.page.wait_for_selector("#calls .call")
    audit("a house's lobby, with a call", page.page)
    stranger.page.goto("about:blank")

    owners = re.search(r"/owner/\w+", server.log)[0]
    rules = [f"/rules/{game}" for game in GAMES]
    leaves = [f"{host.link}/card", f"{host.link}/chronicle"]
    for path in ["/", "/privacy", "/parents", "/classes", *rules, *leaves, owners]:
        assert page.page.goto(page.origin + path).ok
        audit(path, page.page)
    host.do("delete")
    for path, status in [(host.link, 410), ("/r/nowhere", 404)]:
        assert page.page.goto(page.origin + path).status == status
        audit(f"error {status}", page.page)
    page.errors = [error for error in page.errors if not re.search("status of (404|410)", error)]
    assert audit.faults == []


def test_a_race(lobby, device, reader, audit, stay):
    host, guest = lobby("Máma", "Pepa")
    stay(guest)
    page = reader(device().visit(host.link))
    audit("a newcomer's lobby", page.page)
    page.take_over(host)
    audit("lobby", caught_up(page, host.do("bot:easy")))
    host.do("remove:green", "start")
    start = race(blue=caught(21), tap=CHILD)
    asked, on_even = start.roll(6, "+", 6), start.roll(2, "-", 1).answer(1)
    steps = {
        "who starts": opening("red", "blue").roll(3),
        "an even stone": on_even,
        "a number stone": start.roll(1, "+", 1).answer(2),
        "a sum": asked,
        "the other's sum": race(tap=("blue",)).stay().roll(2, "+", 1),
        "even or odd": on_even.roll(5),
        "pairs": on_even.roll(5).answer("even"),
    }
    audit_steps(audit, page, host, steps)
    arrange(host, start.roll(1, "+", 1).answer(0).answer(0).state)
    caught_up(page, host)
    page.ready()
    audit("the worked answer", page.page)
    audit_menu(audit, page)
    arrange(host, race(red=38, tap=CHILD).roll(1, "+", 1).state)
    caught_up(page, host.do("answer:2"))
    page.tap(page.page.locator(".report summary").first)
    audit("celebration", page.page)
    assert audit.faults == []


def test_a_hunt_and_its_ceremony(house, reader, audit, stay):
    host, guest = house(games=11)
    stay(guest)
    page = reader(host)
    host.do("start")
    game = hunt(*ROOM_RULES, "swap", blue="b1")
    steps = {
        "rolling": game.to_roll(),
        "any monster": game.to_roll().roll("any"),
        "moving a monster": game.to_roll().roll("pink"),
        "a cookie": game.to_roll().roll("violet").creep("a2", wakes=False),
        "peeking": game.awake().do("peek:a2"),
        "the other peeks": game.awake(seat="blue").do("peek:a2"),
        "searching": game.do("move:c3"),
        "the torch": game.do("move:c3", "torch"),
        "the other's roll": game.do("move:c2", "search"),
        "awake": game.awake(),
    }
    audit_steps(audit, page, host, steps)
    for deed in ("steal", "swap"):
        page.choose(deed)
        page.ready()
        audit(deed, page.page)
    arrange(host, about_to_win(*ROOM_RULES[:3]))
    audit("a lair", caught_up(page, host))
    for action in (LAST_TAP, "stick", "ask:stick", "stick", "door", "finale"):
        audit(f"after {action}", caught_up(page, host.do(action)))
    caught_up(page, host.do("rematch"))
    page.press("#revisit-1")
    page.page.wait_for_selector("#playroom .scene [role=button]")
    audit("inside a room", page.page)
    page.page.keyboard.press("Escape")
    audit_menu(audit, page)
    assert audit.faults == []


def test_a_cover_an_absent_player_and_an_onlooker(start_server, lobby, device, reader, audit):
    server = start_server()
    host, _guest = lobby("Máma", "Pepa", server=server, game="ponozkozrouti")
    host.join("Žofie")
    everybody_leaves(server)
    page = reader(host)
    audit("lobby", page.page)
    game = hunt(players=3)
    steps = {"a cover": game.awake().do("peek:b1"), "somebody is away": game.to_roll("blue")}
    audit_steps(audit, page, host.do("start"), steps)
    assert page.page.is_visible("#absent-blue")
    page.take_over(device(server).visit(host.link))
    audit("an onlooker", page.page)
    assert audit.faults == []


def test_the_tv(lobby, house, reader, audit):
    [racer, _rival], [host, _guest] = lobby("Máma", "Pepa"), house()
    tv = reader(path=None, size=TV)
    for each in (racer, host):
        tv.open(f"{tv.origin}{each.link}/tv")
        audit("lobby", tv.page)
        audit("play", caught_up(tv, each.do("start")))
    win(host.do("abandon"))
    audit("ceremony", caught_up(tv, host.do("stick", "stick")))
    assert audit.faults == []


def test_the_levels_and_the_parents_page(house, phone, audit):
    mother, child = house()
    child.connect()
    page = phone(mother.do("game:raz-dva", "start"))
    missed = [race().asked(text).miss() for text in ("5=?", "2+?=9", "15-8=?")]
    for moment in (race().at(hands="on").roll(2, "-", 5), *missed):
        arrange(mother, moment.state)
        audit(moment.actions[0], caught_up(page, mother))
    arrange(mother, race().asked("15-8=?").state)
    mother.do("answer:6")
    link = page.page.url
    for leaf in ("sums", "sums/sheets"):
        page.page.goto(f"{link}/{leaf}")
        audit(leaf, page.page)
    assert audit.faults == []
