"""What a teacher reads and prints: it agrees with the tables, and is hers alone."""

from tests.support.classroom import Classroom


def test_a_new_class_has_an_empty_spreadsheet(device):
    assert Classroom(device).teacher.get("sums.csv?lang=en").text == "name,question,asked,right\r\n"
