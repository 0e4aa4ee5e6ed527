"""What a teacher reads and prints: it agrees with the tables, and is hers alone."""

import csv
import random
from collections import Counter
from io import StringIO

import pytest
import segno
from msgspec.structs import replace

from app.learning import questions
from app.learning.record import Record, Tally
from app.rooms import seating
from app.rooms.people import Cover
from app.store import schema
from app.store.housekeeping import CLASS_IDLE_MONTHS
from harness.device import Device
from harness.screen import Screen
from harness.store import opened
from harness.waiting import until
from tests.support.classroom import Classroom

PAGES = ("sums", "sums/1", "sums/sheets", "sums/sheets?person=1", "sums.csv", "cards")
MISSED, KNOWN = Tally(1, 0, 0), Tally(1, 1, 1)


@pytest.fixture
def class_(device):
    return Classroom(lambda: device(language="en"))


def page(class_, path: str) -> Screen:
    response = class_.teacher.get(path)
    assert response.status_code == 200
    return Screen(response.text)


def rows(class_) -> dict[tuple[str, str], tuple[int, int]]:
    read = csv.DictReader(StringIO(class_.teacher.get("sums.csv?lang=en").text))
    return {(r["name"], r["question"]): (int(r["asked"]), int(r["right"])) for r in read}


def totals(screen: Screen) -> dict[str, tuple[int, int]]:
    hooks = (screen.values("[data-report]", f"data-{h}") for h in ("report", "asked", "right"))
    return {pupil: (int(asked), int(right)) for pupil, asked, right in zip(*hooks, strict=True)}


def have_answered(class_, sums: dict[str, dict[str, Tally]]) -> None:
    ids = class_.ids
    with opened(class_.teacher.server.database_url) as store:
        records = {int(ids[name]): Record(own) for name, own in sums.items()}
        store.give_records(class_.teacher.link, records)


def play(tablets: dict[str, Device], count: int) -> tuple[Counter, Counter]:
    """Answers so many sums by the screens. Gives its own count: asked, and right first time."""
    asked, right, luck = Counter(), Counter(), random.Random(0)

    def enough() -> bool:
        for name, tablet in tablets.items():
            screen = tablet.look()
            if screen.actions and screen.question:
                good, missed = screen.right_action, not asked or luck.random() < 0.5
                asked[name, screen.question] += 1
                right[name, screen.question] += not missed
                tablet.do(*[next(a for a in screen.actions if a != good)] * missed, good)
            elif screen.actions and screen.turn:
                tablet.do(screen.right_action)
        return asked.total() >= count

    until(enough, f"{count} sums are answered")
    return asked, right


@pytest.mark.both_databases
def test_the_reports_agree_with_the_answers_given_at_a_table(class_):
    tablets = {name: class_.tablet(name) for name in ("Adam", "Bára")}
    class_.do("level:ten", "deal:2")
    class_.follow(*tablets.values())
    asked, right = play(tablets, 5)

    assert rows(class_) == {key: (times, right[key]) for key, times in asked.items()}
    expected = {
        number: tuple(sum(n for key, n in c.items() if key[0] == name) for c in (asked, right))
        for name, number in class_.ids.items()
    }
    assert totals(page(class_, "sums")) == expected
    for number, own in expected.items():
        assert totals(page(class_, f"sums/{number}")) == {number: own}


@pytest.mark.parametrize("other", ["a bot", "a covered seat"])
def test_what_a_bot_answers_is_nobodys(class_, server, other):
    adam = class_.tablet("Adam")
    if other == "a covered seat":
        class_.tablet("Bára")
    class_.do("level:ten", "deal:2")
    class_.follow(adam)
    with opened(server.database_url) as store:
        before = store.count(schema.sums)
        if other == "a covered seat":
            stored = store.find(adam.link)
            away = replace(seating.named(stored.room, "Bára"), played_by=Cover())
            store.write(stored, stored.room.with_player(away))
        adam.connect()
        asked, right = play({"Adam": adam}, 3)
        assert store.count(schema.sums) - before == len(asked)
    assert rows(class_) == {key: (times, right[key]) for key, times in asked.items()}


def test_the_hard_sums_come_first_with_who_is_shaky_on_them(class_):
    have_answered(
        class_,
        {
            "Adam": {"3+2=?": MISSED, "15-8=?": MISSED, "7=?": MISSED},
            "Bára": {"3+2=?": KNOWN, "15-8=?": MISSED},
            "Cyril": {"3+2=?": KNOWN, "15-8=?": Tally(3, 2, 2)},
            "Eliška": {"3+2=?": KNOWN, "4+4=?": KNOWN},
        },
    )
    sums = page(class_, "sums?lang=en")
    assert sums.values("li", "data-hard") == ["15-8=?", "7=?", "3+2=?"]
    assert sums.text("[data-hard='15-8=?']").endswith("Shaky: 2 of 3 Adam , Bára")
    assert sums.text("[data-hard='7=?'] .shaky") == "Dots: 7"
    # One child of four does not colour the class's table, but does their own.
    assert sums.text("td.shaky") == "7 , shaky"
    assert page(class_, "sums/1").text("td.shaky") == "5 , shaky 7 , shaky"


def test_every_pupil_has_a_full_sheet_that_begins_with_their_own_misses(class_):
    have_answered(class_, {"Bára": {"15-8=?": MISSED}})
    sheets, ids = page(class_, "sums/sheets"), class_.ids
    assert sheets.values(":has(> ol > li:nth-child(20))", "data-sheet") == list(ids.values())
    one = page(class_, f"sums/sheets?person={ids['Bára']}")
    assert (one.text(".sheet h2"), one.text(".sheet li:first-child")) == ("Bára", "15 − 8 =")


def test_a_new_class_is_told_that_there_is_nothing_yet(class_):
    assert rows(class_) == {}
    sums = page(class_, "sums")
    assert "Nobody has done a sum here yet." in sums.text()
    assert not sums.has("table, [data-hard], a[download]")
    class_.do(*(f"erase:{number}" for number in class_.ids.values()))
    assert "nobody on the class's list" in page(class_, "cards").text()


def test_a_card_has_the_code_and_leads_to_its_own_pupil(start_server, device):
    server = start_server(USTOLU_PUBLIC_URL="http://skola.test")
    class_ = Classroom(lambda: device(server))
    cards = page(class_, "cards")
    for name, number in class_.ids.items():
        card = f"[data-card='{number}']"
        assert cards.text(card) == f"{name} 1. A skola.test {class_.code}"
        link = f"http://skola.test{class_.entrance}?pupil={number}"
        drawn = segno.make(link, error="l", micro=False, mask=2).svg_inline(border=3)
        assert cards.values(f"{card} .qrline", "d") == Screen(drawn).values(".qrline", "d") != []


def test_no_link_that_a_pupil_knows_leads_to_a_report(class_, device):
    tablet = class_.tablet("Adam", "Bára")
    class_.do("deal:2")
    table, old_key = class_.follow(tablet).link, class_.teacher.link
    class_.teacher.link = class_.teacher.post("relink").headers["location"]
    assert [class_.teacher.get(path).status_code for path in PAGES] == [200] * len(PAGES)
    known = [link.rpartition("/")[2] for link in (class_.entrance, table, old_key)] + [class_.code]
    links = [f"/{kind}/{token}/{path}" for kind in "ckr" for token in known for path in PAGES]
    for visitor in (tablet, device()):
        assert {visitor.http.get(link).status_code for link in links} <= {403, 404}


def test_an_erased_pupil_is_gone_from_every_report(class_):
    have_answered(class_, {"Adam": {"15-8=?": MISSED}, "Bára": {"3+2=?": MISSED}})
    assert all("Adam" in class_.teacher.get(path).text for path in PAGES)
    class_.do("erase:1")
    answers = [class_.teacher.get(path) for path in PAGES]
    assert [answer.status_code for answer in answers] == [200, 404, 200, 404, 200, 200]
    assert not any("Adam" in answer.text or "15-8" in answer.text for answer in answers)
    assert rows(class_) == {("Bára", "3+2=?"): (1, 0)}


@pytest.mark.parametrize("name", ["=1+1", "@Ema", 'Ema "E"', "a;=1+1", "a,=1+1", "<i>Ema</i>"])
def test_a_name_stays_text(class_, name):
    have_answered(class_, {"Adam": {"10-2=?": MISSED}})
    assert class_.teacher.post("name", pupil=1, name=name).status_code == 303
    for path in ("sums", "sums/1", "sums/sheets", "cards"):
        assert name in page(class_, path).text("bdi")
    cell = f"'{name}" if name[0] in "=@" else name
    for language, own, other, rest in (
        ("en", ",", ";", ["10-2=?", "1", "0", "0", "10 − 2 = ?"]),
        ("cs", ";", ",", ["10 − 2 = ?", "1", "0", "0"]),
    ):
        line = class_.teacher.get(f"sums.csv?lang={language}").text.splitlines()[1]
        assert next(csv.reader([line], delimiter=own)) == [cell, *rest]
        assert len(next(csv.reader([line], delimiter=other))) == 1


def test_no_question_looks_like_a_formula_a_date_or_a_number():
    """Excel would make 10 February of a bare `10-2`."""
    for question in questions.of_kinds(questions.KINDS):
        assert question.text[0] in "?0123456789"
        assert "?" in question.text


def test_the_privacy_page_says_when_a_class_goes(device):
    assert (
        f"for {CLASS_IDLE_MONTHS} months"
        in Screen(device().http.get("/privacy?lang=en").text).text()
    )
