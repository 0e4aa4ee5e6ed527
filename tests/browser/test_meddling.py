"""What a browser does to pages by itself leaves the game as it is drawn."""

import io

from PIL import Image

from harness.race import race


def luminance(colour):
    linear = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def picture(target):
    return Image.open(io.BytesIO(target.screenshot(animations="disabled"))).convert("RGB")


def pips_contrast(five):
    """Between the middle pip and the face beside it."""
    die = picture(five)
    spots = ((die.width * across, die.height * 0.48) for across in (0.5, 0.25))
    dark, light = sorted(luminance(die.getpixel(spot)) for spot in spots)
    return (light + 0.05) / (dark + 0.05)


def test_forced_dark_and_forced_colours_change_nothing(table, phone):
    red, _blue = table(race(tap=("red",)).roll(5, "+", 2))
    page = phone(red, painted=True).page
    five, seats = page.locator("#room svg[data-die='5']").first, page.locator("#room .seats")
    drawn = picture(seats).tobytes()

    # A phone that darkens pages also says that it prefers them dark.
    page.emulate_media(color_scheme="dark")
    browser = page.context.new_cdp_session(page)
    browser.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert pips_contrast(five) > 7
    assert picture(seats).tobytes() == drawn

    browser.send("Emulation.setAutoDarkModeOverride", {"enabled": False})
    page.emulate_media(forced_colors="active")
    assert pips_contrast(five) > 7
    assert picture(seats).tobytes() == drawn


def test_a_room_asks_not_to_be_translated_linked_or_resized_and_the_rules_may_be_read(lobby, phone):
    [host] = lobby("Máma")
    mother = phone(host)
    page = mother.page
    assert (
        page.evaluate(
            "[...document.querySelectorAll('body :not(svg, svg *)')].some(e => e.translate)"
        )
        is False
    )
    assert "telephone=no" in page.get_attribute("meta[name=format-detection]", "content")
    assert page.evaluate("getComputedStyle(document.body).textSizeAdjust") == "100%"
    page.goto(f"{mother.origin}/rules/raz-dva")
    assert page.evaluate("document.querySelector('main').translate") is True
