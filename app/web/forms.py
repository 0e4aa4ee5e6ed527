"""The fields of a form, and of a socket message."""

import msgspec
from starlette.requests import Request

from app.live.table import Decision
from app.rooms import actions
from app.rooms.refusals import Reason, RefusalError


class Said(msgspec.Struct):
    """A message from a page: the fields of `act`, or a heartbeat."""

    action: str = ""
    version: int | str | None = None
    ping: int | None = None


_said = msgspec.json.Decoder(Said)


def read_message(data: str | bytes) -> Said:
    try:
        return _said.decode(data)
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise RefusalError(Reason.MALFORMED) from None


async def read_form(request: Request, *names: str) -> list[str]:
    """A field that is missing is empty."""
    async with request.form(max_files=0, max_fields=20) as form:
        return [str(form.get(name, "")) for name in names]


def act(action: str, version: int | str | None) -> Decision:
    if isinstance(version, str):
        try:
            version = int(version)
        except ValueError:
            version = None
    number = version
    return lambda room, tap: actions.act(room, tap, action, number)
