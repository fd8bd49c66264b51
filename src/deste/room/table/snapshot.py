"""A table in play as text, so that loading it need not fold its whole log.

A snapshot is only a saving of time. It is read by the very code that wrote it or not at all, so it has no format to keep.
"""

import hashlib
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import Any

import orjson
from msgspec.json import Decoder

import deste
from deste.cards import CARDS
from deste.games import GAMES
from deste.room.table.state import Lineup, Setup, Table

_FOLDING_CODE = ("cards.py", "shuffle.py", "games/**/*.py", "room/table/*.py")
_CARDS: dict[str, object] = {card: card for card in CARDS}


def _hash_of_code() -> str:
    package, digest = Path(deste.__file__).parent, hashlib.sha256()
    for path in sorted(path for pattern in _FOLDING_CODE for path in package.glob(pattern)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


VERSION = _hash_of_code()


def dump(table: Table) -> str:
    """The game's name, then the table as nested lists, less what it holds twice."""
    setup, lineup = table.setup, table.lineup
    plain = (
        (setup.id, None, *setup[2:]),
        (lineup.status, None, *lineup[2:]),
        *table[2:],
    )
    return setup.game.name + orjson.dumps(plain, default=_plain).decode()


def load(text: str) -> Table:
    name = text[: text.index("[")]
    (table_id, _, *setup), (status, _, *lineup), *rest = _decoder(name).decode(text[len(name) :])
    seq, at, since, match, turns, away_ms = rest
    return Table(
        Setup(table_id, GAMES[name], *setup), Lineup(status, match.rules, *lineup), seq, at, since, match, turns, away_ms
    )


def _plain(value: Any) -> object:
    return b64encode(value).decode() if isinstance(value, bytes) else tuple(value)


def _fields(kind: Any, **instead: object) -> Any:
    return tuple[*(kind.__annotations__ | instead).values()]  # type: ignore[misc]


@cache
def _decoder(name: str) -> Decoder[Any]:
    setup, lineup = _fields(Setup, game=None), _fields(Lineup, rules=None)
    shape = _fields(Table, setup=setup, lineup=lineup, match=GAMES[name].state_type)
    return Decoder(shape, dec_hook=lambda _, card: _CARDS[card])
