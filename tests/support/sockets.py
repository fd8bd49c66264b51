"""A table's socket, as a program would use it."""

import json
import weakref
from contextlib import ExitStack

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

OPEN = weakref.WeakSet()


class TableSocket:
    def __init__(self, url, headers):
        self._stack = ExitStack()
        self.raw = self._stack.enter_context(
            connect(url, additional_headers=headers, proxy=None, max_queue=None, close_timeout=1)
        )
        self.state = None
        self.messages = []
        OPEN.add(self)

    def close(self):
        self._stack.close()

    def send(self, **message):
        self.raw.send(json.dumps(message))

    def receive(self, seconds=30):
        message = json.loads(self.raw.recv(seconds))
        self.messages.append(message)
        if message["type"] == "state":
            assert self.state is None or message["seq"] >= self.state["seq"]
            self.state = message
        return message

    def next(self, kind):
        while (message := self.receive())["type"] != kind:
            assert message["type"] != "error", message
        return message

    def until(self, condition=lambda state: True):
        while self.state is None or not condition(self.state):
            self.next("state")
        return self.state

    def settle(self):
        """Read all that the server had sent by now."""
        self.send(type="ping")
        self.next("pong")
        return self.state

    def errors(self):
        """The codes of all refusals so far."""
        self.send(type="ping")
        while self.receive()["type"] != "pong":
            pass
        return [message["code"] for message in self.messages if message["type"] == "error"]

    def close_code(self):
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd.code

    def refused(self, **message):
        self.send(**message)
        return self.next("error")["code"]

    @property
    def events(self):
        return [event for message in self.messages for event in message.get("events", ())]

    def act(self, action=None):
        """Play the first legal cards or make the first call, and wait to see it taken."""
        turn, view = self.state["turn"], self.state["view"]
        self.send(type="act", turn=turn, action=action or " ".join(view["legal"][: view["pick"]]) or view["calls"][0])
        return self.until(lambda state: state["turn"] > turn)


def _is_to_act(view):
    return view and (view["legal"] or view.get("calls"))


def play(*sockets, moves=None):
    """Until the match is over, or for so many of these players' moves. Returns the first socket's state."""
    while True:
        latest = max(socket.until()["seq"] for socket in sockets)
        for socket in sockets:
            socket.until(lambda state, seq=latest: state["seq"] >= seq)
        if sockets[0].state["status"] in ("over", "closed") or moves == 0:
            return sockets[0].state
        mover = next((socket for socket in sockets if _is_to_act(socket.state["view"])), None)
        if mover:
            mover.act()
            moves = moves and moves - 1
        else:
            sockets[0].next("state")
