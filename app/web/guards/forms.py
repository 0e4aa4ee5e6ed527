"""The fields of a form, and of a socket message."""

import msgspec
from msgspec.structs import replace
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.types import Message

from app import kinds
from app.live.room_copy import Decision
from app.rooms.refusals import Reason, RefusalError, require
from app.web.guards.limits import LARGEST_FORM
from app.web.guards.visitors import visitor_of

PAGE = "page"
"""The field by which a form says that it is from one of our pages. Programs leave it out."""
LONGEST_ACTION = 200
_LONGEST_VERSION = 20
# The preview of a class's list has two fields for each of its rows.
_MOST_FIELDS = 2000


class File(msgspec.Struct):
    name: str
    data: bytes


class Said(msgspec.Struct):
    """A message from a page: the fields of `act`, or a heartbeat."""

    action: str = ""
    aid: str = ""
    """Stands for `action` in a help button, which programs must not take for a move."""
    version: int | str | None = None
    nonce: str = ""
    ping: int | None = None


_said = msgspec.json.Decoder(Said)


def read_message(data: str | bytes) -> Said:
    try:
        return _said.decode(data)
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise RefusalError(Reason.MALFORMED) from None


async def read(
    request: Request, largest_file: int = 0, too_large: Reason = Reason.TOO_LARGE
) -> tuple[dict[str, str], File | None]:
    """A form's text fields, and its field `file` if a file was chosen."""
    size = LARGEST_FORM + largest_file
    async with _at_most(size, too_large, request).form(
        max_files=1 if largest_file else 0, max_fields=_MOST_FIELDS, max_part_size=size
    ) as form:
        # Every page sets the cookie. So a browser that sends a page's form without it keeps no
        # cookies, and would lose its seat at once. A program's first request may well be a form.
        require(visitor_of(request).known or PAGE not in form, Reason.NEEDS_COOKIE)
        fields = {name: value for name, value in form.items() if isinstance(value, str)}
        sent = form.get("file")
        # A browser sends an empty file without a name where none was chosen.
        if isinstance(sent, UploadFile) and (sent.filename or sent.size):
            return fields, File(sent.filename or "", await sent.read())
        return fields, None


async def read_form(request: Request, *names: str) -> list[str]:
    """The values of these fields. One that is missing is empty."""
    fields, _file = await read(request)
    return [fields.get(name, "") for name in names]


def _at_most(size: int, otherwise: Reason, request: Request) -> Request:
    """The request, with a body that refuses to be read past that size. FastAPI's own limit
    would answer in plain English text."""
    declared, read = request.headers.get("content-length", "0"), 0
    require(declared.isdecimal() and int(declared[:20]) <= size, otherwise)

    async def receive() -> Message:
        nonlocal read
        message = await request.receive()
        read += len(message.get("body", b""))
        require(read <= size, otherwise)
        return message

    return Request(request.scope, receive)


def act(action: str, version: int | str | None, utc_offset: int = 0) -> Decision:
    """The decision for a tap, from its fields as they were sent."""
    try:
        number = int(str(version)) if len(str(version)) <= _LONGEST_VERSION else None
    except ValueError:
        number = None
    # The room refuses an empty action like any other that it does not know.
    action = action if len(action) <= LONGEST_ACTION else ""
    return lambda room, tap: kinds.act(room, replace(tap, utc_offset=utc_offset), action, number)
