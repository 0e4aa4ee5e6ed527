"""A page that shows a class with its lesson."""

from typing import Any, NamedTuple

from fastapi import Response

from app.classes.roster import Roster
from app.classes.view import Overview
from app.web.rendering.errors import Problem
from app.web.routing import Request
from app.web.school.access import class_behind


class ClassPage(NamedTuple):
    request: Request
    roster: Roster
    lesson: Overview
    here: str = ""
    """The address of the teacher's page. It may hold her key, so the projector's is empty."""

    def show(self, template: str, problem: Problem | None = None, **more: Any) -> Response:
        entrance = f"/k/{self.roster.class_.entrance}"
        return self.request.page(
            template,
            problem,
            lesson=self.lesson,
            here=self.here,
            entrance=self.request.href(entrance),
            invite=self.request.invite(entrance),
            **more,
        )


async def for_the_teacher(request: Request) -> ClassPage:
    roster, lesson = await request.site.classes.watch(await class_behind(request), teacher=True)
    return ClassPage(request, roster, lesson, request.href(f"/c/{request.path_params['key']}"))
