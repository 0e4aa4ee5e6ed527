"""Answers that a browser saves as a file."""

import unicodedata
from collections.abc import Iterable
from urllib.parse import quote

from starlette.responses import Response, StreamingResponse

_PLAIN_NAME = "ustolu"
_MEDIA_TYPES = {"json": "application/json", "csv": "text/csv", "txt": "text/plain"}


def file_name(typed: str) -> str:
    """The name, without any character that a file system may refuse."""
    name = "".join(c if unicodedata.category(c)[0] in "LMN" else "-" for c in typed)
    return name.strip("-") or _PLAIN_NAME


def file(body: bytes | str, name: str, suffix: str) -> Response:
    saved_as = f"filename={_PLAIN_NAME}.{suffix}; filename*=UTF-8''{quote(name)}.{suffix}"
    headers = {"content-disposition": f"attachment; {saved_as}"}
    return Response(body, headers=headers, media_type=_MEDIA_TYPES[suffix])


def backup_file(pieces: Iterable[bytes], size: int, name: str) -> Response:
    headers = {"content-disposition": f"attachment; filename={name}", "content-length": str(size)}
    return StreamingResponse(pieces, headers=headers, media_type="application/gzip")
