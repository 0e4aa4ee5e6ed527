"""A teacher types or pastes her pupils."""

import pytest

from app.classes import lists
from app.rooms.refusals import Reason
from app.web.rendering.answers import ANSWERS
from tests.support.class_lists import EXPORT, KEPT, as_text, outcome, table


def read(typed, taken=()):
    found = outcome(lists.from_text, typed, taken)
    return found if isinstance(found, str) else "|".join(found)


@pytest.mark.parametrize("between", ["\n", "\r\n", "\r", "\n\n", ",\n", "; "])
@pytest.mark.parametrize(
    "line",
    [
        *("{g} {s}", "{s} {g}", "{s}, {g}", "{g}, {s}", "{S} {g}", "{S} {G}", " {g}\xa0 {s} "),
        *("{n}. {s} {g}", "{n}) {g} {s}", "{n} {s} {g}", "{n}.{g} {s}", "- {g} {s}", "• {g} {s}"),
        *("{g} {s} (1.A)", "{s} {g} 12. 3. 2019", "{g} {s} - družina", '"{s}, {g}"'),
    ],
)
def test_every_way_of_typing_gives_the_same_class(line, between):
    assert lists.from_text(between.join(row[0] for row in table("", line))) == KEPT


@pytest.mark.parametrize(
    "typed",
    [
        ", ".join(row[0] for row in table("", "{g} {s}")),
        " ".join(row[0] for row in table("", "{n}. {s} {g}")),
        as_text(EXPORT, "\t"),
        as_text(EXPORT, ";"),
        as_text(EXPORT, ","),
        as_text(table("", "{s}", "{g}"), "\t"),
        as_text(table("", "{g}", "{s}"), "\t"),
        as_text(table("", "{g}", "{s}"), ";"),
        as_text(table("", "{n}.", "{s} {g}"), "\t"),
        as_text(table("", "{n}", "{s}", "{g}", "1.A", "Praha"), "\t"),
        as_text(table("", "{n}", "{s}", "{g}", "1.A", "Praha"), ","),
        as_text([["Seznam žáků 1.A"], [], *table("", "{s} {g}"), [], ["Celkem: 12"]]),
        as_text([["1.B"], *table("Příjmení, jméno", "{s} {g}"), ["Mgr. Věra Tichá"]]),
    ],
    ids=range(13),
)
def test_what_she_pastes_gives_the_same_class(typed):
    assert lists.from_text(typed) == KEPT


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Anna, Eva a Jan.", "Anna|Eva|Jan"),
        ("Anna, Eva\nJan, Pavel", "Anna|Eva|Jan|Pavel"),
        ("Anna, Eva, Kiki\nJan, Pavel, Riki", "Anna|Eva|Kiki|Jan|Pavel|Riki"),
        ("Anna\tEva\tJan", "Anna|Eva|Jan"),
        ("Anna Eva Pavel Jan", "Anna|Eva|Pavel|Jan"),
        ("Dívky: Anna, Eva\nChlapci: Jan", "Anna|Eva|Jan"),
        ("Kiki\nVicky\nPepíček\n🦊", "Kiki|Vicky|Pepíček|🦊"),
        ("anna\nJAN\nanna-marie", "Anna|Jan|Anna-Marie"),
        ("Anna Marie\nEva\nJan", "Anna Marie|Eva|Jan"),
        ("Nováková, Anna", "Anna"),
        ("Nováková\tAnna", "Anna"),
        ("Jan Žák\nAnna Učitelová\nPetr Strana\nEva Školová", "Jan|Anna|Petr|Eva"),
        ("Jan Novák\nMalá Eva\nKubr Tomáš", "Jan|Eva|Tomáš"),
        ("Anna Nováková Svobodová\nPablo García López\nJan van Dijk", "Anna|Pablo|Jan"),
        ("Jan Novák\nNguyễn Thị Lan\nTrần Văn Minh\nHoang Anh Pham", "Jan|Lan|Minh|Hoang Anh"),
        ("Kovalenko Olena Petrivna\nBondar Taras Ivanovyč\nPetrovič Jan", "Olena|Taras|Jan"),
        ("Anna Marie Petrovič\nOlena Petrivna Kovalenko", "Anna Marie|Olena"),
        ("Шевченко Тарас Григорович\nКоваленко Леся", "Тарас|Леся"),
        ("Abe Yuki\nBaba Ren\nDiop Awa\nHori Sora\nChen Bo", "Yuki|Ren|Awa|Sora|Bo"),
        ("Příjmení a jméno\nAbe Yuki", "Yuki"),
        ("Jméno a příjmení\nYuki Abe", "Yuki"),
        ("Surname and first name\nKubr, Anna", "Anna"),
        ("Jméno a příjmení\nEva Malá\nAugustín Tomáš", "Eva|Augustín"),
        ("Eva\tMalá\nZikmund\tŽák\nJan\tKubr", "Eva|Zikmund|Jan"),
        ("Pavlík\tJozef\nWade\tBrian\nPešková\tLýdie\nMalá\tKate", "Jozef|Brian|Lýdie|Kate"),
        ("1;Ježek;Jan;1.A", "Jan"),
        ("Zdenko Dusík", "Zdenko"),
        ("<b>Eva</b>\n=1+1\n@Jan", "<b>Eva</b>|=1+1|@Jan"),
    ],
)
def test_first_names_are_found(typed, kept):
    assert read(typed) == kept


@pytest.mark.parametrize(
    ("typed", "taken", "kept"),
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
        ("Novák Jan\nNovák Jan 2", [], "Jan Novák|Jan Novák 2"),
        ("Jan Novák ml.\nJan Novák st.", [], "Jan Novák ml.|Jan Novák st."),
        ("Jan Novák", ["jan"], "Jan N."),
        ("Jan Novák", ["Jan N."], "Jan No."),
        ("Jan Novák", ["Jan Nos.", "Jan S."], "Jan Nov."),
        ("Anna Malá", ["Anna Marie", "Annabel"], "Anna"),
    ],
)
def test_a_surname_only_tells_two_apart(typed, taken, kept):
    assert read(typed, taken) == kept


def test_a_list_that_was_kept_reads_as_itself():
    assert lists.from_text("\n".join(KEPT)) == KEPT


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("", "EMPTY"),
        (" \n,;\n1.\n2.", "EMPTY"),
        ("Jméno\tPříjmení", "EMPTY"),
        ("Jan Novák\nEva\njan novák", "NAMESAKES Jan Novák"),
        ("Eva, Eva", "NAMESAKES Eva"),
        ("Yuki Abe\nRen Baba", "WHICH_ORDER Yuki Abe"),
        ("Jan Novák\nMalá Eva\nPetr Pavel", "WHICH_ORDER Petr Pavel"),
        ("Jan Novák\nEva Malá\nAnna Nová\nIva Tichá\nKubr Tomáš", "WHICH_ORDER Kubr Tomáš"),
        ("Tyler Ruiz", "WHICH_ORDER Tyler Ruiz"),
        ("Kubr, Anna", "WHICH_ORDER Kubr, Anna"),
        ("Kubr\nNováková\nSvoboda", "NO_FIRST_NAME 2"),
        ("Eva Malá\n\nNováková Svobodová", "NO_FIRST_NAME 3"),
        ("Eva Malá\nNováková A.", "NO_FIRST_NAME 2"),
        ("Eva\n" + "a" * 25, "NAME_TOO_LONG 2"),
        ("Eva\nJa\x07n", "NOT_A_NAME 2"),
        ("Jan Novák Eva Malá Petr Kubr Anna Nová", "NOT_A_NAME 1"),
        ("Jan Novák Eva Malá", "NOT_A_NAME 1"),
        ("Eva\nTom\ufffd\ufffd", "ENCODING 2"),
        ("Eva Malá\tJitka Malá\nJan Kubr\tVěra Kubrová", "WHICH_COLUMN A, B"),
    ],
)
def test_a_doubt_is_refused_by_its_cause(typed, refusal):
    assert read(typed) == refusal


def test_those_in_the_class_count_towards_forty():
    forty = [f"Eva {number}" for number in range(1, 41)]
    assert lists.from_text("\n".join(forty)) == forty
    assert read("Jan", forty[1:]) == "Jan"
    assert read("Jan", forty) == read("\n".join([*forty, "Jan"])) == "TOO_MANY 40"
    assert read("Eva", ["eva"]) == "NAMESAKES Eva"


def test_every_refusal_of_a_list_is_422():
    assert {ANSWERS[each].status for each in Reason if each.name.startswith("LIST_")} == {422}
