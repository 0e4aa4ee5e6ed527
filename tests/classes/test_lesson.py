"""A lesson, as its teacher and her pupils' tablets meet it."""

from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from app.store import schema
from harness import race
from harness.arrange import arrange
from harness.screen import Screen
from harness.store import opened
from harness.waiting import at_once
from tests.support.classroom import NAMES, Classroom


@pytest.fixture
def class_(device):
    return Classroom(device)


@pytest.fixture
def pairs(class_):
    """Two tables at play, each a tablet with two pupils."""
    tablets = class_.tablet("Adam", "Bára"), class_.tablet("Cyril", "Eliška")
    class_.do("deal:2")
    class_.follow(*tablets)
    return tablets


def seated(tablet):
    return sorted(tablet.look().text(".seat b").split())


def until_asked(tablet):
    while not (screen := tablet.look()).question:
        tablet.do(screen.right_action)
    return screen


def miss(tablet):
    screen = until_asked(tablet)
    tablet.do(next(action for action in screen.actions if action != screen.right_action))


def is_sent_back(tablet, class_):
    return tablet.http.get(tablet.link).headers.get("location") == class_.entrance


@pytest.mark.both_databases
def test_one_tap_deals_those_who_have_come_and_starts_their_races(class_):
    pair, *alone = class_.tablet("Adam", "Bára"), class_.tablet("Cyril"), class_.tablet("Eliška")
    class_.do("deal:2")
    class_.follow(pair, *alone)
    assert seated(pair) == ["Adam", "Bára"]
    assert seated(alone[0]) == seated(alone[1]) == ["Cyril", "Eliška"]
    assert pair.do("roll").look().status == "playing"


def test_dealing_an_empty_class_says_why(class_):
    refused = class_.teacher.post("act", action="deal:4")
    assert refused.status_code == 409
    assert "kód" in Screen(refused.text).notice


def test_the_code_leads_to_the_pupils_page_and_stays_the_same(class_, device):
    tablet = device()
    assert tablet.http.post("/code", data={"code": class_.code}).headers["location"] == (
        class_.entrance
    )
    tablet.http.post(f"{class_.entrance}/poll")
    assert class_.teacher.look().values("#lesson", "data-code") == [class_.code]


@pytest.mark.both_databases
def test_a_latecomer_takes_the_bots_seat_and_the_next_gets_a_table_with_a_bot(class_):
    adam = class_.tablet("Adam")
    class_.do("deal:2")
    assert seated(class_.follow(adam)) == ["Adam", "Bip"]
    bara, cyril = class_.tablet("Bára"), class_.tablet("Cyril")
    assert bara.link == adam.link
    assert seated(adam) == ["Adam", "Bára"]
    assert seated(cyril) == ["Bip", "Cyril"]


@pytest.mark.both_databases
def test_of_tablets_that_tap_one_name_at_once_only_one_gets_it(class_, device):
    form = {"pupil": class_.ids["Adam"]}
    taps = [partial(device().http.post, f"{class_.entrance}/join", data=form) for _ in range(4)]
    assert sorted(answer.status_code for answer in at_once(taps)) == [303, 409, 409, 409]


@pytest.mark.both_databases
def test_the_teacher_undoes_a_wrong_tap_and_the_pupil_goes_on_elsewhere(class_):
    wrong, bara = class_.tablet("Adam"), class_.tablet("Bára")
    class_.do("deal:2")
    socket = class_.follow(wrong, bara).connect()
    class_.do(f"undo:{class_.ids['Adam']}")
    with pytest.raises(ConnectionClosed):
        socket.until(lambda _screen: False)
    assert is_sent_back(wrong, class_)
    assert wrong.post("act", action="roll", version=1).status_code == 410
    assert seated(bara) == ["Bip", "Bára"]
    assert class_.tablet("Adam").link == bara.link


def test_a_pupil_takes_back_their_own_tap_and_nobody_elses(class_, device):
    tablet, adam = class_.tablet("Adam", "Bára"), class_.ids["Adam"]
    assert device().http.post(f"{class_.entrance}/leave", data={"pupil": adam}).status_code == 403
    assert tablet.post("leave", pupil=adam).status_code == 303
    assert class_.marked("come") == ["Bára"]


def test_nobody_gets_into_a_table_that_is_not_theirs(class_, pairs, device):
    own, other = pairs
    for stranger in (other, device(), class_.teacher):
        stranger.link = own.link
        for page in ("", "/tv", "/menu", "/stage", "/sums", "/sums.csv", "/export"):
            assert stranger.http.get(own.link + page).status_code == 403
        for form in ("join", "poll", "act", "name"):
            assert stranger.post(form, name="Adam", action="claim:1").status_code == 403
        with pytest.raises(ConnectionClosed):
            stranger.connect()


def test_pupils_can_only_play(pairs):
    tablet, before = pairs[0], pairs[0].look().position
    for action in ("abandon", "remove:red", "age:red:2", "option:counting:auto:red", "react:clap"):
        assert tablet.act(action).status_code in (403, 422)
    for form in ("join", "name", "keep", "relink"):
        assert tablet.post(form, name="Pirát", colour="red").status_code == 403
    assert (tablet.look().position, seated(tablet)) == (before, ["Adam", "Bára"])


def test_nothing_that_a_pupil_can_open_holds_the_key(class_, pairs):
    key, tablet = class_.teacher.link.rpartition("/")[2], pairs[0]
    for page in ("/", tablet.link, f"{class_.entrance}?more", f"{class_.entrance}/tv"):
        answer = tablet.http.get(page)
        assert answer.status_code == 200
        assert key not in answer.text
        assert pairs[1].link not in answer.text
    entrance, table = (link.rpartition("/")[2] for link in (class_.entrance, tablet.link))
    for page in (f"/c/{entrance}", f"/c/{table}", f"/r/{key}", f"/k/{key}", "/c/%00"):
        assert tablet.http.get(page).status_code == 404


@pytest.mark.both_databases
def test_a_pause_holds_every_table_and_a_latecomers_too(class_, pairs):
    socket = pairs[0].connect()
    class_.do("pause")
    socket.until(lambda screen: not screen.actions)
    for tablet in (*pairs, class_.tablet("Dominik")):
        assert tablet.act("roll").status_code == 422
    class_.do("resume")
    socket.until(lambda screen: screen.actions)
    pairs[1].do("roll")


def test_a_new_level_holds_at_once(class_, pairs):
    until_asked(pairs[0])
    class_.do("level:dots")
    assert [len(until_asked(tablet).actions) for tablet in pairs] == [3, 3]
    assert class_.teacher.post("act", action="level:calculus").status_code == 422


def test_only_the_teacher_sees_who_is_stuck(class_, pairs):
    miss(pairs[0])
    assert class_.marked("stuck") == []
    projected = pairs[1].http.get(f"{class_.entrance}/tv/live").text
    miss(pairs[0])
    assert class_.marked("stuck") == [pairs[0].look().text(".seat[aria-current] b")]
    assert pairs[1].http.get(f"{class_.entrance}/tv/live").text == projected


def test_watching_makes_nobody_present_and_wakes_no_bot(class_, server):
    tablet = class_.tablet("Adam")
    class_.do("deal:2")
    version = class_.follow(tablet).do("roll").look().version
    for _look in range(5):
        assert class_.teacher.get("live").status_code == 200
        assert class_.teacher.http.get(f"{class_.entrance}/tv").status_code == 200
    assert (tablet.look().turn, tablet.look().version) == ("blue", version)
    with opened(server.database_url) as store:
        assert len(store.visitors(tablet.link)) == 1
    tablet.connect().at(version + 1)


@pytest.mark.thorough
def test_a_table_plays_again_by_itself(pairs):
    tablet = pairs[0]
    arrange(tablet, race.race(red=38).roll(1, "+", 1).state)
    socket = tablet.connect()
    socket.send("answer:2")
    socket.until(lambda screen: screen.status == "finished")
    assert socket.until(lambda screen: screen.status == "playing").pieces["red"] == "0"


@pytest.mark.thorough
def test_a_bot_plays_for_a_pupil_who_is_away_until_they_are_back(class_):
    adam, bara = class_.tablet("Adam"), class_.tablet("Bára")
    class_.do("deal:2")
    class_.follow(adam, bara)
    away, there = (adam, bara) if adam.look().actions else (bara, adam)
    socket = there.connect()
    assert socket.until(lambda screen: screen.actions).has(".seat[data-covered]")
    away.connect()
    socket.until(lambda screen: not screen.has(".seat[data-covered]"))


@pytest.mark.both_databases
def test_stopping_sends_the_tablets_back_and_they_can_be_dealt_again(class_, pairs, server):
    miss(pairs[0])
    class_.do("stop")
    assert all(is_sent_back(tablet, class_) for tablet in pairs)
    with opened(server.database_url) as store:
        assert "Adam" not in repr(store.find(pairs[0].link).room)
        known = [pupil.knows for pupil in store.roster(class_.teacher.link).class_.pupils]
    assert [knows.answers for knows in known if knows] == [1]
    class_.tablet("Adam", "Bára", device=pairs[0])
    class_.tablet("Cyril", "Eliška", device=pairs[1])
    class_.do("deal:4")
    assert seated(class_.follow(*pairs)) == ["Adam", "Bára", "Cyril", "Eliška"]


@pytest.mark.both_databases
def test_a_tablet_that_wakes_the_next_day_is_nobodys(device, start_server):
    server = start_server()
    class_ = Classroom(partial(device, server))
    tablet = class_.tablet("Adam", "Bára")
    class_.do("deal:2")
    class_.follow(tablet)
    server.kill()
    with opened(server.database_url) as store:
        store.deal_earlier(tablet.link, days=1)
        store.age(days=1)
    server.start()
    assert is_sent_back(tablet, class_)
    assert class_.marked("come") == []
    assert not class_.teacher.look().has("[data-running]")


@pytest.mark.both_databases
def test_a_replaced_key_opens_nothing_and_the_lesson_goes_on(class_, pairs, device):
    old = class_.teacher.link
    new = class_.teacher.post("relink").headers["location"]
    assert class_.teacher.post("relink").headers["location"] == new, "a double tap"
    for page in ("", "/live"):
        assert class_.teacher.http.get(old + page).status_code == 404
    assert device().http.post(f"{old}/relink").status_code == 404
    class_.teacher.link = new
    pairs[0].do("roll")
    assert class_.tablet("Dominik").look().status == "playing"


def test_she_corrects_the_list_also_during_a_lesson(class_, pairs):
    teacher, ids = class_.teacher, class_.ids
    assert teacher.post("name", pupil=ids["Adam"], name="<b>Áďa</b>").status_code == 303
    assert teacher.post("name", pupil=ids["Bára"], name="cyril").status_code == 409
    assert teacher.post("pupils", pupils="Zuzka").status_code == 303
    assert list(class_.ids) == ["<b>Áďa</b>", *NAMES[1:6], "Zuzka"]
    assert seated(pairs[0]) == ["<b>Áďa</b>", "Bára"]


@pytest.mark.both_databases
def test_erasing_leaves_nothing_of_a_pupil_and_then_of_the_class(device, start_server):
    server = start_server()
    class_ = Classroom(partial(device, server))
    tablet = class_.tablet("Adam", "Bára")
    class_.do("deal:2", "deal:2")
    miss(class_.follow(tablet))
    name = tablet.look().text(".seat[aria-current] b")
    with opened(server.database_url) as store:
        assert store.count(schema.sums) == 1
        class_.do(f"erase:{class_.ids[name]}")
        assert name not in store.everything()
        assert store.count(schema.sums) == store.count(schema.weeks) == 0
        class_.do("delete")
        left = [table.name for table in schema.metadata.tables.values() if store.count(table)]
    assert left == ["server"]
    assert tablet.http.get(tablet.link).status_code == 404


@pytest.mark.parametrize("database", ["postgresql"])
def test_a_class_works_across_two_workers(device, start_server):
    one, other = start_server(), start_server()
    class_ = Classroom(partial(device, one))
    adam, bara = class_.tablet("Adam"), class_.tablet("Bára", device=device(other))
    (seen,) = bara.look().values("#door", "data-seen")
    woken, _dealt = at_once([partial(bara.post, "poll", seen=seen), partial(class_.do, "deal:2")])
    class_.follow(adam, bara)
    assert Screen(woken.text).values("#door", "data-onward") == [adam.link]
    sockets = [adam.connect(), bara.connect()]
    while not (screen := sockets[1].screen).actions or not screen.question:
        mover = next(socket for socket in sockets if socket.screen.actions)
        mover.send(mover.screen.right_action)
        for socket in sockets:
            socket.at(screen.version + 1)
    miss(bara)
    miss(bara)
    assert class_.marked("stuck") == ["Bára"]
    class_.do("pause")
    sockets[1].until(lambda screen: not screen.actions)
    assert bara.act(screen.right_action).status_code == 422
    class_.do("stop")
    with pytest.raises(ConnectionClosed):
        sockets[1].until(lambda _screen: False)
    assert is_sent_back(bara, class_)


@pytest.mark.both_databases
def test_a_class_lasts_over_the_holidays_and_goes_after_thirteen_months(device, start_server):
    server = start_server()
    class_ = Classroom(partial(device, server))
    class_.tablet("Adam")
    class_.do("deal:2", "deal:2")
    server.kill()
    with opened(server.database_url) as store:
        store.age(days=390)
        store.sweep()
        assert store.count(schema.rooms) == 2, "the class and its open table"
        store.age(days=400)
        store.sweep()
        assert store.count(schema.rooms) == 0
