"""Who may see a class as its teacher: a request with her key, or a browser that it has unlocked."""

import re

from app.classes import teachers
from app.rooms.refusals import Reason, require
from app.store import classes
from app.store.classes import Which
from app.web.guards import keys
from app.web.routing import Request

_KEYLESS = re.compile(r"my-(\d{1,9})", re.ASCII)
"""What stands for the key in an unlocked browser's addresses."""


def is_keyless(key: str) -> bool:
    return bool(_KEYLESS.fullmatch(key))


async def class_behind(request: Request) -> Which:
    """The class whose key is in the path, or whose number is, in an unlocked browser."""
    key, device = request.path_params["key"], request.visitor.device
    if named := _KEYLESS.fullmatch(key):
        found = await classes.listed(request.site.database, classes.by_id(int(named[1])))
        require(found and device in found[0].class_.teachers, Reason.LOCKED)
        return classes.by_id(found[0].id)

    async def unlock() -> str:
        roster = await request.site.classes.change(
            classes.by_key(key), device, lambda r, _tap: teachers.unlock(r, device), arriving=True
        )
        return f"my-{roster.id}"

    await keys.open_with(request, key, unlock)
    return classes.by_key(key)
