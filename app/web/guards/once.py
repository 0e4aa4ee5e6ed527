"""What is sent twice is done once: a form makes one thing, and a tap one change."""

import hashlib
import hmac

import msgspec
from msgspec.structs import replace
from starlette.requests import HTTPConnection

from app.live.room_copy import Decision
from app.rooms.changes import Change, Move, Tap
from app.rooms.refusals import RefusalError
from app.rooms.room import Room
from app.store import rooms
from app.web.guards.visitors import visitor_of

REMEMBERED_TAPS = 16


def token_for(request: HTTPConnection, nonce: str, *fields: str | bytes) -> str:
    """The link for what this form makes. Every worker derives the same one from the device's
    cookie, the path, the nonce and the fields. With no nonce it is new each time."""
    if not nonce:
        return rooms.new_token()
    form = msgspec.msgpack.encode([request.scope["path"], nonce, *fields])
    return hmac.digest(visitor_of(request).seed, form, "sha256")[: rooms.TOKEN_BYTES].hex()


def tap(decide: Decision, nonce: str, version: int | str | None) -> Decision:
    """The mark is stored with the change, so it holds on every worker and over a restart.
    A move needs none, as its version is good only once."""

    def decide_once(room: Room, asked: Tap) -> Change:
        mark = hashlib.sha256(f"{asked.device} {nonce!a}".encode()).hexdigest()[:10]
        if mark in room.taken:
            return Change(room)
        change = decide(room, asked)
        move = change.effect(Move)
        if (move and move.seat and str(version) == str(room.version)) or change == Change(room):
            return change
        taken = (*room.taken, mark)[-REMEMBERED_TAPS:]
        return replace(change, room=replace(change.room, taken=taken))

    return decide_once if nonce else decide


def unless_overtaken(decide: Decision, version: str) -> Decision:
    """For a tap that is sent again. The game may have moved on by that very tap, so a refusal
    for an earlier position is nothing to tell the player."""

    def decide_again(room: Room, asked: Tap) -> Change:
        try:
            return decide(room, asked)
        except RefusalError:
            if version in ("", str(room.version)):
                raise
            return Change(room)

    return decide_again
