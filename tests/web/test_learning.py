"""The rules in pictures, and the note for parents."""

import re

import pytest

from app.games.registry import GAMES
from app.web.rendering.languages import LANGUAGES
from tests.houses.test_shut_rooms import betrayed

PAGES = ["/parents", *(f"/rules/{game}" for game in GAMES)]


def way_back(html: str) -> str:
    return re.search(r'id="way-back" href="([^"]*)"', html)[1]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("path", PAGES)
def test_a_page_draws_only_symbols_that_it_has_and_keeps_the_rooms_sealed(device, path, language):
    response = device().http.get(path, params={"lang": language})
    drawn = set(re.findall(r'<use [^>]*href="#([^"]+)"', response.text))
    assert response.status_code == 200
    assert drawn <= set(re.findall(r' id="([^"]+)"', response.text))
    assert betrayed(response.text) == set()


def test_an_unknown_game_has_no_rules(device):
    assert device().http.get("/rules/chess").status_code == 404


def test_the_note_keeps_three_kinds_of_rule_apart_for_each_game(device):
    sections = re.findall(r'<section data-source="(\w+)"', device().http.get("/parents").text)
    assert sections == ["little", "printed", "reported", "ours"] * len(GAMES)


def test_the_way_back_to_a_room_lasts_from_page_to_page(lobby):
    (host,) = lobby("Anička")
    page = host.http.get(PAGES[1], headers={"referer": host.server.url + host.link}).text
    assert way_back(page) == host.link
    for link in (r"/parents[^#]*", r'/rules/[^"]*'):
        address = re.search(f'href="({link})', page)[1].replace("&amp;", "&")
        page = host.http.get(address).text
        assert way_back(page) == host.link


@pytest.mark.parametrize("room", ["", "../owner", "//example.test", '"><b>', "ž", "a" * 65])
def test_any_other_way_back_leads_home(device, room):
    assert way_back(device().http.get("/parents", params={"room": room}).text) == "/"


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_answer_an_unknown_link_as_they_do_none(device, game):
    http = device().http
    assert http.get(f"/rules/{game}?room=nowhere").text == http.get(f"/rules/{game}").text
