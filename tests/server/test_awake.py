"""The computer stays awake for a table.

No real desktop is asked. wakepy is real, and `Desktop` stands in for the session bus: it answers
Inhibit with a cookie and takes the cookie back, as wakepy's source expects of GNOME.
"""

import asyncio
import sys
import threading
import time
from functools import partial

import pytest
import wakepy

from app.live.presence import Presence
from app.live.rooms import LiveRooms
from app.rooms import arrivals
from app.rooms.people import ONLOOKER
from app.server import awake
from harness.waiting import PATIENCE

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the session bus."),
    pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning"),
]


class Desktop:
    def __init__(self) -> None:
        self.calls = []
        self.answers = threading.Event()
        self.answers.set()
        self.gone = False

    def process(self, call):
        self.calls.append(call.method.name)
        assert self.answers.wait(PATIENCE)
        if self.gone:
            raise ConnectionResetError
        return (7,) if call.method.name == "Inhibit" else None


class Family:
    """Plays or not, and counts how often the server has looked."""

    plays, looks = False, 0

    def __call__(self) -> bool:
        self.looks += 1
        return self.plays

    async def looked_at(self) -> None:
        enough = self.looks + 3
        await soon(lambda: self.looks >= enough)


async def soon(condition) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.001)


@pytest.fixture(autouse=True)
def no_session_bus(monkeypatch):
    monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    monkeypatch.setattr(awake, "LOOK_EVERY", 0.001)


@pytest.fixture
def desktop(monkeypatch) -> Desktop:
    desktop = Desktop()
    bus = type("Bus", (wakepy.DBusAdapter,), {"process": staticmethod(desktop.process)})
    gnome = partial(wakepy.keep.running, dbus_adapter=bus, methods=["org.gnome.SessionManager"])
    monkeypatch.setattr(wakepy.keep, "running", gnome)
    return desktop


def evening(story) -> None:
    """Ends as a server does, and waits until wakepy has let go."""

    async def run():
        family = Family()
        keeping = asyncio.create_task(awake.StayAwake(family).keep())
        await story(family)
        assert not keeping.done()

    before = set(threading.enumerate())
    asyncio.run(run())
    for thread in set(threading.enumerate()) - before:
        thread.join(PATIENCE)


def test_it_is_awake_through_a_game_and_a_break_and_may_then_sleep(desktop, monkeypatch):
    async def story(family):
        await family.looked_at()
        assert desktop.calls == []
        family.plays = True
        await soon(lambda: desktop.calls)
        family.plays = False
        await family.looked_at()
        assert desktop.calls == ["Inhibit"]
        with monkeypatch.context() as later:
            later.setattr(awake, "LINGERS", 0)
            await soon(lambda: desktop.calls == ["Inhibit", "Uninhibit"])
        family.plays = True
        await soon(lambda: len(desktop.calls) == 3)

    evening(story)
    assert desktop.calls == ["Inhibit", "Uninhibit"] * 2, "a server that stops lets go"


def test_a_desktop_that_hangs_or_goes_holds_no_game_up(desktop):
    async def story(family):
        desktop.answers.clear()
        family.plays = True
        await soon(lambda: desktop.calls)
        await family.looked_at()
        desktop.answers.set()
        await soon(wakepy.modecount)
        desktop.gone = True

    evening(story)
    assert desktop.calls == ["Inhibit", "Uninhibit"]


def test_a_server_with_no_desktop_goes_on_in_silence(recwarn, caplog):
    async def story(family):
        before = wakepy.modecount()
        family.plays = True
        await soon(lambda: wakepy.modecount() > before)
        assert not wakepy.global_modes()[-1].active

    evening(story)
    assert (recwarn.list, caplog.records) == ([], [])


def test_a_phone_at_a_table_counts_and_a_screen_that_was_left_on_does_not(on_database):
    async def work(database):
        rooms = LiveRooms(database, 0)
        token = await rooms.open(arrivals.open_room("raz-dva", "phone", "Pepa"))
        live = await rooms.find(token, fresh=False)
        live.presence = Presence()
        live.note_seen([(ONLOOKER, time.time())])
        assert not rooms.anybody_plays()
        live.note_seen([("phone", time.time())])
        assert rooms.anybody_plays()

    on_database(work)
