"""What a `Forked` process starts with."""

import gc

import aiosqlite  # noqa: F401
import sqlalchemy.dialects.sqlite.aiosqlite  # noqa: F401

import app.cli
import app.web.application  # noqa: F401
import harness.forked  # noqa: F401
from app.web.rendering.languages import LANGUAGES, translations

for language in LANGUAGES:
    translations(language)

# Or each process's first collection would copy every page.
gc.freeze()
