"""The fields of a form, and of a socket message."""

import msgspec
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.types import Message

from app.live.table import Decision
from app.rooms import actions
from app.rooms.refusals import Reason, RefusalError, require
from app.web.limits import LARGEST_FORM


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
    async with _at_most(LARGEST_FORM, Reason.TOO_LARGE, request).form(max_files=0) as form:
        return [str(form.get(name, "")) for name in names]


async def read_file(request: Request, name: str, largest: int) -> bytes:
    bounded = _at_most(largest + LARGEST_FORM, Reason.FILE_TOO_LARGE, request)
    async with bounded.form(max_files=1, max_part_size=largest + LARGEST_FORM) as form:
        file = form.get(name, "")
        return await file.read() if isinstance(file, UploadFile) else file.encode(errors="replace")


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


def act(action: str, version: int | str | None) -> Decision:
    if isinstance(version, str):
        try:
            version = int(version)
        except ValueError:
            version = None
    number = version
    return lambda room, tap: actions.act(room, tap, action, number)
