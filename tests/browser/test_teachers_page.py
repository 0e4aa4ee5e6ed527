"""The teacher's page and the projector's, live."""

from tests.classes.test_wrong_taps import answer, dealt
from tests.support.audit import Audit
from tests.support.classroom import NAMES, Classroom
from tests.support.layout import TABLET, TV

_CUT_OFF = """() => [...document.querySelectorAll(".called, .letters, .scan, .runner")]
  .filter((part) => {
    const box = part.getBoundingClientRect();
    const cut = part.matches(".called") && part.scrollWidth > part.clientWidth;
    const tiny = parseFloat(getComputedStyle(part).fontSize) < innerHeight / 60;
    return cut || tiny || box.right > innerWidth || box.bottom > innerHeight;
  })
  .map((part) => part.textContent || part.className)"""


def test_her_page_follows_the_lesson_and_keeps_what_she_is_typing(
    start_server, device, phone, node_tools
):
    server, audit = start_server(), Audit(node_tools)
    class_ = Classroom(lambda: device(server))
    laptop = phone(server=server, path=class_.teacher.link, size=(1280, 720))
    page, adam = laptop.page, class_.ids["Adam"]
    loads = laptop.loads

    page.click("#list > summary")
    page.click("#care > summary")
    page.fill("#pupils", "Zuzka")
    class_.tablet("Adam", "Bára")
    page.wait_for_selector(f"#undo-{adam}")
    assert page.input_value("#pupils:focus") == "Zuzka"
    audit("before the lesson", page)

    page.fill(f"#name-{adam}", "Bára")
    page.press(f"#name-{adam}", "Enter")
    page.wait_for_selector("#notice:not(:empty)")
    page.fill(f"#name-{adam}", "Áďa")
    page.press(f"#name-{adam}", "Enter")
    page.wait_for_selector('[data-name="Áďa"]')
    assert laptop.loads == loads
    page.click("#add button")
    page.click("#confirming #create")
    page.wait_for_selector('[data-name="Zuzka"]')
    page.wait_for_load_state()
    assert page.input_value("#pupils") == ""
    loads = laptop.loads

    page.dblclick("#next")
    page.wait_for_selector("[data-race]")
    page.click("#again summary")
    laptop.may_lose_connection = True
    server.kill()
    page.wait_for_selector("#offline")
    server.start()
    page.wait_for_selector("#offline", state="hidden")
    assert page.is_visible("#lesson:not([data-paused]) #again form")
    audit("in the lesson", page)
    assert (audit.faults, laptop.loads) == ([], loads)

    class_.teacher.post("relink")
    page.wait_for_selector('[data-error="404"]')
    laptop.errors = [e for e in laptop.errors if "status of 4" not in e]


def test_she_takes_answers_back_and_replaces_her_key_during_a_lesson(device, phone, node_tools):
    class_, audit = Classroom(device), Audit(node_tools)
    answer(dealt(class_, "Adam", "Bára"), 4)
    old, adam = class_.teacher.link.rpartition("/")[2], class_.ids["Adam"]
    page = phone(path=class_.teacher.link, size=(1280, 720)).page
    assert old not in page.url + page.content()
    page.click(f"#freeing-{adam} summary")
    audit("the two ways to free a name", page)
    page.click(f"#undo-{adam}")
    page.wait_for_selector(f"#pupil-{adam}:not([data-come])")
    assert "Adam" not in class_.teacher.get("sums.csv").text

    for step in ("#to-the-key", "#relink summary", "#relink button"):
        page.click(step)
    page.wait_for_selector("#key")
    new = page.input_value("#key").rpartition("/")[2]
    assert (len(new), new != old, new in page.url) == (32, True, False)
    audit("her key", page)
    page.emulate_media(media="print")
    assert page.is_hidden("#key")
    assert audit.faults == []


def test_the_projector_has_room_for_forty(device, phone, node_tools):
    class_, audit = Classroom(device, ("Maxmiliánek-Bartoloměj", *NAMES[1:])), Audit(node_tools)
    wall = phone(path=f"{class_.entrance}/tv", size=TABLET)
    page, ids = wall.page, list(class_.ids.values())

    def fits(screen):
        for width, height in (TABLET, TV):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("document.fonts.ready")
            assert page.evaluate(_CUT_OFF) == [], (screen, width)
        audit(screen, page)

    for pair in zip(ids[::2], ids[1::2], strict=True):
        tablet = device()
        for pupil in pair:
            tablet.http.post(f"{class_.entrance}/join", data={"pupil": pupil})
    page.wait_for_selector("[data-arrived]:nth-child(40)")
    fits("coming in")
    class_.do("deal:2")
    page.wait_for_selector('[data-race="20"]')
    fits("twenty races")
    class_.do("pause")
    page.wait_for_selector("#paused")
    assert audit.faults == []


def test_a_file_that_is_too_large_loses_nothing_typed(phone):
    laptop = phone()
    page = laptop.page
    page.click('a[href="/classes"]')
    page.fill("#pupils", "Adam\nBára")
    page.wait_for_load_state()
    photo = {"name": "photo.csv", "mimeType": "text/csv", "buffer": bytes(2**21)}
    page.set_input_files("#file", photo)
    assert "moc velký" in page.inner_text("#refusal:visible")
    page.click("#create")
    page.click("#confirming #create")
    page.wait_for_selector('[data-name="Bára"]')
