"""Families, pupils and teachers who go by their screens, and try again whatever goes wrong."""

import asyncio
import contextlib
import json
import random
from urllib.parse import urlsplit

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from harness.device import Device
from harness.screen import OwnSum, Screen
from tests.support.books import RITES, OwnAnswer
from tests.support.classroom import Classroom
from tests.support.process_faults import ProcessFaults

TAP_AGAIN_AFTER = 0.6
LEVELS = ("box", "dots", "ten", "gaps", "twenty", "hundred", "times", "growing")


class Person:
    def __init__(self, faults: ProcessFaults, device: Device, name: str) -> None:
        self.faults, self.device, self.link = faults, device, device.link
        self.luck = random.Random(f"{faults.seed} {name}")

    @property
    def token(self) -> str:
        return self.link.rpartition("/")[2]

    async def ask(self, path: str, **form: object) -> httpx.Response:
        """Until the server answers. A form that got no answer may have counted."""
        while True:
            with contextlib.suppress(httpx.TransportError):
                method, request = "POST" if form else "GET", self.device.http.request
                response = await asyncio.to_thread(request, method, path, data=form or None)
                if response.status_code != 503:
                    assert response.status_code < 500, response.text
                    return response
            await self.catch_breath()

    async def catch_breath(self) -> None:
        await asyncio.sleep(self.luck.uniform(0.1, 0.5))


class Player(Person):
    pupil: int | None = None
    catches_as: int | None = None
    """The id of one who answers meanwhile. The others' records can be checked answer by answer."""

    def __init__(
        self, faults: ProcessFaults, device: Device, name: str, *, hosts: bool = False
    ) -> None:
        super().__init__(faults, device, name)
        self._hosts = hosts
        self._wants_a_rematch = False
        self._presents_opened = 0

    async def play(self) -> None:
        while self.token not in self.faults.over:
            await self.sit()

    async def sit(self) -> None:
        """For as long as one socket lasts."""
        address = f"{self.faults.server.url.replace('http', 'ws', 1)}{self.link}/ws"
        cookie = {"Cookie": f"ustolu={self.device.http.cookies['ustolu']}"}
        with contextlib.suppress(OSError, WebSocketException):
            async with connect(address, additional_headers=cookie, proxy=None) as socket:
                self.faults.sockets.append(socket)
                try:
                    return await self._watch(socket)
                finally:
                    self.faults.sockets.remove(socket)
        return await self.catch_breath()

    async def _watch(self, socket: ClientConnection) -> None:
        screen, faults = None, self.faults
        while self.token not in faults.over:
            quiet = True
            with contextlib.suppress(TimeoutError):
                message = await asyncio.wait_for(socket.recv(), TAP_AGAIN_AFTER + faults.pace)
                screen, quiet = Screen(message), False
                faults.note(self.token, screen)
                if screen.notice:
                    continue
                if screen.has("#present"):
                    await self._open_a_present()
                if self.catches_as and screen.own_sum:
                    await self._answer_meanwhile(screen.own_sum)
            if screen and (action := self._choose(screen, quiet=quiet)):
                await asyncio.sleep(self.luck.uniform(0, faults.pace))
                faults.taps.sent.setdefault((self.token, screen.version, action), self.pupil)
                for _ in range(self.luck.choice([1, 1, 1, 2])):
                    await socket.send(json.dumps({"action": action, "version": screen.version}))

    def _choose(self, screen: Screen, *, quiet: bool) -> str | None:
        offered = screen.actions
        if screen.status == "finished":
            if rites := [action for action in offered if action.partition(":")[0] in RITES]:
                return rites[screen.version % len(rites)]
            return self._after_the_game() if self._hosts and quiet else None
        self._wants_a_rematch = False
        if screen.status == "lobby":
            return "start" if self._hosts else None
        if any(a.startswith("answer:") for a in offered) and self.luck.random() < 0.75:
            return screen.right_action
        return "search" if "search" in offered else self.luck.choice(offered or [None])

    def _after_the_game(self) -> str | None:
        # A rematch that has been asked for may yet happen, so it is seen through.
        if self.faults.calm and not self._wants_a_rematch:
            self.faults.over.add(self.token)
            return None
        self._wants_a_rematch = True
        return "rematch"

    async def _answer_meanwhile(self, asked: OwnSum) -> None:
        right, taps = bool(asked.number % 4), self.faults.taps.meanwhile
        own = OwnAnswer(self.token, self.catches_as, asked.number, asked.question, right)
        if own in taps:
            return
        taps[own], action = 0, asked.right if right else asked.wrong
        twice = [
            self.ask(f"{self.link}/act", action=action) for _ in range(self.luck.randint(1, 2))
        ]
        answers = await asyncio.gather(*twice)
        taps[own] = sum(answer.status_code == 303 for answer in answers)

    async def _open_a_present(self) -> None:
        wardrobe = await self.ask(f"{self.link}/wardrobe?part&choice={self._presents_opened}")
        if offer := Screen(wardrobe.text).values("[data-step=offer] button[name=action]", "value"):
            for action in self.luck.sample(offer, 2):
                answer = await self.ask(f"{self.link}/act", action=action)
                assert answer.status_code in (303, 409), answer.text
                if answer.status_code == 303:
                    self.faults.taps.keepsakes[self.token].append(action)
            self._presents_opened += 1


class Grandma(Person):
    """Becomes a host by the parents' key and gives it up, over and over."""

    def __init__(self, faults: ProcessFaults, device: Device, name: str, host: Device) -> None:
        super().__init__(faults, device.visit(host.link), name)
        (key,) = Screen(host.get("key").text).values("[data-key]", "href")
        self._key = urlsplit(key).path

    async def use_the_key(self) -> None:
        while True:
            assert (await self.ask(f"{self.link}/key")).status_code == 403, "a host has come back"
            assert (await self.ask(self._key)).headers["location"] == self.link
            page = Screen((await self.ask(f"{self.link}/key")).text)
            _mother, own = map(int, page.values("li", "data-host"))
            self.faults.taps.parents_keys[self.token].append(own)
            await asyncio.sleep(self.luck.uniform(1, 3))
            if self.faults.calm:
                return
            # If a try that got no answer has counted, she is no host any more.
            left = await self.ask(f"{self.link}/key", action=f"unhost:{own}")
            assert left.status_code in (303, 403), left.text


class Teacher(Person):
    def __init__(self, faults: ProcessFaults, classroom: Classroom, name: str) -> None:
        super().__init__(faults, classroom.teacher, name)
        self.entrance, self.pupils = classroom.entrance, list(map(int, classroom.ids.values()))
        self.has_dealt = self.has_gone_home = False
        self.level = ""

    async def teach(self) -> None:
        while not self.has_gone_home:
            # The end of a lesson frees every tablet.
            await self._wait_for(self.pupils[0])
            await self._do(f"deal:{self.luck.choice([2, 3, 4])}", running=True)
            self.has_dealt = True
            await self._look_on()
            self.level = self.luck.choice(LEVELS)
            await self._do(f"level:{self.level}", running=True)
            await self._look_on()
            await self._do("pause", running=True, paused=True)
            await self._send_out_and_back(self.luck.choice(self.pupils))
            await self._replace_the_key()
            await self._do("resume", running=True)
            await self._look_on()
            self.has_dealt = False
            await self._do("stop", running=False)
            self.has_gone_home = self.faults.calm

    async def _send_out_and_back(self, pupil: int) -> None:
        """Within the pause, as the log would not tell a bot's answer from the pupil's."""
        await self._do(f"free:{pupil}", running=True, paused=True)
        await self._wait_for(pupil)

    async def _replace_the_key(self) -> None:
        old = self.link
        self.link = (await self.ask(f"{old}/relink", nonce="")).headers["location"]
        assert (await self.ask(f"{old}/live")).status_code == 404, "the old key still works"
        self.faults.taps.teachers_keys[self.entrance.rpartition("/")[2]].append(self.token)

    async def _wait_for(self, pupil: int) -> None:
        while not Screen((await self.ask(self.link)).text).has(
            f'[data-pupil="{pupil}"][data-come]:not([data-away])'
        ):
            await self.catch_breath()

    async def _look_on(self) -> None:
        for _ in range(self.luck.randint(10, 30)):
            await asyncio.sleep(self.faults.pace)

    async def _do(self, action: str, *, running: bool, paused: bool = False) -> None:
        answer = await self.ask(f"{self.link}/act", action=action)
        assert answer.status_code == 303, Screen(answer.text).notice
        page = Screen((await self.ask(f"{self.link}/live")).text)
        assert (page.has("[data-running]"), page.has("#lesson[data-paused]")) == (running, paused)
        self.faults.lessons[action.partition(":")[0]] += 1


class Pupil(Player):
    def __init__(self, teacher: Teacher, tablet: Device, pupil: int) -> None:
        super().__init__(teacher.faults, tablet, f"{teacher.luck.random()}")
        self._teacher, self.pupil = teacher, pupil
        self.catches_as = pupil if pupil % 2 else None

    async def play(self) -> None:
        teacher = self._teacher
        while not teacher.has_gone_home:
            door = await self.ask(teacher.entrance)
            if door.status_code == 303:
                self.link = door.headers["location"]
                await self.sit()
            elif self._is_time_to_come() and not Screen(door.text).has("[data-mine]"):
                joined = await self.ask(f"{teacher.entrance}/join", pupil=self.pupil)
                assert joined.status_code == 303, Screen(joined.text).notice
                self.faults.lessons["latecomer"] += teacher.has_dealt
            else:
                await self.catch_breath()

    def _is_time_to_come(self) -> bool:
        """The last on the list comes late to every lesson."""
        return self._teacher.has_dealt or self.pupil != self._teacher.pupils[-1]
