"""The `deste` command. Each subcommand imports what it needs when it runs, so that the others start quickly."""

import sys
from importlib.metadata import version
from io import TextIOWrapper
from typing import Annotated

import typer

from deste.cli.arena import arena
from deste.cli.connect import connect
from deste.cli.data import admin, backup, copy, export
from deste.cli.serve import serve
from deste.cli.verify import verify

# Plain tracebacks: the pretty ones print local variables, and so hands and passwords.
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (serve, admin, arena, connect, verify, backup, copy, export):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"deste {version('deste')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """A card room for Pişti and Hearts."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A console that cannot show ş or ♠ should not end the program.
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    app(prog_name="deste")
