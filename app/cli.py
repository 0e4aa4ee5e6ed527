"""The `ustolu` command."""

import io
import sys

import typer

from app.commands.backups import backup, restore
from app.commands.demo import demo
from app.commands.errors import CommandError
from app.commands.houses import houses
from app.commands.serve import serve
from app.commands.simulate import simulate

ustolu = typer.Typer(
    help="U stolu: children's board games on a family's phones.",
    no_args_is_help=True,
    add_completion=False,
    # A decorated traceback can show local values, and a room's link is its key.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
ustolu.command()(serve)
ustolu.command()(demo)
ustolu.command()(houses)
ustolu.command()(backup)
ustolu.command()(restore)
ustolu.command()(simulate)


@ustolu.callback()
def _print_on_any_console() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def main() -> None:
    try:
        ustolu(prog_name="ustolu")
    except CommandError as error:
        sys.exit(str(error))
