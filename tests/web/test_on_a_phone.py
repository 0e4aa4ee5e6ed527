"""The manifest, the icons and what a chat app shows of a link."""

import struct

from harness.screen import Screen


def size_of(png: bytes) -> str:
    return "{}x{}".format(*struct.unpack(">II", png[16:24]))


def test_the_manifests_icons_are_there_in_the_sizes_that_it_gives(device):
    http = device().http
    (address,) = Screen(http.get("/").text).values("link[rel=manifest]", "href")
    icons = http.get(address).json()["icons"]
    assert [size_of(http.get(icon["src"]).content) for icon in icons] == ["192x192", "512x512"]
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512"]


def test_a_link_preview_has_a_picture_and_names_no_child(device):
    made = device().http.post("/houses", data={"house": "Žofiin dům", "name": "Žofie"})
    chat_app = device()
    page = chat_app.visit(made.headers["location"]).look()
    assert "Žofi" in page.text()
    assert "Žofi" not in page.html.partition("</head>")[0]
    (picture,) = page.values("meta[property='og:image']", "content")
    assert picture.startswith(chat_app.server.url)
    assert size_of(chat_app.http.get(picture).content) == "1200x630"


def test_an_icon_on_the_home_screen_opens_the_house(device):
    """A device with no cookie stands in for iOS 16, whose apps share none with Safari."""
    mum = device().open_house("U Nováků", "Máma")
    for page in ("/", mum.link, f"{mum.link}/chronicle"):
        (address,) = Screen(mum.http.get(page).text).values("link[rel=manifest]", "href")
        icon = device()
        manifest = icon.http.get(address).json()
        assert (manifest["start_url"], manifest["scope"]) == (mum.link, "/")
    assert "U Nováků" in icon.visit(manifest["start_url"]).look().text()

    # A single room is soon swept.
    (address,) = device().open_room().look().values("link[rel=manifest]", "href")
    assert icon.http.get(address).json()["start_url"] == "/"
