"""Before a peer is measured: is it playing Deste's game, and showing each seat the same?"""

import json
import random
import subprocess
import sys
from typing import Any

import deste
from benchmarks.load.contenders import PEERS, node

_CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
_BY_SEAT = {
    "scores": "score",
    "hand_points": "handPoints",
    "captured": "captured",
    "pistis": "pistis",
    "hand_sizes": "handSize",
}
_SHARED = {"pile_size": "pileSize", "deck_size": "deckSize", "hand_number": "handNumber", "leader": "leader"}
#: The peers are spared the itemised score of the hand before, and the house rules.
_NOT_ON_PEERS = ("last_hand", "calls", "claim", "peeked", "bottom")


def check(peer: str, port: int) -> None:
    """Play a match to 101 there, and compare both seats' views with the library's after every move."""
    rng = random.Random(7)
    decks = [rng.sample(_CARDS, len(_CARDS)) for _ in range(20)]
    match = deste.Match("pisti", rules={"target": 101}, decks=decks)
    plays, views = [], [_views(match)]
    while not match.over:
        seat = match.to_act[0]
        plays.append((seat, str(rng.choice(match.view(seat).legal))))
        match.act(*plays[-1])
        views.append(_views(match))
    script = json.dumps({"target": 101, "decks": decks, "plays": plays})
    printed = subprocess.check_output(
        [node(), PEERS / "watch.js", peer, str(port)], input=script, text=True, timeout=90
    )
    for move, (ours, boards) in enumerate(zip(views, json.loads(printed), strict=True)):
        if ours != (theirs := [_as_view(board, seat) for seat, board in enumerate(boards)]):
            sys.exit(f"After move {move}, {peer} shows\n{theirs}\nwhere Deste shows\n{ours}")


def _views(match: deste.Match) -> list[dict[str, Any]]:
    views = [json.loads(json.dumps(match.view(seat).to_dict())) for seat in range(2)]
    for view in views:
        for key in _NOT_ON_PEERS:
            del view[key]
        view["hand"].sort()
        view["legal"].sort()
    return views


def _as_view(board: dict[str, Any], own: int) -> dict[str, Any]:
    seats = board["seats"]
    # From every seat, so that a card of the other hand would show.
    hand = sorted(card for seat in seats for card in seat.get("hand", ()))
    to_act = [] if board["over"] else [board["turn"]]
    return {
        "hand": hand,
        "legal": hand if own in to_act else [],
        "pick": int(own in to_act),
        "to_act": to_act,
        "top": board["top"] or None,
        "last": {"seat": board["lastSeat"], "card": board["lastCard"]} if board["lastCard"] else None,
        "sheet": [list(scores) for scores in zip(*(seat["sheet"] for seat in seats), strict=True)],
        **{ours: [seat[theirs] for seat in seats] for ours, theirs in _BY_SEAT.items()},
        **{ours: board[theirs] for ours, theirs in _SHARED.items()},
    }
