"""From six typed letters to a room."""

import httpx
import pytest

from harness.device import Device
from harness.screen import Screen
from harness.waiting import at_once
from tests.support.absence import everybody_leaves


def code_on(screen: Screen) -> str:
    (code,) = set(screen.values("*", "data-code"))
    return code


def enter(device: Device, code: str) -> httpx.Response:
    return device.http.post("/code", data={"code": code})


@pytest.mark.both_databases
def test_the_code_leads_to_the_room_however_it_is_typed(device):
    host = device().open_room()
    code = code_on(host.look())
    for typed in (code, f" {code[:3].lower()} {code[3:]}  "):
        assert enter(device(), typed).headers["location"] == host.link


@pytest.mark.parametrize("typed", ["", "CCCCCC", "ahoj", "CCCCC\0", '"><b>', 500 * "Ž"])
def test_a_wrong_code_gets_a_friendly_answer_and_another_try(device, typed):
    answer = enter(device(language="en"), typed)
    screen = Screen(answer.text)
    assert answer.status_code == 404
    assert "A letter is wrong, or everybody has left" in screen.notice
    assert screen.has("input[name=code][aria-invalid]")


def test_a_code_is_dead_when_nobody_is_there_and_each_opening_has_a_new_one(start_server, device):
    server = start_server()
    host, granny = device(server).open_room(), device(server)
    guest, old = device(server).visit(host.link), code_on(host.look())
    everybody_leaves(server, seconds=15 * 60 + 1)
    host.look()
    assert enter(granny, old).status_code == 404

    at_once([host.connect, guest.connect])[0].ping()
    new = code_on(host.look())
    assert new != old
    assert enter(granny, old).status_code == 404
    assert enter(granny, new).headers["location"] == host.link
    assert code_on(granny.visit(host.link).connect().screen) == new


def test_a_code_works_while_the_host_is_off_sending_the_link(start_server, device):
    server = start_server()
    host, parent = device(server).open_room(), device(server).open_house("", "Máma")
    granny, codes = device(server), [code_on(each.look()) for each in (host, parent)]
    everybody_leaves(server, seconds=14 * 60)
    assert enter(granny, codes[0]).headers["location"] == host.link
    door = enter(granny, codes[1]).headers["location"]
    assert [code_on(each.connect().screen) for each in (host, parent)] == codes
    parent.do(*parent.look().values("#calls [value^=allow]", "value"))
    assert granny.http.get(door).headers["location"] == parent.link


def test_a_houses_link_reaches_only_a_device_that_was_let_in(house, device):
    host, child = house()
    code, token = code_on(host.look()), host.link.rpartition("/")[2]
    granny, stranger, bystander = device(), device(), device()
    kept_out = [enter(granny, code), enter(stranger, code)]
    (door,) = {answer.headers["location"] for answer in kept_out}
    kept_out += [each.http.get(door) for each in (granny, stranger, bystander)]
    assert [answer.status_code for answer in kept_out] == [303, 303, 200, 200, 403]

    yes, _yes = child.look().values("#calls [value^=allow]", "value")
    _no, no = child.look().values("#calls [value^=deny]", "value")
    child.do(yes, no)
    assert granny.http.get(door).headers["location"] == host.link
    for each in (stranger, bystander):
        kept_out += [each.http.get(door), each.http.head(door), each.http.get("/")]
        assert kept_out[-3].status_code == 403
    for answer in kept_out:
        told = f"{answer.headers.multi_items()} {answer.text}"
        assert [secret for secret in (token, "U Nováků", "Pepa") if secret in told] == []
