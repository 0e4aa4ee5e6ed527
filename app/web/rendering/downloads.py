"""Answers that a browser saves as a file."""

import unicodedata
from collections.abc import Iterable
from urllib.parse import quote

from starlette.responses import Response, StreamingResponse

_PLAIN_NAME = "ustolu"


def file_name(typed: str) -> str:
    """Without anything that a file system may refuse."""
    name = "".join(c if unicodedata.category(c)[0] in "LMN" else "-" for c in typed)
    return name.strip("-") or _PLAIN_NAME


def json_file(body: bytes, name: str) -> Response:
    return _saved(body, name, "json", "application/json")


def csv_file(body: bytes, name: str) -> Response:
    return _saved(body, name, "csv", "text/csv")


def text_file(body: bytes, name: str) -> Response:
    return _saved(body, name, "txt", "text/plain")


def backup_file(pieces: Iterable[bytes], size: int, name: str) -> Response:
    headers = {"content-disposition": f"attachment; filename={name}", "content-length": str(size)}
    return StreamingResponse(pieces, headers=headers, media_type="application/gzip")


def _saved(body: bytes, name: str, suffix: str, media_type: str) -> Response:
    saved_as = f"filename={_PLAIN_NAME}.{suffix}; filename*=UTF-8''{quote(name)}.{suffix}"
    headers = {"content-disposition": f"attachment; {saved_as}"}
    return Response(body, headers=headers, media_type=media_type)
