"""axe, run on screen after screen."""

from pathlib import Path

from playwright.sync_api import Page

STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# What is still fading in has neither its colour nor its size. The sprites are most of a page,
# and are hidden from everybody.
# The page goes on between two of axe's rules, so a fault counts only on one that has held still.
_RUN = """async (standards) => {
  let faults;
  await finger.until(async () => {
    if ("busy" in document.documentElement.dataset) return false;
    await document.fonts.ready;
    for (const animation of document.getAnimations())
      if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    let changed = false;
    const changes = new MutationObserver(() => (changed = true));
    changes.observe(document, {subtree: true, childList: true, attributes: true});
    const {violations} = await axe.run({exclude: [".sprites"]}, {
      runOnly: standards,
      rules: {"label-content-name-mismatch": {enabled: true}},
      resultTypes: ["violations"],
      preload: false,
    });
    changes.disconnect();
    faults = violations.flatMap(({id, nodes}) =>
      nodes.map(({target, failureSummary}) => `${id} at ${target}: ${failureSummary}`));
    return !faults.length || !changed;
  }, 30000);
  return faults ?? ["the page stays busy"];
}"""


class Audit:
    def __init__(self, node_tools: Path) -> None:
        self._axe = (node_tools / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
        self.faults: list[str] = []

    def __call__(self, screen: str, page: Page) -> None:
        if not page.evaluate("'axe' in window"):
            page.evaluate(self._axe)
        self.faults += [f"{screen}: {fault}" for fault in page.evaluate(_RUN, STANDARDS)]
