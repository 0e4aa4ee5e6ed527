"""The home page, and opening a room from it."""

from fastapi import APIRouter, Request, Response

from app.rooms import seating, view
from app.rooms.refusals import RefusalError
from app.store import rooms, visits
from app.web.forms import read_form
from app.web.refusals import ANSWERS, Answer
from app.web.site import site_of
from app.web.visitors import visitor_of

router = APIRouter()


@router.api_route("/", methods=["GET", "HEAD"])
async def home(request: Request) -> Response:
    return await home_page(request)


@router.post("/rooms")
async def open_room(request: Request) -> Response:
    site = site_of(request)
    game, name = await read_form(request, "game", "name")
    try:
        room = seating.open_room(game, visitor_of(request).device, name)
    except RefusalError as refusal:
        return await home_page(request, ANSWERS[refusal.reason])
    return site.pages.go_to(f"/r/{await rooms.create(site.hall.database, room)}")


async def home_page(request: Request, answer: Answer | None = None) -> Response:
    site, visitor = site_of(request), visitor_of(request)
    screens, listed = site.pages.screens[visitor.language], []
    for stored in await visits.rooms_of(site.hall.database, visitor.device):
        room = view.view(stored.room, None, frozenset(), screens.figures(stored.room.game))
        listed.append(
            {
                "href": f"{site.settings.prefix}/r/{stored.token}",
                "folder": room.folder,
                "status": room.status,
                "names": [seat.name for seat in room.seats.values()],
            }
        )
    return site.pages.page(request, "home.html", answer, rooms=listed)
