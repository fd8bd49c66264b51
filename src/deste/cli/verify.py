"""`deste verify`."""

from pathlib import Path
from typing import Annotated

import typer

from deste.cli.common import one_line_errors
from deste.match import Match
from deste.record_file import read_record


def verify(file: Annotated[Path, typer.Argument(metavar="FILE", help="A match's record, in JSON")]) -> None:
    """Check a record's shuffle, moves and scores. Exit 0, or 1 with the first thing that is wrong."""
    with one_line_errors():
        match = Match.from_record(read_record(file))
    record = match.record()
    given, shuffled = record["given_decks"], len(record["decks"]) - record["given_decks"]
    typer.echo(f"The record of this {match.game} match is sound.")
    typer.echo(f"Commitment: {record['commitment']}")
    typer.echo(f"Decks that follow from the secret and entropy: {shuffled}")
    if given:
        typer.echo(f"Decks that were given, not shuffled, so that nothing proves them fair: {given}")
    typer.echo(f"Legal actions: {len(record['actions'])}")
    typer.echo(f"{'Final scores' if match.over else 'Unfinished, with scores'}: {match.scores}")
    typer.echo("Names are not checked: a record does not prove who played.")
