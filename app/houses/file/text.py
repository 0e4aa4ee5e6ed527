"""From a file's bytes to JSON's values, or to what is wrong and where."""

import base64
import json
import re
import zlib
from itertools import accumulate
from typing import Any

import msgspec

from app.rooms.refusals import Reason, RefusalError, require

DEEPEST = 8
_MOST_FIELDS = 1000
_UNFINISHED_VALUE = re.compile(r'"(?:[^"\\]|\\.)*+\\?|[\w.+\\-]*+\s*+')
_SPARE_COMMA = re.compile(r",\s*+(?:[\]}]|\Z)")


def parse(data: bytes) -> Any:
    text = _decoded(data)
    outside_strings = "".join(re.sub(r"\\.", "", text).split('"')[::2])
    brackets = re.findall(r"[\[\]{}]", outside_strings)
    depths = list(accumulate((1 if c in "[{" else -1 for c in brackets), initial=0))
    require(max(depths) <= DEEPEST, Reason.FILE_TOO_DEEP)
    try:
        return json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        raise _broken(text, error.pos, unclosed=depths[-1] > 0) from None
    except ValueError:
        # A number with thousands of digits.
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
    """Each wrong field would cost an error of its own."""
    if len(fields) > _MOST_FIELDS:
        raise ValueError
    return fields


def _decoded(data: bytes) -> str:
    """Editors save UTF-8 or UTF-16, with or without a mark."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if error.end >= len(error.object):
            raise RefusalError(Reason.FILE_CUT_SHORT) from None
        is_text = data.lstrip().startswith(b"{")
        raise RefusalError(Reason.FILE_ENCODING if is_text else Reason.FILE_NOT_A_HOUSE) from None


def _broken(text: str, at: int, *, unclosed: bool) -> RefusalError:
    if not text.strip() or (unclosed and _UNFINISHED_VALUE.fullmatch(text, at)):
        return RefusalError(Reason.FILE_CUT_SHORT)
    if not text.lstrip().startswith("{") and '"chronicle"' not in text:
        return RefusalError(Reason.FILE_NOT_A_HOUSE)
    # Some Pythons point at a spare comma, and others at what follows it.
    for comma in (at, max(len(text[:at].rstrip()) - 1, 0)):
        if _SPARE_COMMA.match(text, comma):
            return RefusalError(Reason.FILE_SPARE_COMMA, _line_and_column(text, comma))
    return RefusalError(Reason.FILE_DAMAGED, _line_and_column(text, at))


def _line_and_column(text: str, at: int) -> str:
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    return f"{line}:{column}"


def _number(text: str) -> float:
    """Some tools write 2 as 2.0."""
    number = float(text)
    return int(number) if number.is_integer() else number
