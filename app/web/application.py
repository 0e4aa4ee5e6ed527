"""Puts the routes, the gate and the hall together."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from python_multipart.exceptions import FormParserError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect

from app.live.classes import Classes
from app.live.hall import Hall
from app.live.replays import Replays
from app.rooms.refusals import Reason, RefusalError
from app.settings import Settings, load_settings
from app.sharing.tunnel import Tunnel
from app.store.daily_backups import DailyBackups
from app.store.database import Database, DatabaseError
from app.web.desk import Desk
from app.web.doorbell import Doorbell
from app.web.guards.gate import Gate
from app.web.guards.keys import SentOnError
from app.web.guards.limits import Limits
from app.web.rendering.answers import ANSWERS, NO_SUCH_PAGE, answer_to, answer_to_a_failure
from app.web.rendering.pages import Pages
from app.web.routes import (
    address,
    class_lists,
    class_reports,
    code,
    export,
    home,
    house,
    owner,
    owner_backups,
    parents_key,
    poll,
    preferences,
    pupils,
    replay,
    room,
    rules,
    service,
    share,
    sums,
    teacher,
    wardrobe,
)
from app.web.site import Site, site_of


def create_app(settings: Settings | None = None, tunnel: Tunnel | None = None) -> FastAPI:
    settings, tunnel = settings or load_settings(), tunnel or Tunnel()
    # Its warnings quote what was sent.
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
    hall = Hall(Database(settings.database_url), settings.bot_delay)
    site = Site(
        settings,
        Pages(settings, tunnel),
        hall,
        Classes(hall),
        Limits(enabled=settings.rate_limits),
        tunnel,
    )
    tunnel.on_change.append(lambda _state: site.hall.tell_everybody())
    app = FastAPI(lifespan=_lifespan, openapi_url=None, redirect_slashes=False)
    app.state.site = site
    app.state.replays = Replays(site.hall.database)
    of_a_device = preferences, address
    folder = settings.daily_backups_in
    daily = DailyBackups(site.hall.database, folder) if folder else None
    app.state.desk = Desk(Doorbell(site.hall.database), daily)
    of_a_house = house, sums, replay, export, wardrobe, parents_key
    for routes in (room, poll, home, rules, *of_a_house, code, owner, *of_a_device, service):
        app.include_router(routes.router)
    for routes in (owner_backups, share, class_lists, teacher, class_reports, pupils):
        app.include_router(routes.router)
    app.add_exception_handler(SentOnError, _explain)
    for failure in (RefusalError, DatabaseError, HTTPException, ClientDisconnect, FormParserError):
        app.add_exception_handler(failure, _explain)
    # Inside the gate, so that sockets skip it.
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(app.state.desk.doorbell.around)
    app.add_middleware(Gate, site=site)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    hall: Hall = app.state.site.hall
    # A collection stops every room. What start-up made stays for good, and a move's garbage has
    # few cycles, so the collector can look at less, and seldom.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
    keepers = filter(None, (hall, app.state.desk.daily))
    keeping = [asyncio.create_task(keeper.keep()) for keeper in keepers]
    async with app.state.site.tunnel.serving():
        yield
    for task in keeping:
        task.cancel()
    hall.chores.stop()
    await hall.bots.stop()
    await asyncio.wait(keeping)
    await hall.database.close()


async def _explain(request: Request, failure: Exception) -> Response:
    match failure:
        case SentOnError():
            return site_of(request).pages.go_to(failure.path)
        case RefusalError(reason=Reason.BACK_TO_CLASS) if request.method != "POST":
            return site_of(request).pages.go_to(f"/k/{failure.detail}")
        case RefusalError():
            answer = answer_to(failure)
        case HTTPException(status_code=404 | 405):
            answer = NO_SUCH_PAGE._replace(status=failure.status_code)
        case ClientDisconnect():
            # Nobody is left to read a page, and a busy server meets many of these.
            return Response(status_code=422)
        case DatabaseError():
            answer = answer_to_a_failure(failure)
        case _:
            answer = ANSWERS[Reason.MALFORMED]
    return site_of(request).pages.error(request, answer)
