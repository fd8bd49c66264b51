"""What the commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, NoReturn

import typer
from platformdirs import user_data_path

from deste.errors import DesteError
from deste.store.errors import StoreError

BOT_HELP = "random, easy, normal, expert, or module:callable for your own bot"

DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        envvar="DESTE_DATABASE",
        metavar="URL",
        help="sqlite:///FILE or postgresql://…. The default is a file in your data folder.",
    ),
]


def database_or_default(url: str | None) -> str:
    return url or f"sqlite:///{user_data_path('deste', appauthor=False) / 'deste.db'}"


def fail(message: str) -> NoReturn:
    typer.echo(f"deste: {message}", err=True)
    raise typer.Exit(1)


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except (DesteError, StoreError) as error:
        fail(str(error))
