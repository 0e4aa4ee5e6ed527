"""The secret page of whoever runs the server. Only its key unlocks it, also from loopback."""

import asyncio
import secrets
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from starlette.background import BackgroundTask

from app.houses import upkeep
from app.rooms.people import Device
from app.rooms.refusals import Reason, require
from app.store import classes, daily_backups, houses
from app.store.house_search import plain, search
from app.web import addresses
from app.web.guards import keys
from app.web.guards.forms import read_form
from app.web.guards.visitors import visitor_of
from app.web.owner.tools import tools_of
from app.web.rendering.errors import Problem
from app.web.room.page import revive
from app.web.site import site_of

_LONGEST_SEARCH = 80
_CLASSES_SHOWN = 60
_KEYLESS = "here"
"""What stands for the key in an unlocked browser's addresses."""

router = APIRouter(prefix="/owner/{key}")


@router.api_route("", methods=["GET", "HEAD"])
async def page(request: Request, key: str) -> Response:
    await require_owner(request, key)
    return await front_desk(request, key)


@router.get("/phones")
async def phones_alone(request: Request, key: str) -> Response:
    await require_owner(request, key)
    pages, here = site_of(request).pages, _here(request, key)
    return pages.page(request, "owner/phones.html", here=here, **await _phones(request))


@router.get("/houses")
async def houses_alone(request: Request, key: str) -> Response:
    await require_owner(request, key)
    pages, here = site_of(request).pages, _here(request, key)
    return pages.page(request, "owner/houses.html", here=here, **await _houses(request))


@router.post("/host")
async def host(request: Request, key: str) -> Response:
    await require_owner(request, key)
    (token,) = await read_form(request, "token")
    live = await revive(request, token, upkeep.take_charge)
    await live.greet(visitor_of(request).device)
    return site_of(request).pages.go_to(f"/r/{token}")


@router.post("/lock")
async def lock(request: Request, key: str) -> Response:
    await require_owner(request, key)
    site = site_of(request)
    await houses.note(site.database, _unlocked(visitor_of(request).device), "")
    return site.pages.go_to("/")


@router.post("/stop")
async def stop(request: Request, key: str) -> Response:
    await require_owner(request, key)
    problem = site_of(request).pages.page(request, "owner/stopped.html")
    problem.background = BackgroundTask(tools_of(request).stop)
    return problem


async def front_desk(request: Request, key: str, problem: Problem | None = None) -> Response:
    return site_of(request).pages.page(
        request,
        "owner/page.html",
        problem,
        here=_here(request, key),
        daily=tools_of(request).daily,
        backups_kept=daily_backups.KEPT,
        brought=_number(request, "brought"),
        had=_number(request, "had"),
        classes_brought=_number(request, "classes"),
        classes_had=_number(request, "classes_had"),
        **await _classes(request),
        **await _houses(request),
        **await _phones(request),
    )


async def require_owner(request: Request, key: str) -> None:
    """For a request with the key, or from a browser that the key has unlocked."""
    database, device = site_of(request).database, visitor_of(request).device
    if key == _KEYLESS:
        require(await houses.recall(database, _unlocked(device)), Reason.LOCKED)
        return
    right = await houses.recall(database, "owner_key")
    if not (right and secrets.compare_digest(key.encode(), right.encode())):
        raise HTTPException(404)

    async def unlock() -> str:
        await houses.note(database, _unlocked(device), "yes")
        return _KEYLESS

    await keys.open_with(request, key, unlock)


def _unlocked(device: Device) -> str:
    return f"owner {device}"


async def _classes(request: Request) -> dict[str, Any]:
    site, visitor = site_of(request), visitor_of(request)
    words = plain(request.query_params.get("q", "")[:_LONGEST_SEARCH]).split()
    found = [
        each
        for each in await classes.listed(site.database)
        if all(word in plain(each.class_.name) for word in words)
    ]
    invite = site.pages.screens[visitor.language].invite
    shown = [
        {
            "name": each.class_.name,
            "pupils": len(each.class_.pupils),
            "touched_at": each.touched_at,
            "href": (href := f"{site.settings.prefix}/c/{each.key}"),
            "link": invite(visitor, href).link,
        }
        for each in found[:_CLASSES_SHOWN]
    ]
    return {"classes": shown, "classes_found": len(found)}


async def _houses(request: Request) -> dict[str, Any]:
    site, visitor = site_of(request), visitor_of(request)
    sought = request.query_params.get("q", "")[:_LONGEST_SEARCH].strip()
    found = await search(site.database, sought, _number(request, "page") or 1)
    listed = []
    for stored, touched_at in found.houses:
        summary = site.pages.screens[visitor.language].summary(stored, visitor)
        # Drawing the codes is most of the page, and games move on between two of them.
        listed.append(summary | {"touched_at": touched_at, "qr": summary["invite"].qr})
        await asyncio.sleep(0)
    return {"houses": listed, "found": found, "sought": sought}


async def _phones(request: Request) -> dict[str, Any]:
    settings, visitor = site_of(request).settings, visitor_of(request)
    invite = addresses.invite(
        visitor.origin, f"{settings.prefix}/", settings.public_url, visitor.told
    )
    return {
        "invite": invite,
        "on_loopback": addresses.listens_on_loopback(),
        "got_through": await tools_of(request).phone_check.has_rung(),
    }


def _here(request: Request, key: str) -> str:
    return f"{site_of(request).settings.prefix}/owner/{key}"


def _number(request: Request, name: str) -> int | None:
    text = request.query_params.get(name, "")[:9]
    return int(text) if text.isdecimal() else None
