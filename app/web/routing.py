"""The request that a route gets, and the router that hands it over."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import fastapi
from fastapi import APIRouter, Response
from fastapi.routing import APIRoute

from app.houses.house import House, house_of
from app.live.room import LiveRoom
from app.web.addresses import Invite
from app.web.guards.forms import read_form
from app.web.guards.visitors import visitor_of
from app.web.rendering import downloads
from app.web.rendering.errors import Problem
from app.web.site import room_at, site_of

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])


class Request(fastapi.Request):
    """Knows the site and the visitor, and answers in the visitor's language."""

    def __init__(self, plain: fastapi.Request) -> None:
        super().__init__(plain.scope, plain.receive)
        self.site, self.visitor = site_of(plain), visitor_of(plain)
        self.screens = self.site.pages.screens[self.visitor.language]

    async def fields(self, *names: str) -> list[str]:
        return await read_form(self, *names)

    def number(self, name: str) -> int | None:
        """A whole number from the query, if it has one under that name."""
        text = self.query_params.get(name, "")[:9]
        return int(text) if text.isdecimal() else None

    async def room(self, *, fresh: bool = True, even_deleted: bool = False) -> LiveRoom:
        """The room whose token is in the path."""
        token = self.path_params["token"]
        return await room_at(self, token, fresh=fresh, even_deleted=even_deleted)

    async def house(self) -> tuple[LiveRoom, House]:
        live = await self.room()
        return live, house_of(live.room)

    def is_from_a_host(self, live: LiveRoom) -> bool:
        return live.room.is_hosted_by(self.visitor.device)

    def href(self, path: str) -> str:
        return self.site.settings.prefix + path

    def invite(self, path: str) -> Invite:
        return self.screens.invite(self.visitor, self.href(path))

    def invite_to_keep(self, path: str) -> Invite:
        return self.invite(path).to_keep(self.visitor.announced, self.visitor.origin)

    def page(self, template: str, problem: Problem | None = None, **context: Any) -> Response:
        return self.site.pages.page(self, template, problem, **context)

    def room_page(
        self,
        live: LiveRoom,
        template: str = "room/page.html",
        problem: Problem | None = None,
        **more: Any,
    ) -> Response:
        return self.site.pages.room(self, live, template, problem, **more)

    def file_name(self, name: str, wording: str = "%(detail)s") -> str:
        """What a download of that house or class is called. `wording` is translated."""
        return self.site.pages.translate(self, wording, downloads.file_name(name))

    def go_to(self, path: str) -> Response:
        return self.site.pages.go_to(path)


class _Route(APIRoute):
    def get_route_handler(self) -> Callable[[fastapi.Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def with_our_request(plain: fastapi.Request) -> Response:
            return await handle(Request(plain))

        return with_our_request


class Router(APIRouter):
    def __init__(self, prefix: str = "", **options: Any) -> None:
        super().__init__(prefix=prefix, route_class=_Route, **options)

    def page(self, path: str) -> Callable[[Endpoint], Endpoint]:
        """A route for GET and HEAD, as chat apps and monitors send both."""
        return self.api_route(path, methods=["GET", "HEAD"])
