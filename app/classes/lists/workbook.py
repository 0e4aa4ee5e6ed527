"""The sheets of an XLSX, within a budget of bytes and of work.

Of openpyxl we use the steps that read strings and cells. `load_workbook` would also read styles
and charts, on which the exports of other programs often fail, and would trust a sheet's own
account of its size.
"""

import warnings
from io import BytesIO
from typing import IO, Any
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet._reader import WorkSheetParser

from app.classes.lists import rows
from app.rooms.refusals import Reason, RefusalError, require

_MOST_UNPACKED = 8 * 1024 * 1024
_MOST_READ = 2 * 1024 * 1024
_MOST_PARTS = 500
_MOST_SHEETS = 30
_MOST_ROWS = 2000
_LONGEST_NAMESPACE = 200
# In about the microseconds that reading takes. openpyxl makes an object of all but plain cells.
_MOST_WORK = 400_000
_WORK = {"c": 6, "v": 6, "row": 8, "si": 15, "is": 15, "t": 10}
_WORK_OF_AN_OBJECT = 60
_OTHER_FORMATS = {
    "mimetype": "ODS, ODT",
    "word/document.xml": "DOCX",
    "xl/workbook.bin": "XLSB",
    "Index/Document.iwa": "Numbers",
}


def sheets(data: bytes) -> list[rows.Sheet]:
    """Those that she sees on opening the file."""
    try:
        # openpyxl warns of each feature that it would lose on saving.
        with _Archive(data) as archive, warnings.catch_warnings(action="ignore"):
            archive.check()
            return _read(data, archive)
    except RefusalError:
        raise
    except Exception:
        # zipfile, zlib, expat and openpyxl have no common error, and theirs may quote the file.
        raise RefusalError(Reason.LIST_DAMAGED) from None


def _read(data: bytes, archive: ZipFile) -> list[rows.Sheet]:
    reader = ExcelReader(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.archive = archive
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    # One long string may stand in every cell.
    strings = [rows.tidy(str(each)) for each in reader.shared_strings]
    shown = [each for each in reader.parser.find_sheets() if each[0].state == "visible"]
    require(len(shown) <= _MOST_SHEETS, Reason.LIST_TOO_LARGE)
    found = []
    for sheet, part in shown:
        parser = WorkSheetParser(archive.open(part.target), strings, data_only=True)
        lines = (
            (number, [(c["column"] - 1, str(c["value"])) for c in cells if c["value"] is not None])
            for number, cells in parser.parse()
        )
        found.append(rows.Sheet(rows.tidy(sheet.name), rows.filled(lines)))
    require(sum(len(sheet.rows) for sheet in found) <= _MOST_ROWS, Reason.LIST_TOO_LARGE)
    return found


class _Archive(ZipFile):
    """Hands out a part only after weighing it, and charges for it every time."""

    def __init__(self, data: bytes) -> None:
        super().__init__(BytesIO(data))
        self._bytes_left = _MOST_READ
        self._work_left = _MOST_WORK

    def check(self) -> None:
        parts = self.infolist()
        require(len(parts) <= _MOST_PARTS, Reason.LIST_TOO_LARGE)
        require(sum(part.file_size for part in parts) <= _MOST_UNPACKED, Reason.LIST_TOO_LARGE)
        require(not any(part.flag_bits & 1 for part in parts), Reason.LIST_LOCKED)
        names = self.namelist()
        for telltale, name in _OTHER_FORMATS.items():
            require(telltale not in names, Reason.LIST_FORMAT, name)
        require("[Content_Types].xml" in names, Reason.LIST_FORMAT, "ZIP")
        # zipfile unpacks the other methods without a bound.
        is_plain = all(part.compress_type in (ZIP_STORED, ZIP_DEFLATED) for part in parts)
        require(is_plain, Reason.LIST_DAMAGED)

    def open(self, name: Any, *_args: Any, **_options: Any) -> IO[bytes]:
        with super().open(name) as part:
            xml = part.read(self._bytes_left + 1)
        self._bytes_left -= len(xml)
        require(self._bytes_left >= 0, Reason.LIST_TOO_LARGE)
        scales = expat.ParserCreate()
        scales.StartDoctypeDeclHandler = self._refuse_entities
        scales.StartElementHandler = self._charge
        scales.Parse(xml, True)
        return BytesIO(xml)

    def _refuse_entities(self, *_declaration: object) -> None:
        raise RefusalError(Reason.LIST_DAMAGED)

    def _charge(self, tag: str, attributes: dict[str, str]) -> None:
        self._work_left -= _WORK.get(tag.rpartition(":")[2], _WORK_OF_AN_OBJECT)
        for name, value in attributes.items():
            # Each word of a list of ranges becomes an object.
            self._work_left -= 1 + (len(value.split()) * 20 if name == "sqref" else 0)
            # A namespace is copied into the name of every element.
            if len(value) > _LONGEST_NAMESPACE and name.startswith("xmlns"):
                raise RefusalError(Reason.LIST_DAMAGED)
        require(self._work_left >= 0, Reason.LIST_TOO_LARGE)
