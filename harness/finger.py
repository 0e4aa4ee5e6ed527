"""A tap that lands on its target while the page takes taps, in any browser. See finger.js."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness.waiting import PATIENCE

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
OUTCOME = f"finger.outcome({PATIENCE * 1000})"


def land(
    aim: Callable[[], dict[str, Any]], touch: Callable[[float, float], str], *, insists: bool
) -> None:
    """Aims and touches until a tap has reached its target. What the page makes of that one is the
    test's business, but a finger that `insists` taps again when a move asks whether it is meant."""
    deadline = time.monotonic() + PATIENCE
    enough = {"landed"} if insists else {"landed", "asked"}
    while not (aimed := aim()).get("reached"):
        outcome = touch(*aimed["spot"]) if "spot" in aimed else aimed["hindrance"]
        if outcome in enough and not aimed.get("isStep"):
            return
        assert time.monotonic() < deadline, f"gave up tapping: {outcome}"
