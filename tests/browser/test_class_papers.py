"""A teacher's reports on the screen, and her cards and sheets on paper."""

import io

import pytest
from pypdf import PdfReader

from app.learning.record import Record, Tally
from harness.store import opened
from tests.support.audit import Audit
from tests.support.classroom import NAMES, Classroom


@pytest.fixture
def class_(device, server):
    class_ = Classroom(device, NAMES[:9])
    assert class_.teacher.post("name", pupil=9, name="W" * 24).status_code == 303
    with opened(server.database_url) as store:
        sums = {"15-8=?": Tally(1, 0), "12=?": Tally(1, 0), "3+2=?": Tally(1, 1, 1)}
        store.give_records(class_.teacher.link, {1: Record(sums), 9: Record(sums)})
    return class_


def printed(page, key: str, pages: int) -> str:
    """The text of so many pages, with no link that holds the key."""
    file = page.pdf(display_header_footer=True, prefer_css_page_size=True)
    assert key.encode() not in file
    texts = [each.extract_text() for each in PdfReader(io.BytesIO(file)).pages]
    assert len(texts) == pages
    return "".join(texts)


@pytest.mark.parametrize(("path", "pages"), [("cards", 2), ("sums/sheets", 9)])
def test_the_key_is_not_printed_even_with_headers_and_footers(class_, phone, path, pages):
    link = class_.teacher.link
    teacher, key = phone(path=f"{link}/{path}"), link.rpartition("/")[2]
    address = f"{teacher.origin}{link}/{path}"
    assert key not in teacher.page.url
    # Without the script, the styles alone must do.
    teacher.page.evaluate("address => history.replaceState(null, '', address)", address)
    text = printed(teacher.page, key, pages)
    assert "Adam" in text
    assert "/c/" not in text


def test_the_reports_fit_a_phone_and_axe_finds_nothing(class_, phone, node_tools):
    teacher, audit = phone(path=None), Audit(node_tools)
    for path in ("sums", "sums/9", "sums/sheets?person=9", "cards"):
        assert teacher.page.goto(f"{teacher.origin}{class_.teacher.link}/{path}").ok
        audit(path, teacher.page)
        assert teacher.page.evaluate("document.documentElement.scrollWidth") == 360
    assert audit.faults == []


def test_a_pupils_report_can_be_printed_for_a_parent(class_, phone):
    link = class_.teacher.link
    teacher, key = phone(path=f"{link}/sums/1"), link.rpartition("/")[2]
    text = printed(teacher.page, key, 1)
    assert "Adam" in text
    assert "/c/" not in text
