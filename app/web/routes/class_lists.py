"""A list of pupils, for a new class or for adding to one."""

import asyncio
import secrets
from collections.abc import Mapping

from fastapi import APIRouter, Request, Response

from app.classes import lists, pupils
from app.rooms.refusals import Reason, RefusalError
from app.store import rooms
from app.web.guards import forms, once
from app.web.guards.visitors import visitor_of
from app.web.rendering.answers import Answer, answer_to
from app.web.routes.teacher import _change
from app.web.site import site_of

router = APIRouter()


@router.api_route("/classes", methods=["GET", "HEAD"])
async def new(request: Request) -> Response:
    return _new(request)


@router.post("/classes")
async def create(request: Request) -> Response:
    site, visitor, name, typed = site_of(request), visitor_of(request), "", ""
    try:
        file, (nonce, name, typed) = await forms.read_form_and_file(
            request,
            "file",
            lists.LARGEST_FILE,
            Reason.LIST_TOO_LARGE,
            forms.PAGE,
            "class",
            "pupils",
        )
        # In a thread, so that no game waits for a spreadsheet.
        listed = await (
            asyncio.to_thread(lists.from_text, typed)
            if file is None
            else asyncio.to_thread(lists.from_file, file)
        )
        room = pupils.open_class(visitor.device, name, listed, rooms.new_token())
        site.limits.count_new_room(visitor)
    except RefusalError as refusal:
        return _new(request, answer_to(refusal), {"class": name, "pupils": typed})
    key = await site.hall.open(room, token=once.token_for(request, nonce, name, *listed))
    return site.pages.go_to(f"/c/{key}")


@router.post("/c/{key}/pupils")
async def add(request: Request, key: str) -> Response:
    (typed,) = await forms.read_form(request, "pupils")
    return await _change(
        request, key, lambda class_, _tap: pupils.add(class_, typed), {"pupils": typed}
    )


def _new(
    request: Request, answer: Answer | None = None, typed: Mapping[str, str] | None = None
) -> Response:
    return site_of(request).pages.page(
        request,
        "classes/new.html",
        answer,
        typed=typed or {},
        nonce=secrets.token_hex(12),
        largest=lists.LARGEST_FILE,
        most=lists.MOST_PUPILS,
    )
