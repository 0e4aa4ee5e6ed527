"""A third game must need nothing but its own folders and a line in the registry."""

import re
from pathlib import Path

import pytest

from app.games.registry import GAMES

ROOT = Path(__file__).parent.parent
REGISTRY = ROOT / "app" / "games" / "registry.py"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_shared_code_template_or_style_names_a_game(game):
    spellings = re.sub("[-_]", "[-_ ]?", f"{game.id}|{game.folder}")
    name = re.compile(f"(?<![a-z])({spellings})(?![a-z])", re.IGNORECASE)
    shared = [
        path
        for folder in ("app", "migrations", "static", "templates")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".js", ".css", ".svg")
        and game.folder not in path.relative_to(ROOT).parts
    ]
    assert [path for path in shared if name.search(path.read_text(encoding="utf-8"))] == [REGISTRY]
