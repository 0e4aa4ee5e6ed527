"""What the app does with its arguments, and when it cannot start."""

import sys
import traceback

from app.commands.errors import CommandError
from app.desktop import notices, surroundings, trouble


def main(arguments: list[str]) -> int:
    """With a command it is `ustolu`. With none, or only options, it is `ustolu serve --open`."""
    if arguments and not arguments[0].startswith("-"):
        from app import cli

        cli.main()
        return 0
    if not arguments and surroundings.leave_finder():
        return 0
    notices.stand_in_for_a_browser(trouble.no_browser)
    try:
        _serve(arguments)
    except Exception as error:  # Whatever it is, a parent must not be left with nothing.
        expected = isinstance(error, CommandError)
        print(error if expected else traceback.format_exc(), file=sys.stderr)
        notices.show(trouble.explain(error))
        return 1
    return 0


def _serve(options: list[str]) -> None:
    # Only now, so that a library that cannot be loaded is explained too.
    from app.cli import ustolu

    try:
        ustolu(["serve", "--open", *options], prog_name="ustolu")
    except SystemExit as ending:
        # uvicorn's way of saying that the application did not start. Bad options give 2.
        if ending.code not in (None, 0, 2, 130):
            raise RuntimeError(f"The server ended with code {ending.code}.") from ending
        raise
