"""Whether a screen fits: nothing to scroll to, and nothing cut off, covered or too small."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from playwright.sync_api import Page

Size = tuple[int, int]

PHONES = ((320, 568), (360, 640), (390, 844))
ON_ITS_SIDE, TABLET, TV = (640, 360), (1024, 768), (1920, 1080)
SIZES = (*PHONES, ON_ITS_SIDE, TABLET, TV)

_FAULTS = Path(__file__).with_suffix(".js").read_text()


def at_each_size(page: Page, sizes: Iterable[Size] = SIZES) -> Iterator[Size]:
    """Resizes the page to each in turn, beginning with the size that it has."""
    now = page.viewport_size["width"], page.viewport_size["height"]
    for width, height in sorted(sizes, key=lambda size: size != now):
        page.set_viewport_size({"width": width, "height": height})
        yield width, height


def faults(page: Page, needed: Iterable[str] = (), *, may_cover: Iterable[str] = ()) -> list[str]:
    """`needed` selects what the choice depends on: each must match, and nothing may lie over it
    but what `may_cover` selects. A piece may stand on a control."""
    return page.evaluate(_FAULTS, {"needed": list(needed), "mayCover": list(may_cover)})


def faults_at_every_size(
    page: Page,
    needed: Iterable[str] = (),
    *,
    may_cover: Iterable[str] = (),
    sizes: Iterable[Size] = SIZES,
) -> list[str]:
    needed, may_cover, found = list(needed), list(may_cover), []
    for width, height in at_each_size(page, sizes):
        found += [
            f"{width}x{height}: {fault}" for fault in faults(page, needed, may_cover=may_cover)
        ]
    return found
