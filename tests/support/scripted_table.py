"""A table page that is shown positions from the library, so that a test chooses every card."""

import json
import re

from deste.cards import CARDS
from deste.match import positions
from tests.support.table_page import PHONE, expect_status, next_frame


def deck_starting(cards):
    first = cards.split()
    return first + [card for card in CARDS if card not in first]


def play_on(match, moves):
    """Makes that many moves, each the first that is open."""
    for _ in range(moves):
        view = match.view(match.to_act[0])
        match.act(view.seat, " ".join(view.legal[: view.pick]) or view.calls[0])
    return match


class ScriptedTable:
    """Seat 0's page. The server gives the first state; after that the page hears only the test."""

    def __init__(self, new_page, server, **page_options):
        host = server.guest("Misafir 9041")
        table = server.create_table(host, turn_seconds=0, seats=["me", "open"], pace="normal")
        self.sent, self.state, self._scripted = [], None, False
        self.page = new_page(host.token, **{"viewport": PHONE} | page_options)
        self.page.route_web_socket(re.compile("/socket"), self._connect)
        self.page.goto(f"/t/{table}")
        expect_status(self.page, "waiting")

    def _connect(self, line):
        self._line = line
        line.connect_to_server().on_message(self._relay)
        line.on_message(self._hear)

    def _relay(self, text):
        if not self._scripted:
            message = json.loads(text)
            self.state = message if message["type"] == "state" else self.state
            self._line.send(text)

    def _hear(self, text):
        message = json.loads(text)
        if message["type"] == "ping":
            self._line.send('{"type": "pong"}')
        elif message["type"] == "act":
            self.sent.append(message["action"])

    def show(self, match, *, acted_out=False, **changes):
        """The match as it stands. With `acted_out`, its last move is animated."""
        self._scripted = True
        record, view, me = match.record(), match.view(0), self.state["seats"][0]
        *_, position = positions(record)
        bots = [{"kind": "bot", "level": "normal", "persona": persona} for persona in (0, 1, 4)]
        guest = me | {"id": "other", "name": "Misafir 1234"}
        table = self.state["table"] | {"game": record["game"], "rules": view.rules.to_dict(), "hint": True}
        self.state = self.state | {
            "status": "playing",
            "seq": self.state["seq"] + 1,
            "turn": sum(action["seat"] == 0 for action in record["actions"]),
            "table": table,
            "seats": [me, bots[0], guest, bots[2]][: len(view.scores)],
            "view": view.to_dict(),
            "events": position.events if acted_out else [],
        }
        self._line.send(json.dumps(self.state | changes))
        next_frame(self.page)
        next_frame(self.page)
