"""XLSX, XLS and ODS, read in a process that may be killed.

calamine allocates all the range that a sheet claims, which for a file of 1 KB can be gigabytes,
and ends its process when it cannot.
"""

import multiprocessing
import os
import time
from io import BytesIO
from multiprocessing.connection import Connection
from zipfile import ZipFile

import psutil

from app.classes.lists import rows
from app.rooms.refusals import Reason, RefusalError, require

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_UNPACKED = 8 * 1024 * 1024
_MOST_MEMORY = 200 * 1024 * 1024
_MOST_SECONDS = 15
_MOST_SHEETS = 30

Sheets = list[tuple[str, rows.Rows]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read(data: bytes) -> Sheets:
    """The workbook's visible sheets, each with its title."""
    ours, theirs = multiprocessing.Pipe(duplex=False)
    reader = multiprocessing.get_context("spawn").Process(target=_answer, args=(data, theirs))
    with ours:
        with theirs:
            reader.start()
        try:
            # Only Linux could be told to limit the memory itself.
            watched, deadline = psutil.Process(reader.pid), time.monotonic() + _MOST_SECONDS
            while not ours.poll(0.005):
                is_small = watched.memory_info().rss < _MOST_MEMORY
                require(is_small and time.monotonic() < deadline, Reason.LIST_TOO_LARGE)
            answer: Sheets | Reason = ours.recv()
        except (EOFError, OSError, psutil.Error):
            answer = Reason.LIST_TOO_LARGE
        finally:
            reader.kill()
            reader.join()
    if isinstance(answer, Reason):
        raise RefusalError(answer)
    return answer


def _answer(data: bytes, pipe: Connection) -> None:
    import python_calamine as calamine

    # A panic could quote the file in the server's log.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    try:
        if data.startswith(_ZIP):
            unpacked = sum(part.file_size for part in ZipFile(BytesIO(data)).infolist())
            require(unpacked <= _MOST_UNPACKED, Reason.LIST_TOO_LARGE)
        book = calamine.load_workbook(BytesIO(data))
        visible = calamine.SheetVisibleEnum.Visible
        titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
        require(len(titles) <= _MOST_SHEETS, Reason.LIST_TOO_LARGE)
        pipe.send([(each, rows.tidy(book.get_sheet_by_name(each).to_python())) for each in titles])
    except RefusalError as refusal:
        pipe.send(refusal.reason)
    except calamine.PasswordError:
        pipe.send(Reason.LIST_LOCKED)
    except BaseException:  # A panic in Rust is no Exception.
        pipe.send(Reason.LIST_DAMAGED)
