"""A list of pupils, for a new class or for adding to one, and the preview that she confirms."""

import asyncio
import secrets
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import msgspec
from fastapi import Response
from msgspec.structs import replace

from app.classes import lists, pupils
from app.classes.document import MOST_PUPILS
from app.classes.lists import proposal, rows
from app.classes.lists.columns import Role
from app.classes.lists.proposal import Draft, Entry
from app.games.chance import Chance
from app.rooms.refusals import Reason, RefusalError, require
from app.store import classes
from app.web.guards import forms, once
from app.web.rendering.errors import Problem, problem_for
from app.web.routing import Request, Router
from app.web.school import workbooks
from app.web.school.access import class_behind

router = Router()
Form = Mapping[str, str]

# No game waits for a spreadsheet, and only one at a time takes memory.
_reader = ThreadPoolExecutor(1, "lists")


@router.page("/classes")
async def new(request: Request) -> Response:
    return _page(request, "school/new.html", {})


@router.post("/classes")
async def create(request: Request) -> Response:
    return await _receive(request, [])


@router.post("/c/{key}/pupils")
async def add(request: Request) -> Response:
    roster = await request.site.classes.read(await class_behind(request))
    return await _receive(request, [pupil.name for pupil in roster.class_.pupils])


async def _receive(request: Request, present: Sequence[str]) -> Response:
    """A list, or its preview coming back. With no key in the path, it is for a new class."""
    key = request.path_params.get("key")
    form: Form = {}
    try:
        form, file = await forms.read(request, lists.LARGEST_FILE, Reason.LIST_TOO_LARGE)
        draft, entries, is_settled = await asyncio.get_running_loop().run_in_executor(
            _reader, lambda: _corrected(form) if "draft" in form else _read(form, file, present)
        )
    except RefusalError as refusal:
        return _page(request, "school/new.html", form, problem_for(refusal))

    def preview(problem: Problem | None = None, refused: Entry | None = None) -> Response:
        shown = {entry.id: entry for entry in entries}
        more = {"draft": draft, "carried": msgspec.json.encode(draft).decode(), "entries": shown}
        return _page(request, "school/preview.html", form, problem, refused=refused, **more)

    if "again" in form or (forms.PAGE in form and "draft" not in form):
        return preview()
    if not is_settled:
        return preview(problem_for(RefusalError(Reason.LIST_UNSEEN)))
    listed: list[str] = []
    for entry in (each for each in entries if each.ticked):
        try:
            listed.append(proposal.checked(entry.name, [*draft.present, *listed]))
        except RefusalError as refusal:
            return preview(problem_for(refusal), entry)
    try:
        require(listed, Reason.LIST_NOBODY)
        if key:
            which, device = await class_behind(request), request.visitor.device
            await request.site.classes.change(which, device, lambda r, _tap: pupils.add(r, listed))
        else:
            key = await _create(request, form, listed)
    except RefusalError as refusal:
        return preview(problem_for(refusal))
    return request.go_to(f"/c/{key}")


def _read(
    form: Form, file: forms.File | None, present: Sequence[str]
) -> tuple[Draft, list[Entry], bool]:
    """Our proposal, and whether it is the only way to read the list."""
    sheets = []
    if file:
        require(len(file.data) <= lists.LARGEST_FILE, Reason.LIST_TOO_LARGE)
        is_workbook = workbooks.is_workbook(file.data)
        sheets = workbooks.read(file.data) if is_workbook else [("", rows.of_file(file.data))]
        sheets = [(f"{file.name} {title}".strip()[:100] or "?", each) for title, each in sheets]
    pasted = rows.of_text(form.get("pupils", ""))
    draft, is_plain = proposal.draft_of(pasted, sheets, present)
    return draft, proposal.entries(draft), is_plain


def _corrected(form: Form) -> tuple[Draft, list[Entry], bool]:
    """The preview with her corrections, and whether she has seen the names that it now gives."""
    try:
        shown = msgspec.json.decode(form["draft"], type=Draft)
        rows.require_small([sheet.rows for sheet in shown.sheets])
        sheets = [
            replace(
                sheet,
                roles=[Role(form.get(f"column-{at}-{n}", r)) for n, r in enumerate(sheet.roles)],
                used=len(shown.sheets) == 1 or f"use-{at}" in form,
            )
            for at, sheet in enumerate(shown.sheets)
        ]
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise RefusalError(Reason.MALFORMED) from None
    draft = replace(shown, sheets=sheets)
    proposed, entries = {each.id: each for each in proposal.entries(shown)}, proposal.entries(draft)
    for entry in entries:
        # What she left as it was follows the columns. What she changed stays.
        if before := proposed.get(entry.id):
            name, ticked = form.get(f"name-{entry.id}", before.name), f"take-{entry.id}" in form
            entry.name = entry.name if name == before.name else name
            entry.ticked = entry.ticked if ticked == before.ticked else ticked
    return draft, entries, draft == shown


async def _create(request: Request, form: Form, listed: Sequence[str]) -> str:
    name = form.get("class", "")
    class_ = pupils.open_class(request.visitor.device, name, listed, Chance(secrets.randbelow))
    request.site.limits.count_new_room(request.visitor)
    key = once.token_for(request, form.get(forms.PAGE, ""), name, *listed)
    await classes.create(request.site.database, class_, key)
    return key


def _page(
    request: Request, template: str, form: Form, problem: Problem | None = None, **more: object
) -> Response:
    key = request.path_params.get("key")
    return request.page(
        template,
        problem,
        here=request.href(f"/c/{key}") if key else None,
        typed=form,
        nonce=form.get(forms.PAGE) or secrets.token_hex(12),
        largest=lists.LARGEST_FILE,
        most=MOST_PUPILS,
        **more,
    )
