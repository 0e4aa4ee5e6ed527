"""Whether a phone has got through to the server since it started."""

import re
import time
from contextlib import suppress

from starlette.types import ASGIApp, Receive, Scope, Send

from app.store import houses
from app.store.database import Database, DatabaseError
from app.web.addresses import home_addresses, is_loopback
from app.web.guards.visitors import Visitor

_NOTE = "phone_seen"


class PhoneCheck:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._started_at = time.time()
        self._seen = False

    def around(self, app: ASGIApp) -> ASGIApp:
        """Middleware, for inside the gate."""

        async def listening(scope: Scope, receive: Receive, send: Send) -> None:
            if not self._seen and scope["type"] == "http" and _is_a_phone(scope["visitor"]):
                self._seen = True
                # For the other workers.
                with suppress(DatabaseError):
                    await houses.note(self._database, _NOTE, str(time.time()))
            await app(scope, receive, send)

        return listening

    async def has_seen_a_phone(self) -> bool:
        if self._seen or self._database.on_sqlite:
            return self._seen
        return self._started_at <= float(await houses.recall(self._database, _NOTE) or 0)


def _is_a_phone(visitor: Visitor) -> bool:
    """A browser on another device at home. A router that probes its network sends no cookie back,
    and under Docker only the address that it asked for gives this computer's own browser away."""
    asked_for = re.sub(r":\d+$", "", visitor.origin.partition("://")[2])
    return (
        visitor.known
        and not visitor.far
        and not (is_loopback(visitor.address) or is_loopback(asked_for))
        and visitor.address.removeprefix("::ffff:") not in home_addresses()
    )
