"""Static files, the manifest and the health check."""

from fastapi import HTTPException, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from app.store import rooms
from app.store.database import DatabaseError
from app.web.rendering import assets
from app.web.routing import Request, Router

router = Router()


@router.page("/static/{release}/{path:path}")
async def static(request: Request, release: str, path: str) -> Response:
    return _file(request, release, path, ())


@router.get("/r/{token}/static/art.js")
async def art(request: Request) -> Response:
    return request.site.pages.art(request, await request.room())


@router.page("/r/{token}/static/{release}/{path:path}")
async def unsealed(request: Request, release: str, path: str) -> Response:
    """The same files through a house's link, with those that it has earned in any game."""
    room = (await request.room()).room
    earned = [
        folder
        for game, legacy, campaign in room.campaigns
        for folder in assets.sealed_folders(game.folder, legacy.unsealed(campaign))
    ]
    return _file(request, release, path, tuple(earned))


def _file(request: Request, release: str, path: str, unsealed: tuple[str, ...]) -> Response:
    # The sealed sheets that a game uses come in one answer, to spare a phone its round trips.
    more = dict.fromkeys(filter(None, request.query_params.get("with", "").split(",")))
    sealed = [path, *more] if assets.is_sealed(path) else more
    known = all(each in assets.files() for each in (path, *more))
    if not (known and all(each.startswith(unsealed) for each in sealed)):
        raise HTTPException(404)
    body = b"".join(assets.files()[each] for each in (path, *more))
    keep = (
        f"{'private' if unsealed else 'public'}, max-age=31536000, immutable"
        if release == assets.release()
        else "no-cache"
    )
    headers = {"cache-control": keep}
    # Once for each file. The middleware would spend 12 ms on all of them for every new device.
    takes_gzip = "gzip" in request.headers.get("accept-encoding", "")
    if takes_gzip and not more and len(assets.zipped(path)) < len(body):
        body = assets.zipped(path)
        headers |= {"content-encoding": "gzip", "vary": "accept-encoding"}
    return Response(body, headers=headers, media_type=assets.media_type(path))


@router.page("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    return _manifest(request, "/")


@router.page("/r/{token}/manifest.webmanifest")
async def manifest_of_a_house(request: Request, token: str) -> Response:
    """On iOS 16 an app on the home screen starts with no cookie, so the home page lists nothing."""
    await request.house()
    return _manifest(request, f"/r/{token}")


def _manifest(request: Request, start: str) -> Response:
    described = assets.manifest(request.site.settings.prefix, start)
    return JSONResponse(described, media_type="application/manifest+json")


@router.page("/healthz")
async def health(request: Request) -> Response:
    database = request.site.database
    if database.is_out_of_space():
        return PlainTextResponse("the disk is full", 503)
    try:
        await rooms.ping(database)
    except DatabaseError:
        return PlainTextResponse("the database does not answer", 503)
    return PlainTextResponse("ok")
