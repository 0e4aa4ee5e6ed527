"""For a long test that is not about time."""

from playwright.sync_api import Page

# Longer timers watch the connection, and must keep their length. So must those of a second or more
# that start as a tap is sent: they wait for the server, and would send the tap again.
_SHORTEN_THE_PAUSES = """(times) => {
  const later = setTimeout;
  let longest = 3000;
  addEventListener("submit", () => {
    longest = 999;
    later(() => (longest = 3000));
  }, true);
  window.setTimeout = (task, ms) => later(task, ms <= longest ? ms / times : ms);
}"""


def hurry(page: Page, times: int = 10) -> None:
    """Until the page is loaded again, its pauses are so many times shorter."""
    page.evaluate(_SHORTEN_THE_PAUSES, times)


_CATCH_THE_LONG_PAUSE = """() => {
  const later = setTimeout;
  window.setTimeout = (task, ms) =>
    ms === 12000 ? void (window.endPause = task) : later(task, ms);
}"""


def catch_long_pauses(page: Page) -> None:
    """From the next tap on, the long pause after which a hint comes ends only by `dither`."""
    page.evaluate(_CATCH_THE_LONG_PAUSE)


def dither(page: Page) -> None:
    page.evaluate("window.endPause?.()")
