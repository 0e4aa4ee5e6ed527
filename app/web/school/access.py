"""Who may see a class as its teacher: a request with her key, or a browser that it has unlocked."""

import re

from starlette.requests import Request

from app.classes import teachers
from app.rooms.refusals import Reason, require
from app.store import classes
from app.store.classes import Which
from app.web.guards import keys
from app.web.guards.visitors import visitor_of
from app.web.site import site_of

_KEYLESS = re.compile(r"my-(\d{1,9})", re.ASCII)


def keyless(class_id: int) -> str:
    """What stands for the key in an unlocked browser's addresses."""
    return f"my-{class_id}"


def is_keyless(key: str) -> bool:
    return bool(_KEYLESS.fullmatch(key))


async def class_behind(request: Request, key: str) -> Which:
    site, device = site_of(request), visitor_of(request).device
    if named := _KEYLESS.fullmatch(key):
        found = await classes.listed(site.database, classes.by_id(int(named[1])))
        require(found and device in found[0].class_.teachers, Reason.LOCKED)
        return classes.by_id(found[0].id)

    async def unlock() -> str:
        roster = await site.classes.change(
            classes.by_key(key), device, lambda r, _tap: teachers.unlock(r, device), arriving=True
        )
        return keyless(roster.id)

    await keys.open_with(request, key, unlock)
    return classes.by_key(key)
