"""The learning curve as an SVG for the docs."""

import math
from collections.abc import Sequence

WIDTH, HEIGHT = 640, 340
LEFT, RIGHT, TOP, BOTTOM = 52, 616, 60, 290
INK, GRID, LINE = "#333", "#ddd", "#b3261e"


def draw_chart(curve: Sequence[tuple[int, float, float]]) -> str:
    """`curve` holds a minute, the margin against the policy that the run began with, and its 95% half-interval."""
    last = curve[-1][0]
    low = math.floor(min(margin - error for _, margin, error in curve))
    high = max(math.ceil(max(margin + error for _, margin, error in curve)), low + 1)

    def x(minute: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * minute / last, 1)

    def y(margin: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (margin - low) / (high - low), 1)

    title = "The policy alone, against the policy that it started from"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img"'
        f' font-family="sans-serif" font-size="13" fill="{INK}">',
        f"<title>{title}</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
        f'<text x="{LEFT}" y="24" font-size="16" font-weight="bold">{title}</text>',
        f'<text x="{LEFT}" y="44">Points a hand in duplicate deals, with 95% intervals</text>',
        f'<text x="{x(last / 2)}" y="{BOTTOM + 40}" text-anchor="middle">Minutes of training on one core</text>',
    ]
    for level in range(low, high + 1):
        parts.append(f'<path d="M{LEFT} {y(level)}H{RIGHT}" stroke="{GRID if level else INK}"/>')
        label = f"{level:+}".replace("-", "−") if level else "0"
        parts.append(f'<text x="{LEFT - 8}" y="{y(level) + 4}" text-anchor="end">{label}</text>')
    for minute in range(0, last + 1, 10 * math.ceil(last / 100)):
        parts.append(f'<text x="{x(minute)}" y="{BOTTOM + 20}" text-anchor="middle">{minute}</text>')
    line = " ".join(f"{x(minute)},{y(margin)}" for minute, margin, _ in curve)
    parts.append(f'<polyline points="{line}" fill="none" stroke="{LINE}" stroke-width="2"/>')
    for minute, margin, error in curve:
        parts.append(f'<path d="M{x(minute)} {y(margin - error)}V{y(margin + error)}" stroke="{LINE}"/>')
        parts.append(f'<circle cx="{x(minute)}" cy="{y(margin)}" r="2.5" fill="{LINE}"/>')
    return "\n".join([*parts, "</svg>", ""])
