"""What a bot does with a link: it plays that table or event, or stays in the room and accepts challenges."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from deste.client.remote_room import RemoteRoom
from deste.errors import InvalidInput, Refusal, quote

POLL_SECONDS = 1
#: A little over the longest clock. A challenger who goes away must not keep the bot from everyone else.
IDLE_SECONDS = 330
_LINK = re.compile(r"(https?://[^\s?#]+?)(?:/([te])/(\w+))?/?(?:[?#]\S*)?", re.ASCII)

#: Plays the table with this id to its end.
Play = Callable[[str], None]


class Link(NamedTuple):
    room: str
    table: str | None
    event: str | None


def parse_link(text: str) -> Link:
    if not (found := _LINK.fullmatch(text.strip())):
        raise InvalidInput(
            "invalid_link", "{link} is not the address of a room, a table or an event.", link=quote(text, 80)
        )
    room, kind, key = found.groups()
    return Link(room, key if kind == "t" else None, key if kind == "e" else None)


def play_event(room: RemoteRoom, event_id: str, play: Play) -> None:
    path, played = f"/api/events/{event_id}", set()
    event = room.call("GET", path)
    # The room cannot tell a program from a person until it is at a table, and by then it would have been paired.
    if not event["allow_programs"]:
        raise Refusal("people_only", "This event is for people, not programs.")
    if event["format"] == "solo":
        play(room.call("POST", f"{path}/tables")["id"])
        return
    room.call("POST", f"{path}/entrants")
    while (event := room.call("GET", path))["status"] != "over":
        if event["you"]["state"] not in ("in", "waiting"):
            raise Refusal("removed_from_event", "This bot is no longer entered in the event.")
        if (table := event["you"]["table"]) and table["id"] not in played:
            played.add(table["id"])
            play(table["id"])
        else:
            time.sleep(POLL_SECONDS)


def accept_challenges(room: RemoteRoom, play: Callable[[str, float], None]) -> None:
    """One match at a time, beginning with any that were left unfinished."""
    for table in room.call("GET", "/api/me/tables")["tables"]:
        if table["status"] != "waiting":
            with suppress(Refusal):
                play(table["id"], IDLE_SECONDS)
    while True:
        for challenge in room.call("GET", "/api/challenges")["received"][:1]:
            # It may have been withdrawn, or its sender may go away.
            with suppress(Refusal):
                play(room.call("POST", f"/api/challenges/{challenge['id']}/accept")["id"], IDLE_SECONDS)
        time.sleep(POLL_SECONDS)
