"""The teacher's key and the owner's unlock a browser, and the owner's page finds a class."""

from functools import partial

import pytest

from harness.screen import Screen
from harness.server import Server, ustolu
from tests.classes.test_wrong_taps import all_that_is_known, answer, dealt
from tests.support.classroom import Classroom

PAGES = ("", "/sums", "/sums/1", "/sums/sheets?person=1", "/cards")


def browse(device, address: str):
    """As a browser opens a page."""
    headers = {"Upgrade-Insecure-Requests": "1"}
    return device.http.get(address, headers=headers, follow_redirects=True)


@pytest.mark.parametrize("page", PAGES)
def test_no_page_of_hers_has_the_key_in_its_address_or_in_itself(device, page):
    class_, laptop = Classroom(device), device()
    key = class_.teacher.link.rpartition("/")[2]
    shown = browse(laptop, class_.teacher.link + page)
    assert (shown.status_code, str(shown.url).endswith(page)) == (200, True)
    assert key not in f"{shown.url}{shown.text}"
    assert device().http.get(shown.url).status_code == 404
    assert device().http.get(class_.teacher.link + page).status_code == 200, "a program"


def test_a_new_key_locks_every_other_browser_and_is_shown_to_her(device):
    class_, hers, pupils = Classroom(device), device(), device()
    hers.link = pupils.link = browse(hers, class_.teacher.link).url.path
    assert browse(pupils, class_.teacher.link).status_code == 200
    for _again in range(2):
        shown = hers.http.get(hers.post("relink").headers["location"])
        (new,) = Screen(shown.text).values("[open] #key", "value")
        assert device().http.get(f"/c/{new.rpartition('/')[2]}").status_code == 200
    assert hers.get("live").status_code == 200
    assert hers.get("key.txt").text.strip() == new
    assert {pupils.get("live").status_code, pupils.post("act", action="delete").status_code} == {
        404
    }
    assert browse(pupils, class_.teacher.link).status_code == 404


def test_she_locks_a_schools_computer(device):
    class_, shared = Classroom(device), device()
    shared.link = browse(shared, class_.teacher.link).url.path
    assert Screen(shared.http.get("/").text).values("[data-class]", "href") == [class_.teacher.link]
    assert shared.post("lock").status_code == 303
    assert shared.get("sums").status_code == 404
    assert not Screen(shared.http.get("/").text).has("[data-class]")


def test_the_owners_key_leaves_the_address_too(server, device):
    laptop = device()
    shown = browse(laptop, server.owners_page)
    assert (shown.status_code, shown.url.path) == (200, "/owner/here")
    assert server.owners_page not in shown.text
    assert laptop.http.get("/owner/here/phones").status_code == 200
    assert device().http.get("/owner/here").status_code == 404
    laptop.http.post("/owner/here/lock")
    assert laptop.http.get("/owner/here/backup").status_code == 404


def test_the_owners_page_and_the_command_list_a_class(start_server, device):
    server = start_server()
    class_ = Classroom(partial(device, server))
    page = Screen(device(server).http.get(server.owners_page).text)
    assert page.values("#classes [data-class]", "href") == [class_.teacher.link]
    assert not Screen(device(server).http.get(f"{server.owners_page}?q=2.").text).has("#classes")
    listed = ustolu("houses", USTOLU_DATABASE_URL=server.database_url).stdout
    assert "1. A (class, pupils: 6" in listed
    assert class_.teacher.link in listed


@pytest.mark.both_databases
@pytest.mark.thorough
def test_a_backup_brings_a_class_back_once(start_server, device, new_database, tmp_path, stack):
    lost = stack.enter_context(Server(new_database("sqlite"), tmp_path, fork=True))
    class_ = Classroom(partial(device, lost))
    answer(dealt(class_, "Adam", "Bára"), 5, 4)
    backup = class_.teacher.http.get(f"{lost.owners_page}/backup").content
    class_.do("stop")
    known, key = all_that_is_known(class_, "Adam"), class_.teacher.link

    server = start_server()
    owner = device(server, "en")

    def bring_back() -> str:
        address = f"{server.owners_page}/rescue"
        shown = owner.http.post(address, files={"file": backup}, follow_redirects=True)
        return Screen(shown.text).text("[data-brought]")

    assert bring_back() == "1 class is back."
    class_.teacher = device(server).visit(key)
    assert all_that_is_known(class_, "Adam") == known
    assert device(server).http.get(class_.entrance).status_code == 200
    class_.teacher.post("relink")
    assert bring_back() == "1 class was here already, and stays as it is."
    assert owner.http.get(key).status_code == 404
