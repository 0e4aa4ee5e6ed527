"""What docs/hosting.md prints, so that tests use it as a reader would."""

import re
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).parents[1]
TEXT = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")


def section(heading: str) -> str:
    return TEXT.split(f"\n## {heading}\n")[1].partition("\n## ")[0]


def block(language: str, text: str = TEXT) -> str:
    """The first one in that language."""
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


def for_several(language: str, ports: Sequence[int]) -> str:
    """The recipe that routes rooms, with these two ports for its own."""
    ours = dict(zip(("8001", "8002"), ports, strict=True))
    recipe = block(language, section("Several servers"))
    return re.sub(r":(800[12])\b", lambda found: f":{ours[found[1]]}", recipe)
