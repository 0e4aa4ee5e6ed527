import time
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.rooms import names
from app.rooms.refusals import Reason, RefusalError

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
KISS = "👩🏻\u200d❤\ufe0f\u200d💋\u200d👨🏿"


def flag(region):
    return "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("Vilma", f"Vil{unseen}ma") for unseen in "\u200e\u00ad\u2060\u200d\u034f\U000e0041"),
        ("Vilma", "Vilma\u3164"),
        ("Vilma", "\u2800 Vilma"),
        ("Vilma", "Ｖｉｌｍａ"),
        ("Vilma", "𝐕𝐢𝐥𝐦𝐚"),
        ("Žofie", "Z\u00ad\u030coﬁe"),
        *(("O'Neil", f"O{apostrophe}Neil") for apostrophe in "’‘ʼ´`＇"),
        *(("Anna-Marie", f"Anna{dash}Marie") for dash in "‐‑–—−"),
        ('Ema "Myš"', "Ema „Myš“"),
        ("❤", "❤\ufe0f"),
        (
            "Vilma",
            "V\N{CYRILLIC SMALL LETTER BYELORUSSIAN-UKRAINIAN I}lm\N{CYRILLIC SMALL LETTER A}",
        ),
        ("Ivo", "\N{GREEK CAPITAL LETTER IOTA}v\N{GREEK SMALL LETTER OMICRON}"),
        ("TOM", "том"),
        ("Zoë", "Zo\N{CYRILLIC SMALL LETTER IO}"),
        ("İpek", "ipek"),
    ],
)
def test_names_that_a_person_takes_for_the_same_are_the_same(one, other):
    assert names.same(names.tidy(one), names.tidy(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Žofie", "Zofie"),
        ("Ela", "Eia"),
        ("Marni", "Mami"),
        ("Jan A", "Jana"),
        ("Оля", "Юля"),
        ("Зоя", "3оя"),
        ("Андрій", "Андріи"),
        ("👍🏻", "👍🏿"),
        (FAMILY, "👨👩👧👦"),
        (flag("gbsct"), flag("gbwls")),
    ],
)
def test_names_that_a_person_tells_apart_differ(one, other):
    assert not names.same(names.tidy(one), names.tidy(other))


@pytest.mark.parametrize("typed", ["\u3164", "\u2800", "\u200e \u00ad", "\ufe0f", "\u115f\u1160"])
def test_nothing_visible_is_no_name(typed):
    assert names.tidy(typed) == names.tidy_house(typed) == ""


@pytest.mark.parametrize("character", [FAMILY, KISS, "🇨🇿", flag("gbsct"), "कि", "q\u030c"])
def test_the_limit_counts_what_a_person_sees(character):
    assert names.tidy(character * 24) == character * 24
    with pytest.raises(RefusalError) as refusal:
        names.tidy(character * 25)
    assert refusal.value.reason is Reason.NAME_TOO_LONG


@pytest.mark.parametrize("marks", [100, 4000, 60_000])
def test_a_tower_of_accents_is_refused_before_any_work_on_it(marks):
    began = time.process_time()
    with pytest.raises(RefusalError):
        names.tidy("a" + "\u0301" * marks + "\u0323" * marks)
    assert time.process_time() - began < 0.05


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=24))
def test_any_24_code_points_are_a_name_and_tidying_twice_changes_nothing(typed):
    composed = unicodedata.normalize("NFC", typed)[:24]
    name = names.tidy(composed + " " * 1000)
    assert names.tidy(name) == name
    assert bool(name) == bool(names.key(name)) == bool(names.initial(name))


@pytest.mark.parametrize(
    ("name", "initial"),
    [
        ("žofie", "Ž"),
        ("🇨🇿 Pepa", "🇨🇿"),
        (FAMILY + "!", FAMILY),
        ("q\u030cido", "Q\u030c"),
        ("\u200e\u3164vilma", "V"),
        ("ßára", "ß"),
        ("", ""),
    ],
)
def test_an_initial_is_one_whole_character(name, initial):
    assert names.initial(name) == initial
