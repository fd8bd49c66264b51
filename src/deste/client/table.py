"""Playing one match over a table's socket, with the views that the arena would give."""

import json
import secrets
import time

from msgspec import convert
from websockets.exceptions import InvalidStatus
from websockets.sync.client import ClientConnection, connect

from deste.bots.loading import BotFailed, BotMaker, Chooser, describe
from deste.cards import parse_card
from deste.client.remote_room import RemoteRoom, TryAgain
from deste.errors import Refusal, quote
from deste.games import game_named
from deste.games.base import Json, View

#: The table moved on before the message arrived, and the next state says how.
_TOO_LATE = ("stale_turn", "not_your_turn", "not_your_choice", "match_over", "table_closed")
_PASSING = ("database_unavailable", "rate_limited", "server_error", "too_many_sockets")


def view_from(state: Json) -> View:
    """The library's own view. A newer room may send fields that this version does not know."""
    game = game_named(state["table"]["game"])
    fields = state["bot_view"] | {"rules": game.parse_rules(state["table"]["rules"])}
    values = [fields[name] for name in game.view_type.__annotations__]
    view: View = convert(values, game.view_type, dec_hook=lambda _, card: parse_card(card))
    return view


class TablePlayer:
    def __init__(self, room: RemoteRoom, table_id: str, name: str, make_bot: BotMaker) -> None:
        self._room = room
        self._path = f"/api/tables/{table_id}"
        self._name = name
        self._make_bot = make_bot
        self._bot: Chooser | None = None
        #: The last action chosen, by its turn. It is sent again after a reconnection, and never chosen twice.
        self._chosen: dict[int, str] = {}

    def play(self, idle_seconds: float | None = None) -> Json:
        """Take a seat, play to the end, and return the last state. It leaves a table that is idle for this long."""
        return self._room.keep_trying(lambda: self._attend(idle_seconds))

    def _attend(self, idle_seconds: float | None) -> Json:
        # Each time, as the others may have handed the seat to a bot meanwhile.
        self._room.call("POST", f"{self._path}/seats", {})
        with self._connect() as socket:
            sent = None
            while True:
                try:
                    text = socket.recv(idle_seconds)
                except TimeoutError:
                    socket.send('{"type": "leave"}')
                    raise Refusal("not_seated", "Nobody else is playing, so the bot has left the table.") from None
                message: Json = json.loads(text)
                self._room.answered_at = time.monotonic()
                if message["type"] == "error":
                    self._refused(message)
                elif message["type"] == "state" and message["status"] in ("over", "closed"):
                    return message
                elif message["type"] == "state":
                    sent = self._answer(socket, message, sent)

    def _connect(self) -> ClientConnection:
        address = f"ws{self._room.address.removeprefix('http')}{self._path}/socket"
        try:
            return connect(address, additional_headers=self._room.headers, max_queue=None)
        except InvalidStatus as error:
            if error.response.status_code >= 500 or error.response.status_code == 429:
                raise
            # As behind a proxy that does not pass sockets on. The routes still answer, so patience would never end.
            raise Refusal("no_room", "No room answers at {address}: {reason}", address=address, reason=error) from error

    def _answer(self, socket: ClientConnection, state: Json, sent: object) -> object:
        """Send what the state calls for, unless that was the last thing sent."""
        if state["seat"] is None:
            raise Refusal("not_seated", "This bot no longer has a seat at the table.")
        me, view = state["seats"][state["seat"]], state["view"]
        reply: Json
        if me["away"]:
            reply = {"type": "back", "after": state["seq"]}
        elif not me["program"] or (state["status"] == "waiting" and not me["ready"]):
            reply = {"type": "ready", "program": True, "after": state["seq"]}
        elif state["status"] == "drawing" and state["chooser"] == state["seat"]:
            reply = {"type": "sit", "seat": state["seat"]}
        elif view and (view["legal"] or view["calls"]):
            reply = {"type": "act", "turn": state["turn"], "action": self._choose(state)}
        else:
            return sent
        if reply != sent:
            # The room's commitment came with the first state, so it cannot have planned for this entropy.
            socket.send(json.dumps(reply | {"entropy": secrets.token_hex(16)} if "program" in reply else reply))
        return reply

    def _choose(self, state: Json) -> str:
        if state["turn"] not in self._chosen:
            view = view_from(state)
            try:
                self._bot = self._bot or self._make_bot(secrets.randbits(32))
                action = self._bot(view)
            except (Exception, SystemExit) as error:
                raise self._failure(f"raised {describe(error)}") from error
            if isinstance(action, list | tuple) and all(isinstance(card, str) for card in action):
                action = " ".join(action)
            if not isinstance(action, str):
                raise self._failure(f"chose {quote(action)}, which is not an action")
            self._chosen = {state["turn"]: action}
        return self._chosen[state["turn"]]

    def _refused(self, error: Json) -> None:
        if error["code"] in _PASSING:
            raise TryAgain(error["message"])
        if error["code"] in _TOO_LATE:
            return
        if error.get("about") == "act":
            raise self._failure(f"chose {quote(next(iter(self._chosen.values())))}: {error['message']}")
        raise Refusal(error["code"], "{why}", why=error["message"])

    def _failure(self, what: str) -> BotFailed:
        return BotFailed("bot_failed", "{name} {what}", name=self._name, what=what)
