"""The commands that work on a room's database: `admin`, `backup`, `copy` and `export`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from deste.cli.common import DatabaseUrl, database_or_default, fail, one_line_errors
from deste.cli.progress import progress_bar
from deste.cli.record_lines import record_lines

_FileToWrite = Annotated[Path, typer.Argument(metavar="FILE", help="The file to write")]


def admin(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The name of a new or existing account")],
    database: DatabaseUrl = None,
    password_stdin: Annotated[
        bool, typer.Option("--password-stdin", help="Read the password as one line of standard input.")
    ] = False,
) -> None:
    """Make a new or existing account an administrator. This sets its password. It works while the room runs."""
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


def backup(file: _FileToWrite, database: DatabaseUrl = None) -> None:
    """Back up a SQLite room to a file. It works while the room runs."""
    from deste.store import transfer

    with one_line_errors():
        transfer.backup(database_or_default(database), file)
    typer.echo(f"The room is backed up in {file}")


def copy(
    from_url: Annotated[str, typer.Argument(metavar="FROM_URL", help="The room: sqlite:///FILE or postgresql://…")],
    to_url: Annotated[str, typer.Argument(metavar="TO_URL", help="An empty database, named in the same way")],
) -> None:
    """Copy a whole room into an empty database. This can move it between SQLite and PostgreSQL."""
    from deste.store import transfer

    with one_line_errors():
        rows = transfer.copy(from_url, to_url)
    typer.echo(f"Copied {rows['players']} players, {rows['tables']} tables and {rows['log']} log entries.")


def export(file: _FileToWrite, database: DatabaseUrl = None) -> None:
    """Write a room's finished listed matches. Each line is a record without names. It works while the room runs."""
    import asyncio

    from deste.room.analysis.export import public_records
    from deste.room.room import Room
    from deste.store import tables, transfer
    from deste.store.database import Database
    from deste.store.urls import parse_url

    async def write_all(opened: Database) -> int:
        room, done, written = Room(opened), 0, 0
        await room.heartbeat.read_clock()
        total = max(await opened.read(tables.count_finished), 1)
        with record_lines(file) as write, progress_bar(total, "matches") as show:
            async for record in public_records(room):
                if record:
                    write(record)
                    written += 1
                show(min(done := done + 1, total))
        return written

    with one_line_errors():
        transfer.check_is_room(parse_url(url := database_or_default(database)))
        with closing(Database(url)) as opened:
            typer.echo(f"Wrote {asyncio.run(write_all(opened)):,} records to {file}")


def _read_line() -> str:
    try:
        return sys.stdin.buffer.readline().decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        fail("The password is not UTF-8 text.")
