"""The teacher's page. Whoever has the key is the teacher."""

from collections.abc import Mapping

from fastapi import APIRouter, Request, Response

from app.classes import actions, pupils
from app.live import classes
from app.live.classes import ClassDecision
from app.rooms.refusals import RefusalError
from app.store import rooms
from app.web.guards import forms, once
from app.web.guards.visitors import visitor_of
from app.web.rendering import classes as rendering
from app.web.rendering.answers import Answer, answer_to
from app.web.site import site_of

router = APIRouter()


@router.api_route("/c/{key}", methods=["GET", "HEAD"])
async def page(request: Request, key: str) -> Response:
    return await show(request, key)


@router.get("/c/{key}/live")
async def live(request: Request, key: str) -> Response:
    return await show(request, key, "classes/teacher_live.html")


@router.post("/c/{key}/act")
async def act(request: Request, key: str) -> Response:
    (action,) = await forms.read_form(request, "action")
    return await _change(request, key, lambda class_, tap: actions.act(class_, tap, action))


@router.post("/c/{key}/name")
async def rename(request: Request, key: str) -> Response:
    """The class's own name, unless a pupil is given."""
    pupil, name = await forms.read_form(request, "pupil", "name")
    return await _change(
        request,
        key,
        lambda class_, _tap: (
            pupils.rename(class_, pupil, name) if pupil else pupils.rename_class(class_, name)
        ),
        {"pupil": pupil, "name": name},
    )


@router.post("/c/{key}/relink")
async def relink(request: Request, key: str) -> Response:
    # The key is in the address, and is replaced only once. So a second tap finds the same new one.
    site, new = site_of(request), once.token_for(request, "relink")
    await forms.read_form(request)
    if await rooms.find(site.hall.database, new):
        return site.pages.go_to(f"/c/{new}")
    return await _change(
        request, key, lambda class_, tap: pupils.replace_key(class_, tap.device, new)
    )


async def show(
    request: Request,
    key: str,
    template: str = "classes/teacher.html",
    answer: Answer | None = None,
    typed: Mapping[str, str] | None = None,
    **more: object,
) -> Response:
    """`typed` is what a refused form held, to be put back."""
    site = site_of(request)
    context = rendering.context(request, *await classes.watch(site.hall, key, teacher=True))
    here = f"{site.settings.prefix}/c/{key}"
    return site.pages.page(
        request, template, answer, here=here, typed=typed or {}, **context | more
    )


async def _change(
    request: Request, key: str, decide: ClassDecision, typed: Mapping[str, str] | None = None
) -> Response:
    site = site_of(request)
    try:
        class_ = await classes.change(site.hall, key, visitor_of(request).device, decide)
    except RefusalError as refusal:
        return await show(request, key, answer=answer_to(refusal), typed=typed)
    return site.pages.go_to("/" if class_.deleted else f"/c/{class_.key or key}")
