"""Static files, the manifest and the health check."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from app.games.registry import GAMES
from app.store import rooms
from app.store.database import DatabaseError
from app.web.rendering import assets, joining
from app.web.rendering.pages import takes_gzip
from app.web.site import room_at, site_of

router = APIRouter()


@router.api_route("/static/{release}/{path:path}", methods=["GET", "HEAD"])
async def static(request: Request, release: str, path: str) -> Response:
    return _file(request, release, path, ())


@router.get("/r/{token}/static/art.js")
async def art(request: Request, token: str) -> Response:
    site = site_of(request)
    return site.pages.art(request, await room_at(request, token))


@router.api_route("/r/{token}/static/{release}/{path:path}", methods=["GET", "HEAD"])
async def unsealed(request: Request, token: str, release: str, path: str) -> Response:
    """The same files through a house's link, with those that it has earned in any game."""
    room = (await room_at(request, token)).room
    earned = [
        folder
        for game, campaign in room.campaigns.items()
        if (legacy := GAMES[game].legacy)
        for folder in assets.sealed_folders(GAMES[game].folder, legacy.unsealed(campaign))
    ]
    return _file(request, release, path, tuple(earned))


def _file(request: Request, release: str, path: str, unsealed: tuple[str, ...]) -> Response:
    if path in ("joined.css", "joined.js"):
        joined = _joined(request, path, unsealed)
        body, zipped = joined.body, joined.zipped
    elif path in assets.files() and _is_open(path, unsealed):
        body, zipped = assets.files()[path], assets.zipped(path)
    else:
        raise HTTPException(404)
    keep = (
        f"{'private' if unsealed else 'public'}, max-age=31536000, immutable"
        if release == assets.release()
        else "no-cache"
    )
    headers = {"cache-control": keep}
    # Once for each file. The middleware would spend 12 ms on all of them for every new device.
    if takes_gzip(request) and len(zipped) < len(body):
        body = zipped
        headers |= {"content-encoding": "gzip", "vary": "accept-encoding"}
    return Response(body, headers=headers, media_type=assets.media_type(path))


def _joined(request: Request, path: str, unsealed: tuple[str, ...]) -> joining.Joined:
    def named(field: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, request.query_params.get(field, "").split(","))))

    files, after, is_css = named("files"), named("after"), path.endswith(".css")
    fits = joining.is_sheet if is_css else joining.is_module
    if files and all(fits(each) and _is_open(each, unsealed) for each in files + after):
        joined = joining.styles(files) if is_css else joining.scripts(files, after)
        if all(_is_open(each, unsealed) for each in joined.paths):
            return joined
    raise HTTPException(404)


def _is_open(path: str, unsealed: tuple[str, ...]) -> bool:
    return not assets.is_sealed(path) or path.startswith(unsealed)


@router.api_route("/manifest.webmanifest", methods=["GET", "HEAD"])
async def manifest(request: Request) -> Response:
    described = assets.manifest(site_of(request).settings.prefix)
    return JSONResponse(described, media_type="application/manifest+json")


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health(request: Request) -> Response:
    database = site_of(request).database
    if database.is_out_of_space():
        return PlainTextResponse("the disk is full", 503)
    try:
        await rooms.answers(database)
    except DatabaseError:
        return PlainTextResponse("the database does not answer", 503)
    return PlainTextResponse("ok")
