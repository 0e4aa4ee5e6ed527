"""A school's thousand devices share one address and its limits, and so may a guesser."""

import asyncio
import resource
import socket
import sys
from collections import Counter
from contextlib import ExitStack, suppress

import psutil
import pytest

from app.rooms import codes
from app.rooms.refusals import Reason, RefusalError
from app.server import open_files
from app.web.guards import concurrency, limits
from app.web.guards.visitors import Visitor
from harness.ports import LOOPBACK
from tests.support import altered
from tests.support.crowd import crowd, together

SCHOOL = 1000


def visitor(number: int, address: str = "198.51.100.7") -> Visitor:
    return Visitor(f"device {number}", True, "cs", "", address, tv=False, seed=b"")


def mistyped(code: str) -> str:
    return codes.LETTERS[codes.LETTERS.index(code[0]) - 1] + code[1:]


@pytest.fixture
def guarded(start_server):
    return start_server(USTOLU_RATE_LIMITS="true")


@pytest.fixture
def code(device, guarded) -> str:
    return device(guarded).open_room().look().values("*", "data-code")[0]


def statuses(server, *waves: list[str]) -> list[Counter[int]]:
    """Each wave's codes are typed at once, on devices with new cookies."""

    async def enter(typed: list[str]) -> Counter[int]:
        async with crowd(server, len(typed)) as tablets:
            for number, tablet in enumerate(tablets):
                tablet.cookie = f"ustolu={number:043}"
            asked = (t.ask("/code", code=each) for t, each in zip(tablets, typed, strict=True))
            return Counter(answer.status for answer in await together(asked))

    return [asyncio.run(enter(wave)) for wave in waves]


@pytest.mark.thorough
def test_a_schools_typos_lock_nobody_out_and_all_come_in_at_once(guarded, code):
    typos = SCHOOL // 10 * [mistyped(code)]
    answers = statuses(guarded, 450 * [code[:5]], typos, typos, SCHOOL * [code])
    assert answers == [{404: 450}, {404: 100}, {404: 100}, {303: SCHOOL}]


@pytest.mark.thorough
def test_the_last_try_lets_a_wave_of_right_codes_in_but_only_one_wrong_one(guarded, code):
    wrong, tries = [mistyped(code)], limits.WRONG_CODES[1].amount
    waves = (tries - 1) * wrong, 20 * [code[:5]], 225 * [code], 50 * wrong, [code]
    answers = [{404: tries - 1}, {404: 20}, {303: 225}, {404: 1, 429: 49}, {429: 1}]
    assert statuses(guarded, *waves) == answers


def test_a_guesser_who_goes_on_all_day_gets_the_days_tries(monkeypatch):
    guard, reasons = limits.Limits(enabled=True), Counter()
    for minute in range(24 * 60):
        monkeypatch.setattr("time.time", lambda minute=minute: 2e9 + 60 * minute)
        for number in range(3):
            with pytest.raises(RefusalError) as refused, guard.guess(visitor(number)):
                raise RefusalError(Reason.NO_SUCH_CODE)
            reasons[refused.value.reason] += 1
    assert reasons[Reason.NO_SUCH_CODE] == 1500


def test_a_school_that_polls_for_a_move_each_second_fits_the_forms():
    guard, polls, taps = limits.Limits(enabled=True), 10, 5
    assert all(guard.allows_form(visitor(n)) for n in range(SCHOOL) for _ in range(polls + taps))


@pytest.mark.parametrize(("files", "places"), [(65536, 4 * SCHOOL), (4096, 2048)])
def test_an_address_has_sockets_for_a_school_and_leaves_the_rest(monkeypatch, files, places):
    monkeypatch.setattr(open_files, "allowed", lambda: files)
    guard, taken = limits.Limits(enabled=True), 0
    with ExitStack() as held:
        with suppress(RefusalError):
            while taken < files:
                held.enter_context(guard.socket(visitor(taken), f"room {taken // 4}"))
                taken += 1
        assert taken == places
        held.enter_context(guard.socket(visitor(-1, "203.0.113.1"), "a family's room"))


def test_another_address_goes_past_a_crowd(monkeypatch):
    monkeypatch.setattr(concurrency, "LONGEST_TURN", 3600)
    guard, begun = limits.Limits(enabled=True), []

    async def ask(who: Visitor, done: asyncio.Event) -> None:
        async with guard.turn(who):
            begun.append(who)
            await done.wait()

    async def rush(school: list[Visitor], family: Visitor) -> None:
        done = asyncio.Event()
        asking = [asyncio.create_task(ask(who, done)) for who in (*school, family)]
        await asyncio.sleep(0)
        done.set()
        await together(asking)

    school, family = [visitor(n) for n in range(SCHOOL)], visitor(-1, "203.0.113.1")
    asyncio.run(rush(school, family))
    assert begun == [*school[: concurrency.AT_ONCE], family, *school[concurrency.AT_ONCE :]]


def test_forms_that_never_finish_do_not_keep_their_address_out(guarded, device, stack):
    for _ in range(concurrency.AT_ONCE + 1):
        slow = stack.enter_context(socket.create_connection((LOOPBACK, guarded.port)))
        form = "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 11"
        slow.sendall(f"POST /code HTTP/1.1\r\nHost: x\r\n{form}\r\n\r\ncode=".encode())
    device(guarded).open_room().connect().ping()


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells another process's limits.")
def test_a_server_raises_its_limit_of_open_files(start_server):
    few = "from resource import *; setrlimit(RLIMIT_NOFILE, (256, getrlimit(RLIMIT_NOFILE)[1]))"
    server = start_server(command=altered.after(few))
    soft, hard = psutil.Process(server.process.pid).rlimit(resource.RLIMIT_NOFILE)
    assert soft == min(hard, open_files.PLENTY)
