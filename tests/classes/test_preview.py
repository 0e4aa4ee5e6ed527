"""A teacher sees her list as it was read, and nothing is stored until she says so."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from harness.screen import Screen
from tests.support.class_lists import (
    EXPORT,
    KEPT,
    as_csv,
    as_html,
    as_ods,
    as_xls,
    as_xlsx,
    table,
)
from tests.support.classroom import NAMES, Classroom

DIAGNOSES = "Dvořák Jan\nKrátká Eliška ADHD\nMalý Tomáš dyslexie"


class Preview:
    """Its form, as a browser without scripts would send it."""

    def __init__(self, teacher, response, status=200):
        assert response.status_code == status
        self.teacher, self.page = teacher, Screen(response.text)
        form = LexborHTMLParser(response.text).css_first("form#preview")
        assert form, self.page.notice
        self.address = form.attributes["action"]
        sent = form.css("input:not([type=checkbox]), input[checked]")
        self.fields = {each.attributes["name"]: each.attributes["value"] or "" for each in sent}
        for each in form.css("select"):
            self.fields[each.attributes["name"]] = each.css_first("[selected]").attributes["value"]

    @property
    def ticked(self):
        ticks = (name for name in self.fields if name.startswith("take-"))
        return [self.fields[name.replace("take-", "name-")] for name in ticks]

    def set(self, **fields):
        """None unticks."""
        changed = self.fields | {name.replace("_", "-"): value for name, value in fields.items()}
        self.fields = {name: value for name, value in changed.items() if value is not None}
        return self

    def send(self, **button):
        return self.teacher.http.post(self.address, data=self.fields | button)

    def again(self):
        return Preview(self.teacher, self.send(again="1"))

    def confirm(self):
        return pupils_after(self.teacher, self.send())


def pupils_after(teacher, response):
    assert response.status_code == 303, Screen(response.text).notice
    return teacher.visit(response.headers["location"]).look().values("[data-pupil]", "data-name")


def send(teacher, typed="", file=None, to="/classes", **more):
    files = {"file": ("1A.xls", file)} if file else None
    return teacher.http.post(to, data={"pupils": typed, **more}, files=files)


def preview(teacher, typed="", file=None, to="/classes"):
    """By our own form."""
    teacher.http.get("/classes")
    return Preview(teacher, send(teacher, typed, file, to, page="form"))


def straight(teacher, typed="", file=None, to="/classes"):
    return Preview(teacher, send(teacher, typed, file, to), 422)


def has_a_class(teacher):
    return Screen(teacher.http.get("/").text).has("a[data-class]")


def test_our_form_shows_even_a_plain_list_first(device):
    teacher = device()
    shown = preview(teacher, "Adam\nBára")
    assert not shown.page.notice
    assert not has_a_class(teacher)
    assert shown.set(**{"class": "1. B"}).confirm() == ["Adam", "Bára"]
    assert teacher.look().text("h1") == "1. B"
    assert shown.send().headers["location"] == teacher.link


def test_a_diagnosis_never_becomes_part_of_a_name(device):
    teacher = device()
    shown = straight(teacher, DIAGNOSES)
    assert "Krátká Eliška ADHD" in shown.page.text("table")
    assert not has_a_class(teacher)
    assert shown.confirm() == ["Jan", "Eliška", "Tomáš"]


@pytest.mark.parametrize(
    ("lines", "seen"),
    [
        ("Jméno;Příjmení;Role\nVěra;Tichá;Učitel\nJan;Kubr;Žák\nEva;Malá;Žák", "Učitel"),
        ("Jméno;Příjmení;Body\nJan;Kubr;3\nEva;Malá;5\nPrůměr;;4", "Průměr"),
        ("Jméno;Body\nJan;3\nEva;5\nPrůměr;4", "Průměr"),
    ],
)
def test_the_teacher_and_the_average_are_shown_unticked(device, lines, seen):
    shown = straight(device(), file=lines.encode())
    assert seen in shown.page.text("tbody")
    assert shown.confirm() == ["Jan", "Eva"]


@pytest.mark.parametrize(
    "lines",
    [
        "Jan\tEva\nPetr\tIva",
        "Jan Kubr;Eva Malá\nPetr Nosek;Iva Nová",
        "Jméno;Příjmení;;Jméno;Příjmení\nJan;Kubr;;Eva;Malá\nPetr;Nosek;;Iva;Nová",
        "Jméno;\nJan;Eva\nPetr;Iva",
        "Chlapci;Dívky\nJan;Eva\nPetr;Iva",
    ],
)
def test_two_columns_of_children_both_get_in(device, lines):
    assert sorted(straight(device(), file=lines.encode()).confirm()) == [
        "Eva",
        "Iva",
        "Jan",
        "Petr",
    ]


def test_she_says_which_word_is_the_first_name_and_keeps_her_corrections(device):
    shown = preview(device(), "Abe Yuki\nBaba Ren\nDiop Awa")
    assert shown.ticked == ["Abe", "Baba", "Diop"]
    shown = shown.set(column_0_0="surname_first", take_0_1_0=None, name_0_2_0="Avička").again()
    assert shown.again().confirm() == ["Yuki", "Avička"]


def test_names_that_she_has_not_seen_are_not_stored(device):
    teacher = device()
    shown = preview(teacher, "Abe Yuki\nBaba Ren").set(column_0_0="surname_first")
    shown = Preview(teacher, shown.send(), 422)
    assert not has_a_class(teacher)
    assert shown.confirm() == ["Yuki", "Ren"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"name_0_1_0": "adam"}, "Dva žáci"),
        ({"name_0_1_0": " "}, "nemá jméno"),
        ({"name_0_1_0": "a" * 25}, "24"),
        ({"take_0_0_0": None, "take_0_1_0": None}, "Nikdo"),
    ],
)
def test_a_refused_correction_stays_in_the_preview(device, change, said):
    teacher = device()
    sent = preview(teacher, "Adam\nBára").set(**change)
    shown = Preview(teacher, sent.send(), 422)
    assert said in shown.page.notice
    assert shown.ticked == sent.ticked
    assert shown.page.has("#name-0-1-0[aria-invalid]") == ("name_0_1_0" in change)


def test_an_updated_list_adds_only_the_newcomer(device):
    teacher, before = device(), "Dvořák Jan\nMalá Eva\nNová Eva"
    assert preview(teacher, before).confirm() == ["Jan", "Eva M.", "Eva N."]
    shown = preview(teacher, f"{before}\nTichá Zuzana", to=f"{teacher.link}/pupils")
    assert len(shown.page.values("[data-note=here]", "data-note")) == 3
    assert shown.ticked == ["Zuzana"]
    for _tap in range(2):
        assert sorted(shown.confirm()) == ["Eva M.", "Eva N.", "Jan", "Zuzana"]


def test_an_updated_list_sent_straight_does_not_double_the_class(device):
    teacher = device()
    assert sorted(pupils_after(teacher, send(teacher, file=as_csv(EXPORT)))) == sorted(KEPT)
    updated, to = as_csv([*EXPORT, ["13", "Tichá", "Zuzana"]]), f"{teacher.link}/pupils"
    now = pupils_after(teacher, send(teacher, file=updated, to=to))
    assert sorted(now) == sorted([*KEPT, "Zuzana"])
    assert straight(teacher, file=updated, to=to).ticked == []


@pytest.mark.parametrize(
    "file",
    [as_csv(EXPORT, "\t", "cp1250"), as_html(EXPORT, "cp1250"), as_xls(EXPORT), as_ods(EXPORT)],
    ids=["text", "html", "xls", "ods"],
)
def test_a_school_systems_xls_opens_whatever_is_inside(device, file):
    teacher = device()
    assert sorted(pupils_after(teacher, send(teacher, file=file))) == sorted(KEPT)


def test_the_picker_offers_xls_and_ods(device):
    class_ = Classroom(device)
    for page in (Screen(class_.teacher.http.get("/classes").text), class_.teacher.look()):
        (accepted,) = page.values("input[name=file]", "accept")
        assert {".csv", ".xlsx", ".xls", ".ods"} <= set(accepted.split(","))


def test_pasted_names_and_a_file_both_count(device):
    assert straight(device(), "Zuzka", as_csv(EXPORT)).ticked == ["Zuzka", *KEPT]


def test_she_chooses_among_the_sheets(device):
    file = as_xlsx(table("Jméno|Příjmení", "{g}", "{s}"), Béčko=[["Jméno"], ["Zuzka"]], Prázdný=[])
    shown = straight(device(), file=file)
    assert shown.ticked == KEPT
    assert "Zuzka" in shown.page.text("table")
    assert shown.set(use_0=None, use_1="on").again().confirm() == ["Zuzka"]


def test_a_class_has_forty_pupils_at_most(device):
    class_ = Classroom(device, NAMES[:39])
    shown = straight(class_.teacher, "Xena\nZuzka", to=f"{class_.teacher.link}/pupils")
    assert "40" in shown.page.notice
    assert len(shown.set(take_0_0_0=None).confirm()) == 40
    assert shown.set(take_0_0_0="on").send().status_code == 422
    assert len(class_.ids) == 40


def test_her_text_stays_text(device):
    typed = ["<b>Eva</b>", "=1+1", "x'><img>", "{{7*7}}x"]
    shown = preview(device(), "\n".join(typed))
    assert not shown.page.has("table b, table img")
    assert sorted(shown.again().confirm()) == sorted(typed)


def test_a_file_that_cannot_be_read_leaves_what_was_typed(device):
    response = send(device(), "Adam", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", **{"class": "1. A"})
    page = Screen(response.text)
    assert (response.status_code, page.text("#pupils")) == (422, "Adam")
    assert "XLSX" in page.notice
    assert page.values("#class", "value") == ["1. A"]


@pytest.mark.parametrize(
    "draft",
    [
        "{",
        '{"sheets":[{"title":"","rows":[["a"],[]],"roles":["first"]}],"present":[]}',
        '{"sheets":[{"title":"","rows":[["a"]],"roles":["first"],"header":7}],"present":[]}',
    ],
)
def test_a_damaged_form_is_refused(device, draft):
    assert preview(device(), "Adam").set(draft=draft).send().status_code in (400, 422)
