"""Stands between a page and the server, to change what the page hears, to slow the line, or to let it go dead."""

import json
import re

from tests.support.table_page import TOUCH


class Wire:
    def __init__(self, page, table=None):
        self.table, self.lines, self.dead, self.state = table, [], [], None
        self.edit = lambda message: message
        self._sent, self._held = [], None
        page.route_web_socket(re.compile("/socket"), self._connect)

    def _connect(self, line):
        self._upstream = upstream = line.connect_to_server()
        self.lines.append(line)
        line.on_message(lambda text: line in self.dead or self._send(text, upstream))
        upstream.on_message(lambda text: line in self.dead or self.say(json.loads(text), line))

    def _send(self, text, upstream):
        self._sent.append(json.loads(text))
        if self._held is None or "ping" in text:
            upstream.send(text)
        else:
            self._held.append(text)

    def sent(self, kind):
        """What the page has sent of this type."""
        return [message for message in self._sent if message["type"] == kind]

    def say(self, message, line=None):
        self.state = message if message["type"] == "state" else self.state
        (line or self.lines[-1]).send(json.dumps(self.edit(message)))

    def hold(self):
        """Keep what the page sends from the server, until `release`."""
        self._held = []

    def release(self):
        held, self._held = self._held, None
        for text in held:
            self._upstream.send(text)

    def go_dead(self):
        self.dead.append(self.lines[-1])


def wired_table(new_page, server, page_options=None, go=True, **body):
    """A new guest's touch screen at a new table with no clock."""
    host = server.guest()
    table = server.create_table(host, turn_seconds=0, **body)
    page = new_page(host.token, **TOUCH | (page_options or {}))
    wire = Wire(page, table)
    if go:
        page.goto(f"/t/{table}")
    return page, wire
