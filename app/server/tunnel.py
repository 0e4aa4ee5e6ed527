"""Keeps a tunnel up for as long as it is wanted, and says how it stands."""

import asyncio
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Literal, NamedTuple

from app.server import cloudflared, cloudflared_install

LOOK_EVERY = 0.5
FIRST_PAUSE, LONGEST_PAUSE = 1.0, 60.0
"""Seconds between runs. The pause doubles, until a run has stayed open for the longest pause."""
PATIENCE = 120.0
"""Seconds that a run may stay unconnected. A new run changes the link and loses faraway cookies."""


class State(NamedTuple):
    status: Literal["unavailable", "off", "missing", "starting", "open", "broken"]
    host: str = ""
    """While it is open, and while it is broken but may come back with the same address."""
    complaint: str = ""
    """Why it did not connect, in cloudflared's words."""

    @property
    def is_on(self) -> bool:
        return self.status in ("starting", "open", "broken")

    @property
    def origin(self) -> str:
        """The public address while the tunnel is open, and otherwise empty."""
        return f"https://{self.host}" if self.status == "open" else ""


class Tunnel:
    """The tunnel leads to a listener of its own, so we know which requests came through it without
    trusting a header. With several workers there is no listener, and it is unavailable."""

    def __init__(
        self,
        listener: socket.socket | None = None,
        program: str | None = None,
        *,
        at_once: bool = False,
    ) -> None:
        self.listener = listener
        self.local_address: tuple[str, int] | None = listener.getsockname() if listener else None
        self.state = State("off" if listener else "unavailable")
        self.on_change: list[Callable[[State], None]] = []
        self._program = program
        self._at_once = at_once
        self._keeping: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """Switches the tunnel on at the start if that was asked for, and off at the end."""
        if self._at_once:
            self.switch_on()
        try:
            yield
        finally:
            await self.switch_off()

    def switch_on(self) -> None:
        if self.local_address is None or self.state.is_on:
            return
        if cloudflared_install.find(self._program):
            self._become(State("starting"))
            self._keeping = asyncio.create_task(self._keep(self.local_address[1]))
        else:
            self._become(State("missing"))

    async def switch_off(self) -> None:
        """Returns once cloudflared has ended."""
        keeping, self._keeping = self._keeping, None
        if keeping:
            keeping.cancel()
            self._become(State("off"))
            await asyncio.wait([keeping])

    async def _keep(self, port: int) -> None:
        pause = FIRST_PAUSE
        while program := cloudflared_install.find(self._program):
            try:
                with cloudflared.running(program, port) as run:
                    if await self._watch(run) >= LONGEST_PAUSE:
                        pause = FIRST_PAUSE
                await run.wait_for_its_output()
                complaint = run.complaint
            except OSError as error:
                complaint = str(error)
            self._become(State("broken", complaint=complaint))
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)
        self._become(State("missing"))

    async def _watch(self, run: cloudflared.Run) -> float:
        """Follows a run until it ends or is given up. Gives the seconds for which it worked."""
        began = worked = time.monotonic()
        while not run.has_ended:
            if await run.is_connected():
                worked = time.monotonic()
                self._become(State("open", run.host))
            elif self.state.status == "open":
                # Counted from now, since on some systems the clock runs on while a laptop sleeps.
                worked = time.monotonic()
                self._become(State("broken", run.host))
            elif time.monotonic() - worked > PATIENCE:
                break
            await asyncio.sleep(LOOK_EVERY)
        return worked - began

    def _become(self, state: State) -> None:
        if state != self.state:
            self.state = state
            for tell in self.on_change:
                tell(state)
