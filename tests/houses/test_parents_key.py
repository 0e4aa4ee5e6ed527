"""A parent's rights need the key, and belong to devices."""

from urllib.parse import urlsplit

import pytest

from harness.arrange import arrange
from harness.race import race
from harness.screen import Screen
from harness.store import opened
from tests.support.absence import everybody_leaves


def key_of(host) -> str:
    (link,) = Screen(host.get("key").text).values("[data-key]", "href")
    return urlsplit(link).path


def unlock(device, key: str) -> int:
    answer = device.http.get(key, follow_redirects=True)
    device.link = answer.url.path
    return answer.status_code


def hosts(host) -> list[str]:
    return Screen(host.get("key").text).values("li", "data-host")


def is_refused_all_that_is_a_parents(device) -> bool:
    pages = ["sums", "sums.csv", "sums/sheets", "export?games=1", "key", "key.txt"]
    answers = [device.get(page) for page in pages]
    answers += [
        device.act(each) for each in ("erase:1", "forget:2", "delete", "host:1", "unhost:0")
    ]
    answers += [device.post("relink"), device.post("sums/erase", person=1)]
    lacks_sums = "sums" not in device.get("export").json()
    return lacks_sums and {answer.status_code for answer in answers} == {403}


def with_a_sum(host):
    host.join("Pepa")
    arrange(host.do("game:raz-dva", "start"), race(tap=("red",)).roll(3, "+", 2).state)
    return host.do("answer:4")


def test_a_visitor_who_taps_the_hosts_elf_can_only_play(start_server, device):
    server = start_server()
    mother = with_a_sum(device(server).open_house("U Nováků", "Máma"))
    secret = key_of(mother).rpartition("/")[2]
    everybody_leaves(server)
    visitor = device(server).visit(mother.link).do("claim:1", "answer:5")
    assert is_refused_all_that_is_a_parents(visitor)
    for page in ("tv", "menu", "card", "key", "export", "chronicle"):
        assert secret not in visitor.get(page).text + visitor.look().html
    assert "sums" in mother.get("export").json()


def test_a_parent_makes_the_laptop_a_host_and_stays_one(house):
    phone, laptop = house()
    assert is_refused_all_that_is_a_parents(laptop)
    phone.do("host:2", "host:2")
    assert [each.get("sums").status_code for each in (phone, laptop)] == [200, 200]
    assert len(hosts(laptop)) == 2


def test_the_key_makes_a_host_and_leaves_the_address_bar(house, device):
    mother, _child = house()
    father = device()
    assert unlock(father, key_of(mother)) == 200
    assert father.link == mother.link
    assert father.get("sums").status_code == 200
    assert mother.get("key.txt").text.strip().endswith(key_of(mother))


@pytest.mark.parametrize("wrong", ["0" * 32, "ž", "%00"])
def test_a_wrong_key_opens_nothing(house, wrong):
    mother, child = house()
    assert child.get(f"key/{wrong}").status_code == 404
    assert len(hosts(mother)) == 1


def test_a_chat_apps_preview_of_the_key_is_no_host(house, device):
    mother, _child = house()
    preview = device()
    onward = preview.http.get(key_of(mother)).headers["location"]
    preview.http.cookies.clear()
    assert preview.http.get(onward).status_code == 403
    assert len(hosts(mother)) == 1


def test_a_host_removes_another_but_never_the_last(house):
    lost, new = house()
    first, second = hosts(lost.do("host:2"))
    assert new.post("key", action=f"unhost:{first}").status_code == 303
    assert is_refused_all_that_is_a_parents(lost)
    assert new.act(f"unhost:{second}").status_code == 422


def test_relinking_replaces_the_key_too(house, device):
    mother, _child = house()
    old = key_of(mother)
    mother.link = mother.post("relink").headers["location"]
    assert unlock(device(), old) == 404
    assert unlock(device(), f"{mother.link}/key/{old.rpartition('/')[2]}") == 404
    assert unlock(device(), key_of(mother)) == 200


def test_after_a_relink_the_new_code_is_shown_and_only_players_at_the_table_follow(
    start_server, house, device
):
    server = start_server()
    mother, child, asleep = house(players=3, server=server)
    everybody_leaves(server)
    onlooker = device(server).visit(mother.link)
    for each in (mother, child, onlooker):
        each.connect().ping()
    new = mother.link = mother.post("relink").headers["location"]
    assert mother.look().has("[data-note=relinked] .scan svg")
    assert child.post("follow").headers["location"] == new
    assert [each.post("follow").status_code for each in (asleep, onlooker)] == [404, 404]
    assert new not in asleep.http.get("/").text + onlooker.http.get("/").text


def test_the_key_opens_a_deleted_house_for_its_host_to_restore(house, device):
    lost, _child = house()
    key, new = key_of(lost), device()
    lost.do("delete")
    assert unlock(new, key) == 410
    assert new.post("restore").status_code == 303


def test_a_room_that_is_kept_gets_a_key(lobby, device):
    host, _guest = lobby("Máma", "Pepa")
    assert host.get("key/x").status_code == 404
    host.post("keep")
    assert len(key_of(host).rpartition("/")[2]) == 32


@pytest.mark.parametrize("what", ["shelve", "abandon"])
def test_a_house_in_which_anybody_has_played_is_never_swept(start_server, device, what):
    server = start_server()
    played = with_a_sum(device(server).open_house("U Nováků", "Máma")).do(what)
    empty = device(server).open_house("Nikdo", "Máma")
    server.kill()
    with opened(server.database_url) as store:
        store.age(400)
        store.sweep()
        assert (bool(store.find(played.link)), store.find(empty.link)) == (True, None)
