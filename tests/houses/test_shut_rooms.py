"""Nothing about a shut room, or the King, reaches a browser or a file."""

import re
from functools import cache

import pytest

from app.web.rendering import assets
from app.web.rendering.languages import LANGUAGES
from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win
from harness.screen import Screen
from scripts import catalogues

TELLTALES = {
    "rainbow": "rainbow|nursery|d[uú]hov|dětsk\\w+ pokoj|detsk\\w+ izb",
    "smelly": "smell|stink|bedroom|smrad|smrd|ložnic|spál[ňn]",
    "cookies": "(?<!document\\.)cookie|biscuit|kitchen|sušen|keks|kuchy",
    "torch": "torch|shining|garage|bater[kc]|garáž",
    "washer": "washer|washing.machine|bathroom|pr[aá]č[kc]|koupeln|kúpeľ[ňn]",
    "boomerang": "boomerang|attic|bumerang|půd[aěu]\\b|\\bpoval",
    "tunnels": "tunnel|cellar|tunel|sklep|pivnic",
    "line": "washing.line|(room|option|sealed)\\Wline|line-peg|garden|šňů[rř]|šnúr|z[aá]hrad[aěeu]",
    "king": "(?<![a-z])king(?![a-z])|\\bkrá[lľ]([aei]|[eo]m|ov\\w*)?\\b",
}
SEALED = tuple(TELLTALES)
"""In the order in which they come. The last door brings the King too."""


def behind(doors: int) -> tuple[str, ...]:
    return SEALED if doors == 8 else SEALED[:doors]


def betrayed(text: str) -> set[str]:
    # Pages repeat each other, and no telltale spans a tag.
    return set().union(*map(told_by, set(text.split("<"))))


@cache
def told_by(part: str) -> tuple[str, ...]:
    part = part.lower()
    return tuple(rule for rule, words in TELLTALES.items() if re.search(words, part))


def sealed(rule: str) -> list[str]:
    return [path for path in assets.files() if f"/sealed/{rule}/" in path]


def test_no_public_file_names_a_room(device):
    anybody = device()
    for path in assets.files():
        response = anybody.http.get(f"/static/any/{path}")
        if "/sealed/" in path:
            assert response.status_code == 404, path
        elif not path.startswith("vendor/"):
            assert (response.status_code, betrayed(response.text)) == (200, set()), path


@pytest.mark.parametrize(
    "doors",
    [n if n in (0, 7, 8) else pytest.param(n, marks=pytest.mark.thorough) for n in range(9)],
)
def test_a_houses_link_serves_the_files_of_its_open_rooms_only(house, doors):
    red, _blue = house(games=3 * doors, seasons=1 + (doors >= 4))
    missing = red.get("static/any/ponozkozrouti/sealed/porch/art.svg")
    for door, rule in enumerate(SEALED, 1):
        assert sealed(rule)
        for path in sealed(rule):
            response = red.get(f"static/any/{path}")
            if rule in behind(doors):
                assert response.status_code == 200, path
                assert betrayed(response.text) <= set(SEALED[:door]), path
            else:
                assert (response.status_code, response.text) == (404, missing.text), path
            assert red.http.get(f"/static/any/{path}").status_code == 404


def test_a_single_room_has_no_sealed_file_and_no_rooms_rule(lobby):
    (red,) = lobby("Máma", game="ponozkozrouti")
    for rule in SEALED:
        assert red.act(f"option:{rule}:on").status_code == 422
        assert {red.get(f"static/any/{path}").status_code for path in sealed(rule)} == {404}
    assert betrayed(red.look().html) == set()


@pytest.mark.parametrize("language", sorted(set(catalogues.TRANSLATED) - {"cs"}))
@pytest.mark.thorough
def test_a_further_language_tells_of_no_room_that_czech_and_english_do_not(language):
    """Sentence by sentence, so it need not be played at every door."""
    told = set()
    for name in filter(lambda name: catalogues.is_kept(name, language), catalogues.sources()):
        czech = catalogues.updated(name)
        for message in filter(lambda message: message.id, catalogues.updated(name, language)):
            known = f"{message.id} {czech.get(message.id, message.context).string}"
            assert betrayed(str(message.string)) <= betrayed(known), message.id
            told |= betrayed(str(message.string))
    assert told == set(SEALED)


@pytest.mark.parametrize(
    ("doors", "language"),
    [
        (0, "cs"),
        pytest.param(7, "cs", marks=pytest.mark.thorough),
        *(
            pytest.param(n, language, marks=pytest.mark.thorough)
            for n in range(8)
            for language in (sorted({*LANGUAGES} - {"cs"}) if n in (0, 7) else ("cs", "en"))
        ),
    ],
)
def test_nothing_tells_of_a_room_until_the_tap_that_opens_its_door(house, doors, language):
    red, blue = family = house(games=3 * doors + 2, seasons=1 + (doors >= 4))
    opened, shut = SEALED[:doors], SEALED[doors:]
    deeds = ("cookie", "torch") if doors < 4 else ("wash", "hang")
    for each in family:
        each.http.headers["Accept-Language"] = language
    sockets = [each.connect() for each in family]

    def heard() -> str:
        texts = []
        for each, socket in zip(family, sockets, strict=True):
            pages = [each.get(page) for page in ("tv", "stage", "card", "chronicle", "export")]
            pages += [each.http.get("/"), each.post("poll"), each.http.get(each.link)]
            room = Screen(pages[-1].text)
            version = room.version
            pages += map(each.http.get, room.values("#stage script", "src"))
            assert {page.status_code for page in pages} == {200}
            refused = [each.act(a, version) for a in (*deeds, f"option:{shut[0]}:on")]
            assert len({(r.status_code, Screen(r.text).notice) for r in refused[:2]}) == 1
            texts += [response.text for response in pages + refused]
            socket.send(deeds[1], version)
            while not (screen := socket.until(lambda _screen: True)).notice:
                texts.append(screen.html)
            texts.append(screen.html)
        return "".join(texts)

    assert betrayed(heard()) == set(opened)
    assert red.act(f"option:{shut[0]}:on").text == red.act("option:porch:on").text
    assert red.act("option:king:on").text == red.act("option:porch:on").text
    arrange(red.do("start"), about_to_win(*opened))
    assert betrayed(heard()) == set(opened)
    for action in (LAST_TAP, "stick", "stick"):
        red.do(action)
        assert betrayed(heard()) == set(opened), action
    red.do("door")
    assert betrayed(blue.look().html + blue.get("stage").text) == set(behind(doors + 1))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_finished_house_is_told_nothing_of_the_rooms_to_come(house, language):
    red, _blue = house(games=12)
    red.http.headers["Accept-Language"] = language
    for action in ("noted", "season"):
        red.do(action)
        pages = [red.get(page) for page in ("tv", "stage", "chronicle", "export")]
        pages += [red.http.get(path) for path in (red.link, "/rules/ponozkozrouti", "/parents")]
        assert betrayed("".join(page.text for page in pages[:5])) == set(SEALED[:4])
        assert betrayed("".join(page.text for page in pages[5:])) <= set(SEALED[:4])
