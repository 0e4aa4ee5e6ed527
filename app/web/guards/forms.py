"""The fields of a form, and of a socket message."""

import msgspec
from msgspec.structs import replace
from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.types import Message

from app import acting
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
    ping: int | None = None


_said = msgspec.json.Decoder(Said)


def read_message(data: str | bytes) -> Said:
    try:
        return _said.decode(data)
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise RefusalError(Reason.MALFORMED) from None


async def read_form(request: Request, *names: str) -> list[str]:
    """A field that is missing is empty."""
    async with _at_most(LARGEST_FORM, Reason.TOO_LARGE, request).form(max_files=0) as form:
        _require_cookie(request, form)
        return [str(form.get(name, "")) for name in names]


async def read_upload(request: Request, name: str, largest: int) -> tuple[bytes, str]:
    """The file, and the form's `PAGE`."""
    bounded = _at_most(largest + LARGEST_FORM, Reason.FILE_TOO_LARGE, request)
    async with bounded.form(max_files=1, max_part_size=largest + LARGEST_FORM) as form:
        _require_cookie(request, form)
        file = form.get(name, "")
        data = await file.read() if isinstance(file, UploadFile) else file.encode(errors="replace")
        return data, str(form.get(PAGE, ""))


async def read_form_and_file(
    request: Request, name: str, largest: int, otherwise: Reason
) -> tuple[File | None, dict[str, str]]:
    """The file, if one was chosen, and all the other fields."""
    size = largest + LARGEST_FORM
    bounded = _at_most(size, otherwise, request)
    async with bounded.form(max_files=1, max_fields=_MOST_FIELDS, max_part_size=size) as form:
        _require_cookie(request, form)
        texts = {field: value for field, value in form.items() if isinstance(value, str)}
        sent = form.get(name)
        # A browser sends an empty file without a name where none was chosen.
        if isinstance(sent, UploadFile) and (sent.filename or sent.size):
            return File(sent.filename or "", await sent.read()), texts
        return None, texts


def _require_cookie(request: Request, form: FormData) -> None:
    """Every page sets the cookie, so a browser that sends its form without one keeps none, and
    would lose at once whatever it took. A program's first request may well be a form."""
    require(visitor_of(request).known or PAGE not in form, Reason.NEEDS_COOKIE)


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
    if isinstance(version, str):
        try:
            version = int(version) if len(version) <= _LONGEST_VERSION else None
        except ValueError:
            version = None
    number = version
    # The room refuses an empty action like any other that it does not know.
    action = action if len(action) <= LONGEST_ACTION else ""
    return lambda room, tap: acting.act(room, replace(tap, utc_offset=utc_offset), action, number)
