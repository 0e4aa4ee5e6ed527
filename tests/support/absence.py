"""Everybody leaves, with no need to wait half a minute."""

from app.live.presence import AWAY_AFTER
from harness.server import Server
from tests.support.sql import query


def everybody_leaves(server: Server, seconds: float = 2 * AWAY_AFTER) -> None:
    """A running server would remember who was there, so it is restarted."""
    server.kill()
    query(server, f"UPDATE visits SET seen_at = seen_at - {seconds}")
    server.start()
