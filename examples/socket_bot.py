"""A bot that takes an open seat at a table and plays the match, over the room's public interface alone.

Make a table, copy its invitation link, and run: python examples/socket_bot.py LINK
"""

import json
import secrets
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import connect

RANKS = "23456789TJQKA"


def choose(view: dict[str, Any]) -> str:
    """Your bot goes here. This one passes high cards, captures by rank in Pişti, and otherwise plays low."""
    if not view["legal"]:
        return "believe"  # Someone has claimed a pişti with a face-down card.
    cards: list[str] = sorted(view["legal"], key=lambda card: RANKS.index(card[0]))
    if view["pick"] > 1:
        return " ".join(cards[-view["pick"] :])
    matching = [card for card in cards if view.get("top") and card[0] == view["top"][0]]
    return (matching or cards)[0]


def post(url: str, body: dict[str, Any], headers: dict[str, str]) -> Any:
    request = Request(url, json.dumps(body).encode(), headers | {"Content-Type": "application/json"})
    try:
        with urlopen(request) as response:
            return json.load(response)
    except HTTPError as error:
        sys.exit(json.load(error)["error"]["message"])


def play(link: str) -> None:
    room, _, table = link.rpartition("/t/")
    token = post(f"{room}/api/guests", {"name": "Example bot"}, {})["token"]
    headers = {"Authorization": f"Bearer {token}"}
    post(f"{room}/api/tables/{table}/seats", {}, headers)

    with connect(f"{room.replace('http', 'ws', 1)}/api/tables/{table}/socket", additional_headers=headers) as socket:
        ready, answered = False, None
        for text in socket:
            message = json.loads(text)
            if message["type"] == "error":
                print(message["message"], file=sys.stderr)
            if message["type"] != "state":
                continue
            status, seat, turn, view = (message[key] for key in ("status", "seat", "turn", "view"))
            if status in ("over", "closed"):
                print(f"Seat {seat}, scores {view['scores']}" if status == "over" else "The table was closed.")
                return
            if status == "waiting" and not ready:
                # The first state shows the commitment. Entropy sent after that cannot have been planned for.
                socket.send(json.dumps({"type": "ready", "entropy": secrets.token_hex(16)}))
                ready = True
            elif status == "drawing" and message["chooser"] == seat:
                socket.send(json.dumps({"type": "sit", "seat": seat}))
            elif status == "playing" and (view["legal"] or view["calls"]) and turn != answered:
                socket.send(json.dumps({"type": "act", "turn": turn, "action": choose(view)}))
                answered = turn


if __name__ == "__main__":
    if len(sys.argv) != 2 or "/t/" not in sys.argv[1]:
        sys.exit(__doc__)
    play(sys.argv[1])
