"""What a `Forked` process starts with: the imports, and all that depends only on our files."""

import gc
from functools import cache

import aiosqlite  # noqa: F401
import sqlalchemy.dialects.sqlite.aiosqlite  # noqa: F401
import uvicorn.lifespan.on
import uvicorn.loops.auto

import app.cli
import app.web.application  # noqa: F401
import harness.forked  # noqa: F401
from app.server.tunnel import Tunnel
from app.settings import Settings
from app.web.rendering import game_files, languages, pages, templating

uvicorn.loops.auto.auto_loop_factory()

# Catalogues and templates are most of what is left of a start. Each process gets its own copy.
pages.translations = game_files.translations = cache(languages.translations)
pages.environment = game_files.environment = cache(templating.environment)
game_files.check = cache(game_files.check)
game_files.check()
for environment in pages.Pages(Settings.model_construct(), Tunnel())._envs.values():
    for name in environment.list_templates(["html"]):
        environment.get_template(name)

# Or each process's first collection would copy every page.
gc.freeze()
