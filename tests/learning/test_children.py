"""Simulated children, after forty questions. docs/questions.md has a longer run's figures."""

import pytest

from benchmarks.children import figures


@pytest.mark.parametrize("child", ["weak", "improving", "fails only across ten"])
def test_a_child_who_can_learn_gets_about_three_in_four_right(child):
    measured = figures(child, 60)
    assert 65 <= measured["% right"] <= 85
    assert measured["% of children at 65–85"] >= 80


def test_a_strong_child_is_at_the_top_level():
    assert figures("strong", 60)["% asked at the top level"] >= 90


def test_a_child_who_guesses_is_given_dots():
    assert figures("guessing", 60)["% asked in dots"] >= 95


def test_the_report_names_crossing_ten_for_the_child_who_fails_only_there():
    named = "% of reports naming across ten"
    assert figures("fails only across ten", 60)[named] >= 90
    assert figures("strong", 60)[named] <= 5
