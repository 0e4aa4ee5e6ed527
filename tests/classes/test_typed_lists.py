"""A teacher types or pastes her pupils."""

import pytest

from app.rooms.refusals import Reason
from app.web.rendering.errors import PROBLEMS
from tests.support.class_lists import EXPORT, KEPT, as_text, read, table

CLASS = [("Jan", "Chalupa"), ("Eva", "Malá"), ("Jan", "Novák"), ("Petr", "Pavel"), ("Tomáš", "Žák")]


@pytest.mark.parametrize("between", ["\n", "\r\n", "\r", "\n\n", ",\n", "; "])
@pytest.mark.parametrize(
    "line",
    [
        *("{g} {s}", "{s} {g}", "{s}, {g}", "{g}, {s}", "{S} {g}", "{S} {G}", " {g}\xa0 {s} "),
        *("{n}. {s} {g}", "{n}) {g} {s}", "{n} {s} {g}", "{n}.{g} {s}", "- {g} {s}", "• {g} {s}"),
        *("{g} {s} (1.A)", "{s} {g} 12. 3. 2019", "{g} {s} - družina", '"{s}, {g}"'),
    ],
)
def test_every_way_of_typing_gives_the_same_proposal(line, between):
    lines = (
        line.format(g=g, s=s, G=g.upper(), S=s.upper(), n=n) for n, (g, s) in enumerate(CLASS, 1)
    )
    assert read(between.join(lines))[:2] == (["Jan Ch.", "Eva", "Jan N.", "Petr", "Tomáš"], False)


@pytest.mark.parametrize(
    "rows", [EXPORT, table("", "{s}", "{g}"), table("", "{n}", "{s}", "{g}", "1.A", "Praha")]
)
def test_cells_copied_from_a_spreadsheet_give_the_class(rows):
    assert read(as_text(rows, "\t")).ticked == KEPT


@pytest.mark.parametrize(
    ("typed", "kept", "is_plain"),
    [
        ("Kiki\nPepíček\n🦊", "Kiki|Pepíček|🦊", True),
        ("anna\nJAN\nanna-marie", "Anna|Jan|Anna-Marie", True),
        ("Jméno\nEva\n\nJan", "Eva|Jan", True),
        ("Příjmení a jméno\nAbe Yuki", "Yuki", True),
        ("Jméno a příjmení\nYuki Abe", "Yuki", True),
        ("Žáci\nEva\nJan", "Eva|Jan", False),
        ("Eva\nJan\nPrůměr", "Eva|Jan", False),
        ("Eva\nJan\neva", "Eva|Jan", False),
        ("Anna, Eva, Jan", "Anna|Eva|Jan", False),
        ("Anna, Eva\nJan, Pavel", "Anna|Eva|Jan|Pavel", False),
        ("Nováková, Anna", "Anna", False),
        ("Eva\nJan Novák\nIva", "Eva|Jan|Iva", False),
        ("Seznam žáků 1.A\nMalá Eva\nKubr Jan\nMgr. Věra Tichá", "Eva|Jan", False),
    ],
)
def test_first_names_are_proposed(typed, kept, is_plain):
    assert read(typed)[:2] == (kept.split("|"), is_plain)


@pytest.mark.parametrize(
    ("typed", "present", "kept"),
    [
        ("Jan Novák, Jan Svoboda, Eva Malá", [], "Jan N.|Jan S.|Eva"),
        ("Jan Chalupa, Jan Cibulka", [], "Jan Ch.|Jan C."),
        ("JAN CHALUPA, JAN CHYTIL", [], "Jan Cha.|Jan Chy."),
        ("Jan Sova, Jan Šíma", [], "Jan S.|Jan Š."),
        ("Jan Novák, Jan Nováček", [], "Jan Novák|Jan Nováč."),
        ("Eva Nová, Eva Nováková", [], "Eva Nová|Eva Novák."),
        ("Jan, Jan Novák", [], "Jan|Jan N."),
        ("Jan N., Jan S., Eva", [], "Jan N.|Jan S.|Eva"),
        ("Jan 1\nJan 2", [], "Jan 1|Jan 2"),
        ("Jan Novák", ["Jan Nos.", "Jan S."], "Jan Nov."),
        ("Jan Novák\nJan Nosek", ["Jan N."], "Jan Nos."),
        ("Jan Novák\nJan Kubr\nJan Sova", ["Jan", "Jan N."], "Jan S."),
    ],
)
def test_a_surname_only_tells_two_apart(typed, present, kept):
    assert read(typed, present).ticked == kept.split("|")


@pytest.mark.parametrize("rows", ["Jan;Nosek\nIva;Nová", "Jan;Nosek\nJan;Novák\nEva;Malá"])
def test_she_is_asked_whether_a_namesake_is_here_already(rows):
    assert not read(f"Jméno;Příjmení\n{rows}", ["Jan N.", "Eva"]).is_plain


def test_every_refusal_of_a_list_is_422():
    assert {PROBLEMS[each].status for each in Reason if each.name.startswith("LIST_")} == {422}
