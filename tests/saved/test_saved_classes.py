"""A class that was stored in the middle of a lesson opens whole, and has its next one."""

import csv
import json
from pathlib import Path

import pytest

from harness.ports import LOOPBACK
from harness.server import ustolu
from harness.store import opened
from tests.support.saved import put_in_place

SAVED = Path(__file__).parent / "1-classes"
NOTES = json.loads((SAVED / "notes.json").read_bytes())


@pytest.mark.parametrize(
    ("sample", "database"), [("database.sqlite", "sqlite"), ("backup.gz", "postgresql")]
)
def test_the_saved_class_has_all_that_it_had(sample, database_url, start_server, device, stack):
    put_in_place(SAVED / sample, database_url)
    server, store = start_server(), stack.enter_context(opened(database_url))
    teacher, tablet = device(server).visit(NOTES["link"]), device(server)
    assert teacher.look().values("[data-pupil]", "data-name") == list(NOTES["pupils"])
    rows = [line.split(",") for line in teacher.get("sums.csv?lang=en").text.splitlines()]
    assert [",".join(row[:4]) for row in rows] == NOTES["sums"].splitlines()
    assert {row[4] for row in rows[1:]} == {"0"}

    assert teacher.post("act", action="stop").status_code == 303
    rows = list(csv.DictReader(NOTES["sums"].splitlines()))
    for pupil in store.roster(teacher.link).class_.pupils:
        asked = sum(int(row["asked"]) for row in rows if row["name"] == pupil.name)
        assert (pupil.knows.answers if pupil.knows else 0) == asked

    for name, value in NOTES["cookies"].items():
        tablet.http.cookies.set(name, value, LOOPBACK)
    assert tablet.http.get(NOTES["table"]).headers["location"] == NOTES["entrance"]
    tablet.link = tablet.http.post("/code", data={"code": NOTES["code"]}).headers["location"]
    assert tablet.post("join", pupil=NOTES["pupils"]["Adam"]).status_code == 303
    assert teacher.post("act", action="deal:2").status_code == 303
    tablet.visit(tablet.http.get(tablet.link).headers["location"]).do("roll")


@pytest.mark.both_databases
def test_the_saved_lesson_is_paused_where_it_was_and_goes_on(database_url, start_server, device):
    restored = ustolu("restore", str(SAVED / "backup.gz"), USTOLU_DATABASE_URL=database_url)
    assert restored.returncode == 0, restored.stderr
    with opened(database_url) as store:
        # Tablets that have been away for half an hour are let go.
        store.age(days=0)
    server = start_server()
    teacher, tablet = device(server).visit(NOTES["link"]), device(server)
    assert teacher.look().has("#lesson[data-running][data-paused]")
    assert teacher.look().values("[data-race]", "data-race") == ["1", "2"]
    for name, value in NOTES["cookies"].items():
        tablet.http.cookies.set(name, value, LOOPBACK)
    assert tablet.http.get(NOTES["entrance"]).headers["location"] == NOTES["table"]
    screen = tablet.visit(NOTES["table"]).look()
    assert (screen.has("#pause [data-paused]"), screen.has(".seat .pupil-badge")) == (True, True)
    assert teacher.post("act", action="resume").status_code == 303
    assert not tablet.look().has("#pause [data-paused]")
    assert tablet.look().pieces == screen.pieces
