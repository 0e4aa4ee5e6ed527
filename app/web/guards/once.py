"""A form that is sent twice makes one thing, because both times it asks for the same link."""

import hmac

import msgspec
from starlette.requests import HTTPConnection

from app.store import rooms
from app.web.guards.visitors import visitor_of


def token_for(request: HTTPConnection, nonce: str, *fields: str | bytes) -> str:
    """The link for what this form makes. Every worker derives the same one from the device's
    cookie, the path, the nonce and the fields. With no nonce it is new each time."""
    if not nonce:
        return rooms.new_token()
    form = msgspec.msgpack.encode([request.scope["path"], nonce, *fields])
    return hmac.digest(visitor_of(request).seed, form, "sha256")[: rooms.TOKEN_BYTES].hex()
