"""A table with its log and no room around it. Its clock moves when it is told to."""

import pytest
from msgspec.structs import replace

from deste import bot
from deste.encoding import to_json
from deste.errors import DesteError
from deste.tables import snapshot, timing
from deste.tables.commands import Act, DoDue, FollowPoints, Join, Ready
from deste.tables.decide import decide
from deste.tables.entries import read_entry, read_first_entry
from deste.tables.fold import apply, open_table
from deste.tables.opening import TableRequest, opening

POINTS = FollowPoints(0, {})
PEOPLE = ["ana", "bek", "can", "dil"]


class PureTable:
    def __init__(self, people=2, *, start=True, secret=0, **request):
        request = TableRequest(**{"game": "pisti", "pace": "instant", "turn_seconds": 20} | request)
        self.open(replace(opening(request, "ana", False, POINTS, 0), secret=f"{secret:064x}"))
        for player in PEOPLE[1:people]:
            self.do(Join(player, False))
        if start:
            self.start()

    def open(self, entry, table_id="t"):
        self.gone = ()
        self.now, self.clocks_from, self.log = entry.at, 0, [to_json(entry)]
        assert read_first_entry(self.log[0]) == entry
        self.table, _ = open_table(table_id, entry)

    def start(self):
        for player in self.table.players:
            self.do(Ready(player), player)

    def do(self, command, player=None):
        """The types of the events, or `None` if it made no entry. Entries and snapshots must read back the same."""
        entry = decide(self.table, command, player, timing.Time(self.now, self.clocks_from), self.gone)
        if entry is None:
            return None
        self.table, events = apply(self.table, entry)
        self.log.append(to_json(entry))
        assert read_entry(self.log[-1]) == entry
        if self.table.status == "playing":
            assert repr(snapshot.load(snapshot.dump(self.table))) == repr(self.table)
        return [event["type"] for event in events]

    def refused(self, command, player=None):
        with pytest.raises(DesteError) as refusal:
            self.do(command, player)
        return refusal.value.code

    @property
    def due(self):
        return timing.next_due(self.table, self.clocks_from)

    def choice(self, seat):
        return bot("easy", 0).choose(self.table.match.view(seat))

    def play(self, seat=None):
        seat = self.table.match.to_act[0] if seat is None else seat
        return self.do(Act(self.table.turns[seat], self.choice(seat)), self.table.seats[seat].player)

    def wait(self):
        """Until the next thing falls due, and do it."""
        due = self.due
        self.now = max(self.now, due.at)
        return self.do(DoDue(due, self.choice(due.seat) if due.kind in ("bot", "clock", "finish") else None))
