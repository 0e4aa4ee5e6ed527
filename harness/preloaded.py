"""What a `Forked` process starts with: the imports, and all that depends only on our files."""

import asyncio
import gc
import tempfile
from functools import cache

import httpx
import uvicorn.lifespan.on
import uvicorn.loops.auto

import app.cli  # noqa: F401
import harness.forked  # noqa: F401
from app.games.registry import GAMES
from app.settings import Settings
from app.store.database import migrate
from app.web.addresses import listening_on
from app.web.application import create_app
from app.web.rendering import game_files, languages, pages, templating
from harness.ports import LOOPBACK


async def _rehearse(folder: str) -> None:
    """A first request loads much that the next ones find ready. This listens on no port."""
    listening_on(LOOPBACK)
    application = create_app(Settings.model_construct(database_url=f"sqlite:///{folder}/sqlite"))
    site = application.state.site
    for environment in site.pages._envs.values():
        for name in environment.list_templates(["html"]):
            environment.get_template(name)
    await migrate(site.database)
    # A broken page is for its own tests to report.
    transport = httpx.ASGITransport(application, raise_app_exceptions=False)
    async with httpx.AsyncClient(transport=transport, base_url=f"http://{LOOPBACK}") as http:
        for path in ("/healthz", "/"):
            await http.get(path)
        for path, form in [("/houses", {}), *(("/rooms", {"game": game}) for game in GAMES)]:
            link = (await http.post(path, data=form)).headers["location"]
            for action in ("bot:easy", "start"):
                await http.post(f"{link}/act", data={"action": action, "version": 0})
                await http.get(link)
    await site.database.close()


uvicorn.loops.auto.auto_loop_factory()

# Catalogues and templates are most of what is left of a start. Each process gets its own copy.
pages.translations = game_files.translations = cache(languages.translations)
pages.environment = game_files.environment = cache(templating.environment)
with tempfile.TemporaryDirectory() as folder:
    asyncio.run(_rehearse(folder))

# Or each process's first collection would copy every page.
gc.collect()
gc.freeze()
