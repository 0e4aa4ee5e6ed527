"""A school behind one address, with the limits on. A device that is refused raises.

SCHOOL_CLASSES makes a larger one: see docs/performance.md.
"""

import asyncio
import os

import pytest

from harness.screen import Screen
from tests.support.classroom import NAMES
from tests.support.crowd import Tablet, crowd, together

CLASSES = int(os.environ.get("SCHOOL_CLASSES", "4"))
PUPILS, TABLES = 34, 9
MOVES = 2


class Lesson:
    def __init__(self, devices: list[Tablet], *, polls: bool) -> None:
        self.teacher, self.projector, *self.tablets = devices
        self.polls = polls

    async def prepare(self) -> None:
        form = {"class": "1. A", "pupils": "\n".join(NAMES[:PUPILS])}
        await self.teacher.open(await self.teacher.send("/classes", **form))
        (entrance,) = self.teacher.screen.values("a[data-entrance]", "href")
        await self.projector.open(f"{entrance}/tv")

    async def come_in(self) -> None:
        (code,) = self.teacher.screen.values("#lesson", "data-code")
        pupils = self.teacher.screen.values("[data-pupil]", "data-pupil")

        async def tap_own_name(tablet: Tablet, pupil: str) -> None:
            await tablet.open(await tablet.send("/code", code=code))
            assert pupil in tablet.screen.values("button[name=pupil]", "value")
            await tablet.send(f"{tablet.link}/join", pupil=pupil)

        await together(map(tap_own_name, self.tablets, pupils))

    async def deal(self) -> None:
        async def go_to_the_table(tablet: Tablet) -> None:
            door = await tablet.until(lambda screen: screen.has("[data-onward]"))
            (tablet.link,) = door.values("#door", "data-onward")
            await (tablet.poll() if self.polls else tablet.connect())

        async def tap() -> None:
            await self.teacher.send(f"{self.teacher.link}/act", action="deal:4")

        await together([*map(go_to_the_table, self.tablets), tap()])

    async def play(self) -> None:
        await together(t.play_until(t.screen.version + MOVES) for t in self.tablets)
        assert len(set(self.positions())) == len({t.link for t in self.tablets}) == TABLES

    async def reconnect(self) -> None:
        """Until its socket answers, a page polls as well."""
        before = self.positions()
        await together(
            deed()
            for tablet in self.tablets
            for deed in ([tablet.poll] if self.polls else [tablet.poll, tablet.connect])
        )
        assert self.positions() == before

    async def watch(self) -> None:
        """Her page and the projector's each take a look."""
        pages = self.teacher, self.projector
        hers, shown = await together(page.ask(f"{page.link}/live") for page in pages)
        assert (hers.status, shown.status) == (200, 200)
        assert len(Screen(hers.text).values("[data-come]", "data-pupil")) == PUPILS

    def positions(self) -> list[tuple[str, str]]:
        return [(tablet.link, repr(tablet.screen.position)) for tablet in self.tablets]


@pytest.mark.thorough
def test_a_school_comes_in_plays_and_comes_back_after_a_restart(start_server):
    # No bot gets to move for a pupil who is slow to arrive.
    server = start_server(USTOLU_RATE_LIMITS="true", USTOLU_BOT_DELAY="60")

    async def morning() -> None:
        each = PUPILS + 2
        async with crowd(server, CLASSES * each) as devices:
            school = [
                Lesson(devices[n * each : (n + 1) * each], polls=n % 3 == 0) for n in range(CLASSES)
            ]

            async def all_classes(*steps) -> None:
                for step in steps:
                    await together(map(step, school))

            await all_classes(Lesson.prepare, Lesson.come_in, Lesson.watch)
            await all_classes(Lesson.deal, Lesson.play, Lesson.watch)
            server.kill()
            for device in devices:
                device.hang_up()
            server.start()
            await all_classes(Lesson.reconnect, Lesson.play)

    asyncio.run(morning())
    assert "ERROR" not in server.log
