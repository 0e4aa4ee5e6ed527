"""Answers that a browser saves as a file."""

import unicodedata
from urllib.parse import quote

from starlette.responses import Response

_PLAIN_NAME = "ustolu"


def file_name(typed: str) -> str:
    """Without anything that a file system may refuse."""
    name = "".join(c if unicodedata.category(c)[0] in "LMN" else "-" for c in typed)
    return name.strip("-") or _PLAIN_NAME


def json_file(body: bytes, name: str) -> Response:
    saved_as = f"filename={_PLAIN_NAME}.json; filename*=UTF-8''{quote(name)}.json"
    headers = {"content-disposition": f"attachment; {saved_as}"}
    return Response(body, headers=headers, media_type="application/json")
