"""`deste connect`: a bot plays in a room."""

from typing import Annotated

import typer

from deste.cli.common import BOT_HELP, fail, one_line_errors
from deste.games.base import Json


def connect(
    url: Annotated[str, typer.Argument(metavar="URL", help="The link of a table or an event, or a room's address")],
    bot: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    token: Annotated[
        str | None, typer.Option(envvar="DESTE_TOKEN", metavar="TOKEN", help="Play as this account, not as a guest.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="The guest's name, when there is no token.")] = None,
) -> None:
    """Play a table or an event as BOT. With a room's address and a bot account's token, accept challenges."""
    from deste.bots.levels import warm_up
    from deste.bots.loading import load_bot
    from deste.client import links
    from deste.client.remote_room import RemoteRoom
    from deste.client.table import TablePlayer

    def play(table_id: str, idle_seconds: float | None = None) -> None:
        typer.echo(_in_words(TablePlayer(room, table_id, bot, make_bot).play(idle_seconds)))

    with one_line_errors():
        link, make_bot = links.parse_link(url), load_bot(bot)
        if not (link.table or link.event or token):
            fail("Give the link of a table or an event, or a bot account's --token to wait for challenges.")
        if bot == "expert":
            warm_up()
        room = RemoteRoom(link.room, token and token.strip())
        me = room.sign_in(name)
        typer.echo(f"Playing as {me['name']}.")
        if link.table:
            play(link.table)
        elif link.event:
            links.play_event(room, link.event, play)
        else:
            links.accept_challenges(room, play)


def _in_words(state: Json) -> str:
    if state["status"] == "closed":
        return "The table was closed."
    result, seat = state["result"], state["seat"]
    place = "" if seat is None else f" Seat {seat} took place {result['places'][seat]}."
    return f"The match ended with the scores {result['scores']}.{place}"
