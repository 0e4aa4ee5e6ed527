"""A person's presents and wardrobe: a part for the room's dialog, or a page of its own."""

from fastapi import APIRouter, Request, Response

from app.houses.keepsakes import view
from app.web.guards.visitors import visitor_of
from app.web.site import house_at, site_of

router = APIRouter()


@router.api_route("/r/{token}/wardrobe", methods=["GET", "HEAD"])
async def wardrobe(request: Request, token: str) -> Response:
    live, _house = await house_at(request, token)
    who, choice, moving = (request.query_params.get(n, "") for n in ("who", "choice", "moving"))
    seen = view.of_a_wardrobe(live.room, visitor_of(request).device, who, choice, moving)
    part = "part" in request.query_params
    template = "keepsakes/wardrobe.html" if part else "keepsakes/page.html"
    return site_of(request).pages.room(request, live, template, wardrobe=seen, in_the_room=part)
