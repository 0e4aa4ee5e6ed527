"""Simulated children, after forty questions. docs/questions.md has a longer run's figures."""

from functools import cache

import pytest

from benchmarks import children

OTHERS = ("improving", "fails only across ten", "knows a hundred")
figures = cache(children.figures)


@pytest.mark.parametrize(
    "child",
    ["weak", "strong", *(pytest.param(child, marks=pytest.mark.thorough) for child in OTHERS)],
)
def test_a_child_who_can_learn_gets_about_three_in_four_right(child):
    measured = figures(child, 60)
    assert 65 <= measured["% right"] <= 85
    assert measured["% of children at 65–85"] >= 80


def test_a_strong_child_does_not_run_out_of_questions():
    strong = figures("strong", 60)
    assert strong["% asked beyond twenty"] >= 10
    assert strong["% asked in the times tables"] == 0


@pytest.mark.thorough
def test_a_child_who_knows_everything_is_at_the_top_level():
    assert figures("knows everything", 60)["% asked in the times tables"] >= 75


@pytest.mark.thorough
def test_a_child_who_guesses_is_given_dots():
    assert figures("guessing", 60)["% asked in dots"] >= 95


@pytest.mark.thorough
def test_the_report_names_crossing_ten_for_the_child_who_fails_only_there(monkeypatch):
    named = "% of reports naming across ten"
    assert figures("strong", 60)[named] <= 5
    # The report is of the first forty questions, so the later ones need not be asked.
    monkeypatch.setattr(children, "MEASURED", 1)
    assert children.figures("fails only across ten", 240)[named] >= 90
