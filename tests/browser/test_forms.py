"""What a page keeps, and what it finds out by itself: typed text, the language, the date."""

import json

import pytest
from playwright.sync_api import expect

from harness.house import house_after

BACK_FROM_MEMORY = "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"


def switch(phone, language):
    page = phone.page
    phone.tap(page.locator(f"a[hreflang={language}]"))
    expect(page.locator("html")).to_have_attribute("lang", language)
    page.wait_for_load_state()


def excuse(phone, status):
    """Chromium itself complains of every refusal."""
    phone.page.goto("about:blank")
    phone.errors = [error for error in phone.errors if f"status of {status}" not in error]


def test_typed_text_survives_a_change_of_language(lobby, phone):
    guest = phone()
    page = guest.page
    page.fill("#code", "ABC")
    switch(guest, "en")
    expect(page.locator("#code")).to_have_value("ABC")
    [host] = lobby("Máma")
    guest.open(guest.origin + host.link)
    page.fill("#join-name", "Žofie")
    switch(guest, "cs")
    guest.connected()
    host.post("name", colour="red", name="Maminka")
    expect(page.locator("#place-red")).to_contain_text("Maminka")
    expect(page.locator("#join-name")).to_have_value("Žofie")


def test_a_refused_name_gives_way_to_the_true_one(lobby, phone):
    host, _guest = lobby("Máma", "Pepa")
    mother = phone(host)
    mother.reach(mother.page.locator("#name-red"))
    mother.page.fill("#name-red", "Pepa")
    mother.page.keyboard.press("Enter")
    mother.page.wait_for_selector("#notice:not(:empty)")
    expect(mother.page.locator("#name-red")).to_have_value("Máma")
    excuse(mother, 409)


def test_a_name_that_is_too_long_stays_to_be_put_right(lobby, phone):
    [host] = lobby("Máma")
    mother = phone(host)
    field, too_long = mother.page.locator("#name-red"), "Maxmiliána Nováková-Malá!"
    mother.reach(field)
    field.fill(too_long)
    field.press("Enter")
    expect(mother.page.locator("#notice")).to_contain_text("24")
    host.join("Pepa")
    expect(mother.page.locator("#place-blue")).to_contain_text("Pepa")
    expect(field).to_have_value(too_long)
    field.fill(too_long[:-1])
    field.press("Enter")
    expect(mother.page.locator("#place-red .name")).to_have_text(too_long[:-1])
    excuse(mother, 422)


@pytest.mark.parametrize("first_visit", [False, True])
def test_the_last_choice_of_language_holds_after_back_and_reload(lobby, phone, first_visit):
    [host] = lobby("Máma")
    reader = phone(language="en")
    page = reader.page
    if first_visit:
        reader.context.clear_cookies()
    reader.open(f"{reader.origin}{host.link}?lang=cs")
    page.wait_for_url(reader.origin + host.link)
    page.goto(reader.origin)
    switch(reader, "en")
    while host.link not in page.url:
        page.go_back()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_a_page_that_comes_back_from_memory_catches_up(phone):
    """The event stands in for the back-forward cache, which Playwright turns off."""
    reader = phone()
    page = reader.page
    mark = page.locator("#import [name=page]")
    before = mark.input_value()
    page.evaluate(BACK_FROM_MEMORY)
    expect(mark).not_to_have_value(before)
    reader.context.new_page().goto(f"{reader.origin}/parents?lang=en")
    page.evaluate(BACK_FROM_MEMORY)
    expect(page.locator("html")).to_have_attribute("lang", "en")


@pytest.mark.parametrize("leaf", ["", "/chronicle"])
def test_a_phone_comes_back_by_itself_to_a_restored_house(house, phone, leaf):
    host, guest = house()
    child = phone(guest)
    child.page.goto("about:blank")
    host.do("delete")
    child.page.goto(child.origin + host.link + leaf)
    child.page.wait_for_selector("[data-error='410']")
    host.post("restore")
    child.page.wait_for_selector(".book" if leaf else "#room")
    excuse(child, 410)


def test_dates_are_the_readers(device, phone):
    file = house_after(1)
    file["chronicle"][0]["at"] = "2026-07-10T00:30:00Z"
    host = device()
    host.upload(json.dumps(file).encode())
    host.join("Máma")
    reader = phone(path=None, language="en")
    page = reader.page
    clock = reader.context.new_cdp_session(page)
    clock.send("Emulation.setTimezoneOverride", {"timezoneId": "America/Chicago"})
    reader.take_over(host)
    device().visit(host.link).join("Teta")
    expect(page.locator("#places")).to_contain_text("Teta")
    expect(page.locator("time")).to_have_text("July 9, 2026")
    page.goto(f"{reader.origin}{host.link}/chronicle?lang=cs")
    expect(page.locator("time")).to_have_text("9. července 2026")


def test_a_second_tap_before_the_robot_shows_adds_no_other(lobby, phone, wifi):
    [host] = lobby("Máma")
    mother = phone(host, wifi=wifi, clock_stopped=True)
    wifi.kill_sockets()
    for action in ("bot:normal", "bot:normal"):
        mother.button(action).evaluate("button => button.click()")
        mother.page.clock.run_for(500)
    mother.page.clock.resume()
    # Taps arrive in order, so this one comes after any second robot.
    mother.tap("start")
    mother.page.wait_for_selector("#room[data-status=playing]")
    assert len(host.look().pieces) == 2


def test_with_cookies_blocked_the_page_says_so(lobby, phone):
    [host] = lobby("Máma")
    guest = phone(path=host.link, language="en")
    guest.connected()
    # An answer that is still on its way could bring a cookie.
    guest.page.wait_for_load_state("networkidle")
    guest.context.clear_cookies()
    guest.tap(guest.page.locator("#join-blue"))
    expect(guest.page.locator("#notice")).to_contain_text("needs a cookie")
    assert host.look().has("#place-blue[data-free]")
    excuse(guest, 403)
