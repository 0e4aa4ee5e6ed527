"""A picture flies on every screen, and is in nobody's way."""

from tests.support.layout import faults

_MORPHS = "window.morphs = 0; document.addEventListener('morphed', () => (window.morphs += 1))"
# Holds each picture where it lands, so that a slow machine can still look at it.
_HOLD = """() => {
  const later = setTimeout, animate = Element.prototype.animate;
  window.setTimeout = (work, ms) => String(work).includes("land(") || later(work, ms);
  SVGElement.prototype.animate = function (...given) {
    // The layout check makes things solid by an animation of its own.
    if (!this.closest("#flights") || given[0].pointerEvents) return animate.apply(this, given);
  };
}"""


def test_a_child_claps_and_claps_while_another_is_about_to_roll(lobby, device, phone):
    red, blue = lobby("Máma", "Pepa")
    granny = device().visit(red.do("start").link)
    granny.connect()
    child, mother = phone(blue, size=(320, 568)), phone(red, motion=True)
    mother.page.wait_for_selector("[data-hinted]")
    for script in (_MORPHS, _HOLD):
        mother.page.evaluate(script)

    child.press("#react")
    child.page.tap("#fan [value='react:clap']", trial=True)
    child.page.eval_on_selector(
        "#fan [value='react:clap']", "clap => { for (let tap = 0; tap < 150; tap++) clap.click() }"
    )
    granny.do("react:heart")
    flown = mother.page.locator("#flights [data-reaction]")
    flown.nth(4).wait_for()
    assert mother.page.locator("#flights [data-reaction=clap][data-colour=blue]").count() == 4
    assert mother.page.locator("#flights [data-reaction=heart]:not([data-colour])").count() == 1
    assert faults(mother.page, ["[data-hinted]", ".prompt p"]) == []
    assert mother.page.evaluate("morphs") == 0

    mother.tap("roll")
    child.at(2)
    assert child.page.locator("#notice").text_content() == ""
    mother.tap(mother.page.locator("#reactions-switch"))
    child.page.wait_for_selector("#react", state="hidden")
