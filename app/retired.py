"""Released names that the project no longer needs. `released.py` leads to them."""

from starlette.requests import Request

from app.web.guards.forms import read_upload


async def read_file(request: Request, name: str, largest: int) -> bytes:
    return (await read_upload(request, name, largest))[0]
