"""Puts the routes, the guards and the live rooms together."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from python_multipart.exceptions import FormParserError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect

from app.live.classes import Classes
from app.live.replays import Replays
from app.live.rooms import LiveRooms
from app.rooms.refusals import Reason, RefusalError
from app.server import signals
from app.server.awake import StayAwake
from app.server.lasting_name import LastingName
from app.server.tunnel import Tunnel
from app.settings import Settings, load_settings
from app.store.daily_backups import DailyBackups
from app.store.database import Database, DatabaseError
from app.web.guards.gate import Gate
from app.web.guards.keys import SentOnError
from app.web.guards.limits import Limits
from app.web.owner.phone_check import PhoneCheck
from app.web.rendering import game_files
from app.web.rendering.errors import NO_SUCH_PAGE, PROBLEMS, problem_for, problem_for_a_failure
from app.web.rendering.pages import Pages
from app.web.routes import ROUTERS
from app.web.site import Site, site_of


def create_app(settings: Settings | None = None) -> FastAPI:
    """The site, for an ASGI server other than `ustolu serve`. It has no tunnel and no name."""
    game_files.check()
    return assemble(settings or load_settings(), Tunnel(), None, signals.stop_this_process)


def assemble(
    settings: Settings, tunnel: Tunnel, name: LastingName | None, stop: Callable[[], None]
) -> FastAPI:
    # Its warnings quote what was sent.
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
    database, folder = Database(settings.database_url), settings.daily_backups_in
    live_rooms = LiveRooms(database, settings.bot_delay)
    site = Site(
        settings,
        Pages(settings, tunnel),
        database,
        live_rooms,
        Classes(live_rooms),
        Limits(enabled=settings.rate_limits),
        tunnel,
        name,
        Replays(database),
        PhoneCheck(database),
        DailyBackups(database, folder) if folder else None,
        asyncio.Lock(),
        stop,
    )
    tunnel.on_change.append(lambda _state: site.rooms.tell_everybody())
    app = FastAPI(lifespan=_lifespan, openapi_url=None, redirect_slashes=False)
    app.state.site = site
    for router in ROUTERS:
        app.include_router(router)
    app.add_exception_handler(SentOnError, _explain)
    for failure in (RefusalError, DatabaseError, HTTPException, ClientDisconnect, FormParserError):
        app.add_exception_handler(failure, _explain)
    # Inside the gate, so that sockets skip it.
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(site.phone_check.around)
    app.add_middleware(Gate, site=site)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    live_rooms: LiveRooms = app.state.site.rooms
    # A collection stops every room. What start-up made stays for good, and a move's garbage has
    # few cycles, so the collector can look at less, and seldom.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
    awake = StayAwake(live_rooms.anybody_plays)
    keepers = filter(None, (live_rooms, app.state.site.daily_backups, awake))
    keeping = [asyncio.create_task(keeper.keep()) for keeper in keepers]
    async with app.state.site.tunnel.serving():
        yield
    for task in keeping:
        task.cancel()
    live_rooms.chores.stop()
    await live_rooms.bots.stop()
    await asyncio.wait(keeping)
    await live_rooms.database.close()


async def _explain(request: Request, failure: Exception) -> Response:
    match failure:
        case SentOnError():
            return site_of(request).pages.go_to(failure.path)
        case RefusalError(reason=Reason.BACK_TO_CLASS) if request.method != "POST":
            return site_of(request).pages.go_to(f"/k/{failure.detail}")
        case RefusalError():
            problem = problem_for(failure)
        case HTTPException(status_code=404 | 405):
            problem = NO_SUCH_PAGE._replace(status=failure.status_code)
        case ClientDisconnect():
            # Nobody is left to read a page, and a busy server meets many of these.
            return Response(status_code=422)
        case DatabaseError():
            problem = problem_for_a_failure(failure)
        case _:
            problem = PROBLEMS[Reason.MALFORMED]
    return site_of(request).pages.error(request, problem)
