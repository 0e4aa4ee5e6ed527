"""The styles keep to the layers, sizes and scale of `z-index` that css/tokens.css declares."""

import re
from collections.abc import Iterator

import pytest

from app import folders

TOKENS = (folders.STATIC / "css/tokens.css").read_text(encoding="utf-8")
LAYERS = re.findall(r"^@layer (.+);", TOKENS, re.MULTILINE)[0].split(", ")
SIZES = re.findall(r"^ \* .+?  +((?:page )?\(.+\))$", TOKENS, re.MULTILINE)
NO_SIZES = ["print", "(prefers-reduced-motion: reduce)", "(pointer: coarse)"]
SCALE = [f"var({name})" for name in re.findall(r"(--z-[\w-]+):", TOKENS)]


def strays(sheet: str) -> Iterator[str]:
    sheet = re.sub(r"/\*.*?\*/", "", sheet, flags=re.DOTALL)
    yield from (name for name in re.findall(r"@layer ([^;{]+) {", sheet) if name not in LAYERS)
    # A component may ask about its own container as it likes.
    for queries in re.findall(r"@(?:media|container(?= page))\s*([^{]+)", sheet):
        yield from (each for each in queries.strip().split(", ") if each not in SIZES + NO_SIZES)
    for height in re.findall(r"z-index:\s*([^;}]+)", sheet):
        if height not in SCALE and not re.fullmatch(r"-1|\d", height):
            yield height


def test_our_sheets_keep_to_what_is_declared():
    sources = set(folders.STATIC.rglob("*.css")) - set(folders.STATIC.glob("built/**/*"))
    sheets = {path: path.read_text(encoding="utf-8") for path in sources}
    assert any("@media" in sheet for sheet in sheets.values())
    assert [(path, stray) for path, sheet in sheets.items() for stray in strays(sheet)] == []


@pytest.mark.parametrize(
    ("sheet", "stray"),
    [
        ("@layer screen { a { top: 0; } }", "screen"),
        ("@media print, (min-width: 700px) { a { top: 0; } }", "(min-width: 700px)"),
        ("@container page (max-width: 20rem) { a { top: 0; } }", "page (max-width: 20rem)"),
        ("a { z-index: 10; }", "10"),
        ("a { z-index: var(--z-menu); }", "var(--z-menu)"),
    ],
)
def test_what_is_not_declared_is_caught(sheet, stray):
    assert list(strays(sheet)) == [stray]
