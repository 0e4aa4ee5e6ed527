import pytest

from app.web.rendering.languages import LANGUAGES
from harness.screen import Screen

BROWSER = {"Upgrade-Insecure-Requests": "1"}


def language(answer):
    assert answer.status_code == 200
    return Screen(answer.text).values("html", "lang")[0]


def test_a_browser_keeps_no_address_that_would_choose_again(device):
    reader = device()
    reader.http.get("/")
    answer = reader.http.get("/parents?room=abc&lang=en", headers=BROWSER)
    assert (answer.status_code, answer.headers.get("location")) == (303, "/parents?room=abc")
    assert language(reader.http.get("/")) == "en"


def test_a_program_and_a_browser_with_no_cookie_get_the_page_at_once(device):
    program = device()
    assert [language(program.http.get(f"/?lang={each}")) for each in ("cs", "en")] == ["cs", "en"]
    assert language(program.http.get("/")) == "en"
    assert language(device().http.get("/?lang=en", headers=BROWSER)) == "en"


@pytest.mark.parametrize(
    ("wishes", "given"),
    [("sk-SK,sk;q=0.9,cs;q=0.8", "sk"), ("cs,sk;q=0.9", "cs"), ("hu,sk;q=0.5", "sk"), ("de", "en")],
)
def test_a_phone_gets_its_first_language_that_we_speak(device, wishes, given):
    assert language(device(language=wishes).http.get("/")) == given


def test_a_slovak_phone_that_chose_czech_keeps_it(device):
    reader = device(language="sk-SK")
    reader.http.get("/?lang=cs")
    assert language(reader.http.get("/")) == "cs"


@pytest.mark.parametrize("shown", LANGUAGES)
def test_every_other_language_is_one_tap_away(device, shown):
    page = Screen(device(language=shown).http.get("/").text)
    others = [each for each in LANGUAGES if each != shown]
    assert page.values("a.language", "hreflang") == others
    assert page.values("a.language", "href") == [f"/?lang={each}" for each in others]


@pytest.mark.parametrize("path", ["//ustolu.test", "/%2Fustolu.test", "/%5Custolu.test"])
def test_choosing_a_language_never_leads_to_another_site(device, server, path):
    reader = device()
    reader.http.get("/")
    answer = reader.http.get(f"{server.url}{path}?lang=en", headers=BROWSER)
    assert answer.headers["location"] in ("/ustolu.test", "/%5Custolu.test")
