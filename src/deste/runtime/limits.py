"""Rate limits, as docs/operations.md lists them. Those on an address are wide: a school or a café shares one."""

import time
from collections.abc import Hashable
from typing import NamedTuple

from deste.errors import Refusal


class Limit(NamedTuple):
    name: str
    burst: int
    a_minute: float


REQUESTS = Limit("requests from an address", 2000, 12_000)
GUESTS = Limit("guests from an address", 300, 30)
SIGN_UPS = Limit("accounts from an address", 100, 2)
TABLES = Limit("tables by a player", 30, 6)
TABLES_AT_ADDRESS = Limit("tables from an address", 500, 120)
WRONG_PASSWORDS = Limit("wrong passwords for a name from an address", 5, 2)
WRONG_PASSWORDS_FOR_NAME = Limit("wrong passwords for a name", 50, 5)
WRONG_PASSWORDS_AT_ADDRESS = Limit("wrong passwords from an address", 100, 20)
PASSWORD_CHECKS = Limit("passwords from an address", 300, 120)
MESSAGES = Limit("messages on a socket, other than moves that are taken", 100, 600)
CHAT = Limit("chat lines by a player", 8, 20)
REPORTS = Limit("reports by a player", 10, 0.2)
ACCOUNT_CHANGES = Limit("renames, blocks and hand-over links by a player", 30, 10)
EVENTS = Limit("events by a player", 20, 1)
EVENT_ENTRIES = Limit("entries and withdrawals by a player", 30, 10)
ROUNDS = Limit("rounds started by a player", 40, 10)
FOLLOWS = Limit("follows and hidings by a player", 60, 20)
CHALLENGES = Limit("challenges by a player", 10, 2)
CHALLENGES_FROM_GUESTS = Limit("challenges to a player from guests", 10, 1)
HEAVY_READS = Limit("records, replays and downloads from an address", 200, 300)
EXPERT_JOBS = Limit("hints and reviews by a player or an address", 60, 60)

SOCKETS_AT_ADDRESS = 1000
SOCKETS_OF_PLAYER = 50
#: Unfinished tables of bots alone, in the whole room and opened by one player.
BOT_TABLES, BOT_TABLES_OF_PLAYER = 200, 10
_MAX_BUCKETS = 200_000


def too_fast() -> Refusal:
    return Refusal("rate_limited", "That was too many too quickly. Wait a little and try again.")


class Limits:
    """Token buckets, kept by each server for itself."""

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        #: When each bucket will be full again.
        self._full_at: dict[tuple[Limit, Hashable], float] = {}
        self._sockets: dict[str, int] = {}

    def spend(self, limit: Limit, who: Hashable) -> None:
        if not self.enabled:
            return
        now, cost = time.monotonic(), 60 / limit.a_minute
        full_at = max(self._full_at.get((limit, who), now), now) + cost
        if full_at - now > limit.burst * cost + 1e-6:
            raise too_fast()
        self._full_at[limit, who] = full_at
        if len(self._full_at) > _MAX_BUCKETS:
            self._full_at = dict(list(self._full_at.items())[_MAX_BUCKETS // 2 :])

    def refund(self, limit: Limit, who: Hashable) -> None:
        if self.enabled and (limit, who) in self._full_at:
            self._full_at[limit, who] -= 60 / limit.a_minute

    def open_socket(self, who: str, most: int) -> None:
        count = self._sockets.get(who, 0)
        if self.enabled and count >= most:
            raise Refusal("too_many_sockets", "Too many tables are open at once. Close some tabs.")
        self._sockets[who] = count + 1

    def close_socket(self, who: str) -> None:
        self._sockets[who] -= 1
        if not self._sockets[who]:
            del self._sockets[who]

    async def forget_full(self) -> None:
        now = time.monotonic()
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}
