"""Coming back to a house, and keeping it."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from harness.arrange import arrange
from harness.house import win
from harness.hunt import hunt
from harness.screen import Screen
from harness.server import ustolu
from harness.store import opened


def home(device) -> str:
    return device.http.get("/").text


def close_code(socket) -> int:
    with pytest.raises(ConnectionClosed) as closed:
        socket.until(lambda _screen: False)
    return closed.value.rcvd.code


def owners_page(server) -> str:
    return re.search(r"/owner/\w+", server.log)[0]


def days_pass(server, days: int) -> None:
    server.kill()
    with opened(server.database_url) as store:
        store.age(days)
    server.start()


def test_three_weeks_later_a_new_phone_gets_its_seat_in_mid_peek(start_server, house, device):
    server = start_server()
    red, blue = house(games=1, server=server)
    arrange(red.do("start"), hunt().lay(b1="green:trunk").awake().state)
    red.do("peek:b1")
    days_pass(server, 21)
    assert blue.link in home(blue)
    new = device(server).visit(red.link)
    assert new.look().tiles == {}
    assert new.join("máma ").status_code == 303
    assert (new.look().tiles, red.look().tiles) == ({"b1": "green:trunk"}, {})
    assert new.do("done").act("delete").status_code == 403


def test_the_host_renames_the_house_and_an_elf(house):
    red, blue = house(games=1)
    assert blue.post("house", house="Moje").status_code == 403
    assert blue.post("name", player=1, name="Ježibaba").status_code == 403
    assert red.post("house", house="x" * 41).status_code == 422
    assert red.post("name", player=2, name="MÁMA").status_code == 409
    assert red.post("house", house=" <b>Chalupa ").status_code == 303
    assert red.post("name", player=2, name="Josef").status_code == 303
    assert "<b>Chalupa" in blue.look().text("#room")
    told = Screen(blue.get("chronicle").text).text()
    assert "Josef" in told
    assert "Pepa" not in told


def test_the_card_has_the_name_and_a_code_and_only_a_house_has_one(house, lobby):
    red, _blue = house()
    card = Screen(red.get("card").text)
    assert "U Nováků" in card.text()
    assert card.has("svg path")
    (single,) = lobby("Máma")
    assert {single.get(page).status_code for page in ("card", "chronicle", "export")} == {404}


@pytest.mark.both_databases
def test_a_replaced_link_leads_nowhere(house):
    red, blue = house(games=3)
    old, socket = red.link, blue.connect()
    assert old in home(blue)
    assert blue.post("relink").status_code == 403
    red.link = red.post("relink").headers["location"]
    assert close_code(socket) == 4404
    assert red.look().progress == (6, 1)
    assert blue.http.get(old).status_code == 404
    pages = ("tv", "stage", "export", "card", "chronicle", "static/any/css/base.css")
    assert {blue.get(page).status_code for page in pages} == {404}
    assert {blue.post(form).status_code for form in ("join", "poll", "restore", "relink")} == {404}
    # Pepa was at the table.
    assert red.link in home(red)
    assert red.link in home(blue)
    assert blue.visit(red.link).act("remove:blue").status_code == 303


@pytest.mark.both_databases
def test_a_deleted_house_is_shut_until_its_host_restores_it(house):
    red, blue = house(games=3)
    position, socket = red.do("start").look().position, blue.connect()
    assert blue.act("delete").status_code == 403
    red.do("delete")
    assert close_code(socket) == 4404
    assert blue.http.get(blue.link).status_code == 410
    assert {blue.get(page).status_code for page in ("export", "card", "tv")} == {410}
    assert blue.join("Děda").status_code == 410
    assert blue.link not in home(blue)
    assert red.link in home(red)
    assert blue.post("restore").status_code == 403
    assert red.post("restore").status_code == 303
    assert blue.look().position == position


@pytest.mark.both_databases
def test_a_house_stays_for_good_and_a_deleted_one_for_thirty_days(start_server, house, stack):
    server = start_server()
    (kept, _), (restored, _), (deleted, _) = (house(games, server=server) for games in (0, 1, 1))
    win(kept)
    restored.do("delete")
    deleted.do("delete")
    store = stack.enter_context(opened(server.database_url))

    def swept_after(days):
        # A running server might note a visit between the two steps.
        server.kill()
        store.age(days)
        store.sweep()
        server.start()

    swept_after(29)
    assert restored.post("restore").status_code == 303
    swept_after(31)
    assert deleted.post("restore").status_code == 404
    assert kept.look().progress == restored.look().progress == (2, 0)


@pytest.mark.both_databases
def test_the_owners_page_lists_houses_and_makes_a_host(server, house, device):
    red, _blue = house(games=1)
    owner, page, token = device(), owners_page(server), red.link.rpartition("/")[2]
    assert red.link in owner.http.get(page).text
    red.do("delete")
    for wrong in ("/owner/" + "0" * 32, page[:-1], f"{page}0", "/owner/ž"):
        assert owner.http.get(wrong).status_code == 404
        assert owner.http.post(f"{wrong}/host", data={"token": token}).status_code == 404
    assert owner.http.post(f"{page}/host", data={"token": token}).status_code == 303
    assert red.get("sums").status_code == 200
    owner.visit(red.link).do("delete")


@pytest.mark.both_databases
def test_the_command_lists_houses_at_todays_address(server, house, lobby):
    red, _blue = house(games=2)
    (single,) = lobby("Máma")
    listed = ustolu("houses", USTOLU_DATABASE_URL=server.database_url).stdout
    assert re.search(rf"U Nováků \(games: 2, .*\n +{server.url}{red.link}\n", listed)
    assert server.url + owners_page(server) in listed
    assert single.link not in listed
