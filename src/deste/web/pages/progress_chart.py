"""Where things go in the chart of a player's progress. Places are percentages, from the top left."""

import math

from deste.games.base import Json

_MARGIN = 2


def chart(series: Json) -> Json:
    hands, levels = series["hands"], series["levels"]
    averaged = [(number, hand) for number, hand in enumerate(hands) if hand["mean"] is not None]
    # Room for the levels, the average and the latest interval. A far worse hand is drawn at the top edge.
    shown = [*levels.values(), *(hand["mean"] for _, hand in averaged), hands[-1]["high"] or 0]
    shown += [hand["loss"] for hand in hands] if len(hands) < 10 else []
    step = max(math.ceil(max(shown) * 1.1 / 4), 1)

    def x(number: int) -> float:
        return round(_MARGIN + (100 - 2 * _MARGIN) * (number / (len(hands) - 1) if len(hands) > 1 else 0.5), 2)

    def y(loss: float) -> float:
        return round(100 - 100 * min(loss / (4 * step), 1), 2)

    def points(key: str) -> list[str]:
        return [f"{x(number)},{y(hand[key])}" for number, hand in averaged]

    return {
        "ticks": [(tick * step, y(tick * step)) for tick in range(5)],
        "levels": [(level, y(loss)) for level, loss in levels.items()],
        "dots": [(x(number), y(hand["loss"])) for number, hand in enumerate(hands)],
        "line": " ".join(points("mean")),
        "band": " ".join(points("high") + points("low")[::-1]),
    }


def standing(series: Json) -> tuple[str, str] | None:
    """The one level that the interval is `near`, the best that it is `ahead` of, or the weakest, if `behind` it."""
    latest, levels = series["hands"][-1], sorted(series["levels"].items(), key=lambda item: item[1])
    if latest["mean"] is None:
        return None
    within = [level for level, loss in levels if latest["low"] <= loss <= latest["high"]]
    if len(within) > 1:
        return "unsure", within[0]
    if within:
        return "near", within[0]
    return next((("ahead", level) for level, loss in levels if latest["high"] < loss), ("behind", levels[-1][0]))
