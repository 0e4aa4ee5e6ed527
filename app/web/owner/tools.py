"""What the owner's page looks after, beside the houses."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from starlette.requests import HTTPConnection

from app.store.daily_backups import DailyBackups
from app.web.owner.phone_check import PhoneCheck


@dataclass
class OwnerTools:
    phone_check: PhoneCheck
    daily: DailyBackups | None
    stop: Callable[[], None]
    one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)
    """For work on a whole backup, which holds a connection that games may need."""


def tools_of(request: HTTPConnection) -> OwnerTools:
    tools: OwnerTools = request.app.state.tools
    return tools
