"""From a file's bytes to JSON's values, or to what is wrong and where."""

import base64
import json
import zlib
from typing import Any

import msgspec

from app.rooms.refusals import Reason, RefusalError

_MOST_FIELDS = 1000


def parse(data: bytes) -> Any:
    """`json` tells UTF-8 from UTF-16 by itself, with or without a byte order mark."""
    try:
        return json.loads(data, parse_float=_number)
    except json.JSONDecodeError as error:
        if not error.doc[error.pos :].strip() or error.msg.startswith("Unterminated"):
            raise RefusalError(Reason.FILE_CUT_SHORT) from None
        raise RefusalError(Reason.FILE_DAMAGED, f"{error.lineno}:{error.colno}") from None
    except UnicodeDecodeError as error:
        if error.end == len(error.object):
            raise RefusalError(Reason.FILE_CUT_SHORT) from None
        is_text = data.lstrip().startswith(b"{")
        raise RefusalError(Reason.FILE_ENCODING if is_text else Reason.FILE_NOT_A_HOUSE) from None
    except (RecursionError, ValueError):  # Thousands of brackets, or of digits.
        raise RefusalError(Reason.FILE_NOT_A_HOUSE) from None


def pack(value: object) -> str:
    """Small, and unreadable at a glance. This is no encryption."""
    return base64.b64encode(zlib.compress(msgspec.json.encode(value))).decode()


def unpack(packed: str, largest: int, field: str) -> Any:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.b64decode(packed, validate=True), largest)
        # Brackets and commas become objects, which take far more memory than their text.
        few = sum(map(data.count, (b"[", b"{", b","))) <= largest // 16
        if unpacker.eof and not unpacker.unused_data and few:
            return json.loads(data, object_hook=_narrow)
    except (ValueError, zlib.error, RecursionError):
        pass
    raise RefusalError(Reason.FILE_INCONSISTENT, field)


def _narrow(fields: dict[str, Any]) -> dict[str, Any]:
    """Refuses an object with very many fields, as pydantic would build an error for each."""
    if len(fields) > _MOST_FIELDS:
        raise ValueError
    return fields


def _number(text: str) -> float:
    """Some tools write 2 as 2.0."""
    number = float(text)
    return int(number) if number.is_integer() else number
