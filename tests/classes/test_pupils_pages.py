"""What a pupil's tablet is shown: the way in, and a table that offers only what it accepts."""

import pytest

from harness.arrange import arrange
from harness.race import race
from harness.screen import Screen
from tests.support.absence import everybody_leaves
from tests.support.classroom import NAMES, Classroom


@pytest.fixture
def class_(device):
    return Classroom(device)


def door(class_, tablet, query=""):
    return Screen(tablet.http.get(class_.entrance + query).text)


def choices(page):
    return page.text("#names button:not([disabled]) b").split()


def dealt(class_, *tablets):
    class_.do("deal:4")
    return class_.follow(*tablets)


def test_a_taken_name_keeps_its_place_and_cannot_be_tapped(class_, device):
    class_.tablet("Bára")
    page = door(class_, device())
    assert page.text("#names b").split() == list(NAMES[:6])
    assert page.text("#names [disabled] b") == "Bára"
    assert len(set(page.values("#names .pupil-badge use", "href"))) == 6


def test_a_waiting_tablet_offers_one_more_until_it_has_four(class_):
    tablet = class_.tablet("Adam")
    assert tablet.look().values("#one-more", "href") == [f"{class_.entrance}?more"]
    more = door(class_, tablet, "?more")
    assert choices(more) == list(NAMES[1:6])
    assert more.values("#way-back", "href") == [class_.entrance]
    class_.tablet("Anička", "Bára", "Cyril", device=tablet)
    full = door(class_, tablet, "?more")
    assert len(full.values("p", "data-mine")) == 4
    assert not full.has("#one-more, #names")


def test_without_scripts_only_a_tablet_that_waits_looks_again(class_, device):
    assert "refresh" not in door(class_, device()).html
    assert f'content="3; url={class_.entrance}"' in class_.tablet("Adam").look().html


def test_a_card_offers_its_pupil_alone_and_joins_nobody(class_, device):
    page = door(class_, device(), f"?pupil={class_.ids['Bára']}")
    assert choices(page) == ["Bára"]
    assert page.values("#whole-list", "href") == [f"{class_.entrance}?more"]
    assert class_.marked("come") == []


def test_a_card_on_a_tablet_that_plays_offers_a_second_pupil_or_leads_to_the_table(class_):
    tablet, ids = dealt(class_, class_.tablet("Adam")), class_.ids
    page = door(class_, tablet, f"?pupil={ids['Bára']}")
    assert choices(page) == ["Bára"]
    assert not page.has("[data-onward]")
    own = tablet.http.get(f"{class_.entrance}?pupil={ids['Adam']}")
    assert own.headers["location"] == tablet.link


def test_the_card_of_a_pupil_on_another_tablet_says_so(class_, device):
    class_.tablet("Bára")
    page = door(class_, device(), f"?pupil={class_.ids['Bára']}")
    assert choices(page) == []
    assert "na jiném tabletu" in page.text("[data-prompt]")


@pytest.mark.parametrize("card", ["", "999", "-1", "<b>", "9" * 5000])
def test_a_card_of_nobody_gives_the_whole_list(class_, device, card):
    assert choices(door(class_, device(), f"?pupil={card}")) == list(NAMES[:6])


def test_a_poll_tells_a_waiting_tablet_of_its_table(class_):
    tablet = class_.tablet("Adam")
    (seen,) = tablet.look().values("#door", "data-seen")
    class_.do("deal:2")
    news = Screen(tablet.post("poll", seen=seen).text)
    assert news.values("#door", "data-onward") == [class_.follow(tablet).link]


def test_a_pupil_has_the_picture_of_the_list_at_the_table_and_in_every_move(class_):
    pair = class_.tablet("Anička", "Cyril")
    pictures = pair.look().values("[data-mine] use", "href")
    socket = dealt(class_, pair).connect()
    socket.send("roll")
    page = socket.at(socket.screen.version + 1)
    assert page.values(".seat .pupil-badge use", "href") == pictures
    assert page.values(".prompt .pupil-badge use", "href") == pictures[1:]


def assert_offers_only(class_, tablet, actions):
    """Neither the page, nor its menu as it is fetched, nor the rules behind that."""
    page, menu = tablet.look(), Screen(tablet.get("menu").text)
    not_me = f"{class_.entrance}/leave"
    assert page.values("button:not(#menu [name=pupil])", "value") == actions
    assert set(page.values("form", "action")) == {f"{tablet.link}/act", not_me}
    assert not page.has("[data-code], .scan, input:not([type=hidden]), #calls > *")
    assert set(menu.values("form", "action")) == {not_me}
    languages = [f"{tablet.link}?lang={code}" for code in ("en", "sk")]
    links = ["/rules/raz-dva", f"{class_.entrance}?more", *languages]
    assert page.values("a", "href") == menu.values("a", "href") == links
    rules = Screen(tablet.http.get(links[0], headers={"Referer": tablet.link}).text)
    assert {link for link in rules.values("a", "href") if link[0] not in "?#"} == {tablet.link}


def test_a_table_offers_nothing_but_the_game_and_another_one(class_):
    pair = dealt(class_, class_.tablet("Adam", "Bára"), class_.tablet("Cyril"))
    assert_offers_only(class_, pair, ["roll"])
    arrange(pair, race(red=38, tap=("red",)).roll(1, "+", 1).state)
    class_.do("pause")
    assert_offers_only(class_, pair, [])
    assert pair.look().has("[data-paused]")
    class_.do("resume")
    assert not pair.do("answer:2").look().has("[data-paused]")
    assert_offers_only(class_, pair, ["again"])
    assert pair.look().text("#by-itself") == "Nová hra začne sama."
    class_.do("pause")
    assert_offers_only(class_, pair, [])


def test_nobody_is_asked_what_to_do_about_an_absent_pupil(start_server, device):
    server = start_server()
    class_ = Classroom(lambda: device(server))
    tablets = class_.tablet("Adam"), class_.tablet("Bára")
    dealt(class_, *tablets)
    waiting = next(tablet for tablet in tablets if not tablet.look().actions)
    everybody_leaves(server)
    assert "zaskočí robot" in waiting.look().text(".prompt p")
    assert_offers_only(class_, waiting, [])


def test_a_form_sent_to_a_closed_table_leads_back_to_the_class(class_):
    tablet = dealt(class_, class_.tablet("Adam", "Bára"))
    version = tablet.look().version
    class_.do("stop")
    page = Screen(tablet.act("roll", version).text)
    assert page.values(".card a", "href") == [class_.entrance]
    rules = Screen(tablet.http.get("/rules/raz-dva", headers={"Referer": tablet.link}).text)
    assert rules.values("#way-back", "href") == [tablet.link]
