"""The commands that work on a room's database: `admin`, `backup` and `copy`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from deste.cli.common import DatabaseUrl, database_or_default, fail, one_line_errors


def admin(
    name: str,
    database: DatabaseUrl = None,
    password_stdin: Annotated[
        bool, typer.Option("--password-stdin", help="Read the password as one line of standard input.")
    ] = False,
) -> None:
    """Create an administrator, or make an account one and set its password. It works while the room runs."""
    import asyncio

    from deste.room.accounts.names import parse_name
    from deste.room.accounts.passwords import hash_password
    from deste.room.accounts.registration import make_admin
    from deste.store.database import Database

    with one_line_errors():
        chosen = parse_name(name)
        password = (
            _read_line() if password_stdin else typer.prompt("Password", hide_input=True, confirmation_prompt=True)
        )
        stored = hash_password(password)
        with closing(Database(database_or_default(database))) as opened:
            player = asyncio.run(opened.write(make_admin, chosen, stored))
    typer.echo(f"{player.name} is an administrator.")


def backup(file: Path, database: DatabaseUrl = None) -> None:
    """Write a consistent copy of a SQLite room, also while it runs."""
    from deste.store import transfer

    with one_line_errors():
        transfer.backup(database_or_default(database), file)
    typer.echo(f"The room is backed up in {file}")


def copy(from_url: str, to_url: str) -> None:
    """Copy a whole room into an empty database, as from SQLite to PostgreSQL."""
    from deste.store import transfer

    with one_line_errors():
        rows = transfer.copy(from_url, to_url)
    typer.echo(f"Copied {rows['players']} players, {rows['tables']} tables and {rows['log']} log entries.")


def _read_line() -> str:
    try:
        return sys.stdin.buffer.readline().decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        fail("The password is not UTF-8 text.")
