"""The teacher's page. Whoever has the key is the teacher."""

from collections.abc import Mapping

from fastapi import Response

from app.classes import actions, pupils, teachers
from app.classes.roster import ClassErased
from app.live.classes import ClassDecision
from app.rooms.refusals import RefusalError
from app.store import classes, rooms
from app.web.guards import once
from app.web.rendering import downloads
from app.web.rendering.errors import TEACHERS_KEY_FILE, problem_for
from app.web.routing import Request, Router
from app.web.school.access import class_behind, is_keyless
from app.web.school.class_page import for_the_teacher

router = Router("/c/{key}")


@router.page("")
async def page(request: Request) -> Response:
    return (await for_the_teacher(request)).show("school/teacher.html", typed={})


@router.get("/live")
async def live(request: Request) -> Response:
    return (await for_the_teacher(request)).show("school/teacher_live.html", typed={})


@router.post("/act")
async def act(request: Request) -> Response:
    (action,) = await request.fields("action")
    return await change(request, lambda class_, tap: actions.act(class_, tap, action))


@router.post("/name")
async def rename(request: Request) -> Response:
    """The class's own name, unless a pupil is given."""
    pupil, name = await request.fields("pupil", "name")
    return await change(
        request,
        lambda class_, _tap: (
            pupils.rename(class_, pupil, name) if pupil else pupils.rename_class(class_, name)
        ),
        {"pupil": pupil, "name": name},
    )


@router.page("/key")
async def key_page(request: Request) -> Response:
    """The only page that shows her key."""
    page = await for_the_teacher(request)
    link, is_new = request.invite(f"/c/{page.roster.key}"), "new" in request.query_params
    return page.show("school/key.html", typed={}, key_link=link, is_new=is_new)


@router.get("/key.txt")
async def key_file(request: Request) -> Response:
    roster = await request.site.classes.read(await class_behind(request))
    name = request.file_name(roster.class_.name, TEACHERS_KEY_FILE)
    return downloads.file(request.invite_to_keep(f"/c/{roster.key}").as_a_file, name, "txt")


@router.post("/lock")
async def lock(request: Request) -> Response:
    await request.fields()
    return await change(request, lambda r, tap: teachers.lock(r, tap.device), then="/")


@router.post("/relink")
async def relink(request: Request, key: str) -> Response:
    await request.fields()
    if is_keyless(key):
        new, then = rooms.new_token(), f"/c/{key}/key?new"
    else:
        # The key in the address is replaced only once, so a second tap finds the same new one.
        new = once.token_for(request, "relink")
        then = f"/c/{new}"
        if await classes.listed(request.site.database, classes.by_key(new)):
            return request.go_to(then)
    return await change(request, lambda r, tap: teachers.replace_key(r, tap.device, new), then=then)


async def change(
    request: Request, decide: ClassDecision, typed: Mapping[str, str] | None = None, then: str = ""
) -> Response:
    """`typed` is what the form held, to be put back if it is refused."""
    which, visitor = await class_behind(request), request.visitor
    try:
        # Her visit puts the class on her home page.
        roster = await request.site.classes.change(
            which, visitor.device, decide, arriving=visitor.known
        )
    except RefusalError as refusal:
        page = await for_the_teacher(request)
        return page.show("school/teacher.html", problem_for(refusal), typed=typed or {})
    then = then or f"/c/{request.path_params['key']}"
    return request.go_to("/" if roster.has(ClassErased) else then)
