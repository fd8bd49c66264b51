"""A table in play as text, so that loading it need not fold its whole log.

A snapshot only saves time. The very code that wrote it reads it, or none does, so it has no format to keep.
"""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.json import Decoder
from msgspec.structs import astuple, replace

import deste
from deste.cards import CARDS
from deste.encoding import to_json
from deste.games import GAMES
from deste.tables.state import Lineup, Setup, Table

_FOLDING_CODE = ("cards.py", "shuffle.py", "games/**/*.py", "tables/*.py")
_CARDS: dict[str, object] = {card: card for card in CARDS}


def _hash_of_code() -> str:
    package, digest = Path(deste.__file__).parent, hashlib.sha256()
    for path in sorted(path for pattern in _FOLDING_CODE for path in package.glob(pattern)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


VERSION = _hash_of_code()


def dump(table: Table) -> str:
    """The game's name, then the table as nested lists. Its rules stand once, in the match."""
    setup, lineup, *rest = astuple(table)
    without_twins = (replace(setup, game=None), replace(lineup, rules=None), *rest)
    return table.setup.game.name + to_json(without_twins)


def load(text: str) -> Table:
    name = text[: text.index("[")]
    (table_id, _, *setup), (status, _, *lineup), seq, at, since, match, *rest = _decoder(name).decode(text[len(name) :])
    return Table(
        Setup(table_id, GAMES[name], *setup), Lineup(status, match.rules, *lineup), seq, at, since, match, *rest
    )


def _fields(kind: Any, **instead: object) -> Any:
    return tuple[*(kind.__annotations__ | instead).values()]  # type: ignore[misc]


@cache
def _decoder(name: str) -> Decoder[Any]:
    setup, lineup = _fields(Setup, game=None), _fields(Lineup, rules=None)
    shape = _fields(Table, setup=setup, lineup=lineup, match=GAMES[name].state_type)
    return Decoder(shape, dec_hook=lambda _, card: _CARDS[card])
