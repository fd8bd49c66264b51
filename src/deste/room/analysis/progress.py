"""A player's progress: the points that they lose by choice in a hand, and the kinds of mistake that cost them most."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean, stdev

from deste.bots.games import GAME_BOTS
from deste.games.base import Json
from deste.room.context import Context
from deste.store import own_puzzles, progress
from deste.store.database import Connection
from deste.store.players import Player
from deste.store.progress import ProgressRow

#: The average is of this many of the latest hands, and is given from the fewest on.
WINDOW, FEWEST_HANDS = 20, 3
MOST_HANDS, MOST_MATCHES = 200, 1000
#: Student's t for a 95% interval, from 2 degrees of freedom to 19.
_T = (4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23, 2.2, 2.18, 2.16, 2.14, 2.13, 2.12, 2.11, 2.1, 2.09)


async def of_player(context: Context, player: Player) -> Json:
    """One series for each way of playing, the latest played first."""
    rows = await context.database.read(progress.of_player, player.id, MOST_MATCHES)
    by_preset: defaultdict[tuple[str, str], list[ProgressRow]] = defaultdict(list)
    for row in reversed(rows):
        if row.losses:
            by_preset[row.game, row.preset].insert(0, row)
    return {
        "waiting": sum(row.due_at is not None for row in rows),
        "series": [_series(game, preset, matches) for (game, preset), matches in by_preset.items()],
    }


def _series(game: str, preset: str, matches: Sequence[ProgressRow]) -> Json:
    played = [(row.finished_at, loss) for row in matches for loss in row.losses or ()]
    losses = [loss for _, loss in played]
    hands = [
        {"at": at, "loss": loss, **average(losses[max(number + 1 - WINDOW, 0) : number + 1])}
        for number, (at, loss) in list(enumerate(played))[-MOST_HANDS:]
    ]
    return {
        "game": game,
        "preset": preset,
        "hands": hands,
        "levels": dict(GAME_BOTS[game].coaching.level_losses[preset]),
        "themes": _dearest_themes(matches),
    }


def average(losses: Sequence[float]) -> Json:
    """The mean with its 95% interval, or nulls while there are too few hands to say."""
    if len(losses) < FEWEST_HANDS:
        return {"mean": None, "low": None, "high": None}
    mean, reach = fmean(losses), _T[len(losses) - 3] * stdev(losses) / math.sqrt(len(losses))
    return {"mean": round(mean, 2), "low": round(max(mean - reach, 0), 2), "high": round(mean + reach, 2)}


def _dearest_themes(matches: Sequence[ProgressRow]) -> list[Json]:
    """Two at most, in points a hand, over the latest matches that fill the window."""
    totals: Counter[str] = Counter()
    hands = 0
    for row in reversed(matches):
        if hands < WINDOW:
            totals.update(row.themes)
            hands += len(row.losses or ())
    return [{"theme": theme, "loss": round(loss / hands, 2)} for theme, loss in totals.most_common(2)]


def for_download(conn: Connection, player_id: str) -> Json:
    keys = ("table_id", "game", "finished_at", "losses", "themes")
    return {
        "progress": [{key: getattr(row, key) for key in keys} for row in progress.of_player(conn, player_id)],
        "puzzles": own_puzzles.of_player(conn, player_id),
    }
