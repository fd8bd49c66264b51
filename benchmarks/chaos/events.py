"""Events under faults: running one after another, and checking that each entry, round and result counted once."""

import asyncio
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean

from benchmarks.chaos.clients import Client, Network
from benchmarks.chaos.evidence import Json, Seen, Stored

#: Each with its number of entrants. All leave seats over for bots.
KINDS: tuple[tuple[Json, int], ...] = (
    ({"game": "pisti", "format": "swiss", "rounds": 2}, 5),
    ({"game": "pisti", "format": "solo"}, 3),
    ({"game": "hearts", "format": "duplicate", "rounds": 2, "rules": {"hands": 1}}, 3),
    ({"game": "pisti", "format": "duplicate", "rounds": 2, "rules": {"players": 4, "partners": True}}, 5),
)
_POLL_SECONDS = 0.2


class EventSlot:
    def __init__(self, network: Network, number: int, accounts: dict[str, str], seed: str) -> None:
        """`accounts` has each player's token by their id."""
        self._network = network
        self._number = number
        self._accounts = accounts
        self._rng = random.Random(seed)

    async def run(self) -> None:
        while not self._network.finishing:
            await self._run_one(*KINDS[self._number % len(KINDS)])
            self._number += 1

    async def _run_one(self, request: Json, entrants: int) -> None:
        network, rng, seen = self._network, self._rng, self._network.seen
        organiser, *players = rng.sample(sorted(self._accounts), 1 + entrants)
        tokens, token = [self._accounts[player] for player in players], self._accounts[organiser]
        event_id = (await network.post(rng, "/api/events", {"name": "Night", "pace": "instant"} | request, token))["id"]
        path = f"/api/events/{event_id}"
        for player in players:
            await network.post(rng, f"{path}/entrants", {}, self._accounts[player])
            seen.entered[event_id].add(player)
        if request["format"] == "solo":
            await asyncio.gather(*(self._play(path, own) for own in tokens))
            await network.post(rng, f"{path}/close", {}, token)
        while (event := await network.get(rng, path))["status"] != "over":
            if not event["tables_left"]:
                # A double click, which may reach two servers.
                clicks = [network.post(rng, f"{path}/rounds", {}, token, or_refused=True) for _ in range(2)]
                seen.rounds_started.update((event_id, one["round"]) for one in await asyncio.gather(*clicks) if one)
            await asyncio.gather(*(self._play(path, own) for own in tokens))
            await asyncio.sleep(_POLL_SECONDS)
        seen.standings[event_id] = event["standings"]

    async def _play(self, path: str, token: str) -> None:
        answers = await asyncio.gather(*(self._network.post(self._rng, f"{path}/tables", {}, token) for _ in range(2)))
        for table_id in {answer["id"] for answer in answers if not answer["finished"]}:
            await Client(self._network, random.Random(self._rng.random()), table_id, token, "plays").play()


def audit_events(seen: Seen, stored: Stored) -> Iterator[str]:
    """From the tables' own logs and results, and not from what the events stored about them."""
    tables: dict[str, list[str]] = defaultdict(list)
    for table_id, log in stored.logs.items():
        if log and (arranged := log[0][1].get("arranged")):
            tables[arranged["owner"]].append(table_id)
    for (event_id, number), count in seen.rounds_started.items():
        if count > 1:
            yield f"paired: round {number} of {event_id} was started {count} times"
    for event_id, players in seen.entered.items():
        event, standings = stored.events[event_id], seen.standings.get(event_id, [])
        points = {player["id"]: row["points"] for row in standings for player in row["players"]}
        seats = Counter(
            seat.get("player") for table_id in tables[event_id] for seat in _opened(stored, table_id)["seats"]
        )
        if points.keys() != players:
            yield f"entry: the standings of {event_id} are not of those who entered"
        elif any(seats[player] != event["rounds"] for player in players):
            yield f"paired: in {event_id} not everyone had one table a round"
        elif any(table_id not in stored.outcomes for table_id in tables[event_id]):
            yield f"standings: {event_id} ended with a table unfinished"
        else:
            earned = _points(stored, event, tables[event_id])
            if any(abs(points[player] - earned[player]) > 1e-6 for player in players):
                yield f"standings: those of {event_id} are not the sum of its results"


def _opened(stored: Stored, table_id: str) -> Json:
    return stored.logs[table_id][0][1]


def _points(stored: Stored, event: Json, table_ids: list[str]) -> dict[str | None, float]:
    """The rules of scoring, written a second time."""
    sign, sides = -1 if event["game"] == "hearts" else 1, 4 if event["game"] == "hearts" else 2
    scores = {key: [sign * score for score in stored.outcomes[key]["scores"][:sides]] for key in table_ids}
    margins = {key: [own - (sum(row) - own) / (sides - 1) for own in row] for key, row in scores.items()}
    earned: dict[str | None, float] = defaultdict(float)
    for key in table_ids:
        same_decks = [
            other for other in table_ids if _opened(stored, other)["secret"] == _opened(stored, key)["secret"]
        ]
        for number, seat in enumerate(_opened(stored, key)["seats"]):
            margin = margins[key][number % sides]
            if event["format"] == "swiss":
                margin = (margin > 0) + (margin == 0) / 2
            elif event["format"] == "duplicate":
                margin -= fmean(margins[other][number % sides] for other in same_decks)
            earned[seat.get("player")] += margin
    return earned
