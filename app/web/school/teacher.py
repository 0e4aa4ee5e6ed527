"""The teacher's page. Whoever has the key is the teacher."""

from collections.abc import Mapping

from fastapi import APIRouter, Request, Response

from app.classes import actions, pupils, teachers
from app.classes.roster import ClassErased, Roster
from app.live.classes import ClassDecision
from app.rooms.refusals import RefusalError
from app.store import classes, rooms
from app.web.addresses import Invite
from app.web.guards import forms, once
from app.web.guards.visitors import visitor_of
from app.web.rendering import downloads
from app.web.rendering.errors import TEACHERS_KEY_FILE, Problem, problem_for
from app.web.school import context as rendering
from app.web.school.access import class_behind, is_keyless
from app.web.site import site_of

router = APIRouter()


@router.api_route("/c/{key}", methods=["GET", "HEAD"])
async def page(request: Request, key: str) -> Response:
    return await show(request, key)


@router.get("/c/{key}/live")
async def live(request: Request, key: str) -> Response:
    return await show(request, key, "school/teacher_live.html")


@router.post("/c/{key}/act")
async def act(request: Request, key: str) -> Response:
    (action,) = await forms.read_form(request, "action")
    return await change(request, key, lambda class_, tap: actions.act(class_, tap, action))


@router.post("/c/{key}/name")
async def rename(request: Request, key: str) -> Response:
    """The class's own name, unless a pupil is given."""
    pupil, name = await forms.read_form(request, "pupil", "name")
    return await change(
        request,
        key,
        lambda class_, _tap: (
            pupils.rename(class_, pupil, name) if pupil else pupils.rename_class(class_, name)
        ),
        {"pupil": pupil, "name": name},
    )


@router.api_route("/c/{key}/key", methods=["GET", "HEAD"])
async def key_page(request: Request, key: str) -> Response:
    """The only page that shows her key."""
    roster = await site_of(request).classes.read(await class_behind(request, key))
    link, is_new = _key_link(request, roster), "new" in request.query_params
    return await show(request, key, "school/key.html", key_link=link, is_new=is_new)


@router.get("/c/{key}/key.txt")
async def key_file(request: Request, key: str) -> Response:
    site = site_of(request)
    roster = await site.classes.read(await class_behind(request, key))
    name = TEACHERS_KEY_FILE._replace(detail=downloads.file_name(roster.class_.name))
    link = _key_link(request, roster).link
    return downloads.text_file(f"{link}\n".encode(), site.pages.say(request, name))


@router.post("/c/{key}/lock")
async def lock(request: Request, key: str) -> Response:
    await forms.read_form(request)
    return await change(request, key, lambda r, tap: teachers.lock(r, tap.device), then="/")


@router.post("/c/{key}/relink")
async def relink(request: Request, key: str) -> Response:
    await forms.read_form(request)
    if is_keyless(key):
        new, then = rooms.new_token(), f"/c/{key}/key?new"
    else:
        # The key in the address is replaced only once, so a second tap finds the same new one.
        new = once.token_for(request, "relink")
        then = f"/c/{new}"
        if await classes.listed(site_of(request).database, classes.by_key(new)):
            return site_of(request).pages.go_to(then)
    return await change(
        request, key, lambda r, tap: teachers.replace_key(r, tap.device, new), then=then
    )


async def show(
    request: Request,
    key: str,
    template: str = "school/teacher.html",
    problem: Problem | None = None,
    typed: Mapping[str, str] | None = None,
    **more: object,
) -> Response:
    """`typed` is what a refused form held, to be put back."""
    site = site_of(request)
    watched = await site.classes.watch(await class_behind(request, key), teacher=True)
    context, here = rendering.context(request, *watched), f"{site.settings.prefix}/c/{key}"
    return site.pages.page(
        request, template, problem, here=here, typed=typed or {}, **context | more
    )


async def change(
    request: Request,
    key: str,
    decide: ClassDecision,
    typed: Mapping[str, str] | None = None,
    then: str = "",
) -> Response:
    site, visitor = site_of(request), visitor_of(request)
    which = await class_behind(request, key)
    try:
        # Her visit puts the class on her home page.
        roster = await site.classes.change(which, visitor.device, decide, arriving=visitor.known)
    except RefusalError as refusal:
        return await show(request, key, problem=problem_for(refusal), typed=typed)
    return site.pages.go_to("/" if roster.has(ClassErased) else then or f"/c/{key}")


def _key_link(request: Request, roster: Roster) -> Invite:
    site, visitor = site_of(request), visitor_of(request)
    path = f"{site.settings.prefix}/c/{roster.key}"
    return site.pages.screens[visitor.language].invite(visitor, path)
