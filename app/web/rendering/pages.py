"""Whole pages, in the visitor's language."""

import json
from typing import Any

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from app.live.room import LiveRoom
from app.rooms.refusals import Reason
from app.server.tunnel import Tunnel
from app.settings import Settings
from app.web.guards.visitors import visitor_of
from app.web.rendering.errors import PROBLEMS, Problem
from app.web.rendering.languages import LANGUAGES, translations
from app.web.rendering.screens import Screens
from app.web.rendering.templating import environment


class Pages:
    def __init__(self, settings: Settings, tunnel: Tunnel) -> None:
        self._tunnel = tunnel
        self._prefix = settings.prefix
        self._public_origin = settings.public_origin
        self._catalogues = {language: translations(language) for language in LANGUAGES}
        self._envs = {
            language: environment(language, catalogue, settings.prefix)
            for language, catalogue in self._catalogues.items()
        }
        self.screens = {
            language: Screens(env, settings, self._tunnel) for language, env in self._envs.items()
        }

    def say(self, request: HTTPConnection, problem: Problem | None) -> str:
        return self.translate(request, problem.sentence, problem.detail) if problem else ""

    def translate(self, request: HTTPConnection, sentence: str, detail: str) -> str:
        return self._catalogues[visitor_of(request).language].gettext(sentence) % {"detail": detail}

    def page(
        self,
        request: HTTPConnection,
        template: str,
        problem: Problem | None = None,
        **context: Any,
    ) -> Response:
        visitor = visitor_of(request)
        language = visitor.language
        env, headers = self._envs[language], {"content-language": language}
        status = problem.status if problem else 200
        html = env.get_template(template).render(
            context,
            notice=self.say(request, problem),
            status=status,
            origin=visitor.origin if visitor.far else self._public_origin or visitor.origin,
            sharing=self._tunnel.state,
            # The answer to a form holds what was typed, and has no address to come back to.
            name_to_try=visitor.name_to_try if request.scope["method"] == "GET" else "",
        )
        return HTMLResponse(html, status, headers)

    def room(
        self,
        request: HTTPConnection,
        live: LiveRoom,
        template: str = "room/page.html",
        problem: Problem | None = None,
        **more: Any,
    ) -> Response:
        visitor = visitor_of(request)
        context = self.screens[visitor.language].context(live, visitor)
        return self.page(request, template, problem, **context | more)

    def art(self, request: HTTPConnection, live: LiveRoom) -> Response:
        """A script that completes the stage which the query names, and that a browser keeps.
        For a stage that has changed since, it does nothing, and the page fetches the new one."""
        visitor = visitor_of(request)
        context = self.screens[visitor.language].context(live, visitor)
        if request.query_params.get("stage") != context["stage"]:
            return Response(headers={"cache-control": "no-store"}, media_type="text/javascript")
        art = self._envs[visitor.language].get_template("room/art.html").render(context)
        script = (
            f"document.currentScript.parentElement.dataset.stage = {json.dumps(context['stage'])};"
            f"document.currentScript.outerHTML = {json.dumps(art)};"
        )
        kept = {"cache-control": "private, max-age=31536000, immutable"}
        return Response(script, headers=kept, media_type="text/javascript")

    def error(self, request: HTTPConnection, problem: Problem) -> Response:
        """A page of a deleted house waits for it to be restored, and a pupil's leads to class."""
        waits = problem == PROBLEMS[Reason.DELETED] and request.scope["method"] == "GET"
        dismissed = problem.sentence == PROBLEMS[Reason.BACK_TO_CLASS].sentence
        entrance = problem.detail if dismissed else ""
        return self.page(request, "error.html", problem, waits=waits, entrance=entrance)

    def go_to(self, path: str) -> Response:
        return RedirectResponse(self._prefix + path, 303)
