"""What the owner's page looks after, beside the houses."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from starlette.requests import HTTPConnection

from app.store.daily_backups import DailyBackups
from app.web import stopping
from app.web.doorbell import Doorbell


@dataclass
class Desk:
    doorbell: Doorbell
    daily: DailyBackups | None
    stop: Callable[[], None] = stopping.stop_this_process
    one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)
    """For work on a whole backup, which holds a connection that games may need."""


def desk_of(request: HTTPConnection) -> Desk:
    desk: Desk = request.app.state.desk
    return desk
