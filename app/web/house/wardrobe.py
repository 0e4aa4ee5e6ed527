"""A person's wardrobe, and a room to play in. Each is a part for a dialog, or a page of its own."""

from fastapi import Response

from app.houses.keepsakes import playroom, view
from app.web.routing import Request, Router

router = Router()


@router.page("/r/{token}/wardrobe")
async def wardrobe(request: Request) -> Response:
    live, _house = await request.house()
    who, choice, moving = (request.query_params.get(n, "") for n in ("who", "choice", "moving"))
    seen = view.of_a_wardrobe(live.room, request.visitor.device, who, choice, moving)
    part = "part" in request.query_params
    template = "keepsakes/wardrobe.html" if part else "keepsakes/page.html"
    return request.room_page(live, template, wardrobe=seen, in_the_room=part)


@router.page("/r/{token}/inside")
async def inside(request: Request) -> Response:
    live, _house = await request.house()
    seen = playroom.view(live.room, request.visitor.device, request.query_params.get("room", ""))
    part = "part" in request.query_params
    template = "keepsakes/playroom.html" if part else "keepsakes/playroom_page.html"
    return request.room_page(live, template, playroom=seen)
