"""`deste arena`: a duplicate match between two bots."""

import json
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deste.cli.common import BOT_HELP
from deste.cli.progress import progress_bar
from deste.cli.record_lines import record_lines
from deste.errors import DesteError, InvalidInput
from deste.games import GAMES

if TYPE_CHECKING:
    from deste.bots.arena import Report


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES))],
    first: Annotated[str, typer.Argument(metavar="A", help=BOT_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help="Its opponent, named in the same way")],
    deals: Annotated[int, typer.Option(help="How many deals. Each is played twice, with the sides swapped.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same deals and result.")] = 0,
    rules: Annotated[str, typer.Option(metavar="JSON", help='House rules: {"players": 4, "partners": true}')] = "{}",
    workers: Annotated[int | None, typer.Option(help="How many processes play.", show_default="every core")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    records: Annotated[Path | None, typer.Option(metavar="FILE", help="Write every match, one record a line.")] = None,
) -> None:
    """Play two bots against each other. Print by how much the first is better."""
    from deste.bots.arena import run

    try:
        with record_lines(records) if records else nullcontext() as write, progress_bar(deals, "deals") as show:
            report = run(game, first, second, deals, seed, _read_rules(rules), workers, show, write)
    except DesteError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    typer.echo(json.dumps(report.to_dict()) if as_json else _in_words(report))


def _read_rules(text: str) -> dict[str, object]:
    try:
        rules: dict[str, object] = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidInput("invalid_rules", "--rules is not JSON: {reason}", reason=error) from error
    return rules


def _in_words(report: "Report") -> str:
    first, second = report.bots
    interval = "{:+.2f} to {:+.2f}".format(*report.interval) if report.interval else "needs two deals or more"
    lines = [
        f"{first} against {second} at {report.game}: {report.deals:,} deals, {report.hands:,} hands",
        f"Margin a hand  {report.margin:+.2f} (95% interval {interval})",
        f"Win rate       {report.win_rate:.1%}",
    ]
    for name, mean, longest in zip(report.bots, report.cpu_ms_mean, report.cpu_ms_max, strict=True):
        lines.append(f"CPU a choice   {mean:.3f} ms on average, {longest:.1f} ms at most: {name}")
    return "\n".join(lines)
