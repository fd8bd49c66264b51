"""Draws the deck into src/deste/web/static/img: `python scripts/draw_cards.py`.

A card is 100 by 140. Ranks and suits are paths, so no font is involved. There are no gradients, patterns, clips or
styles, because browsers disagree about those in a sprite that a page reaches through <use>.
"""

from pathlib import Path

IMAGES = Path(__file__).parent.parent / "src/deste/web/static/img"

PAPER, EDGE, SKIN, INK = "#fffdf7", "#b9ae98", "#f6d7b0", "#1b2230"
COBALT, TURQUOISE, CORAL, GOLD = "#17407c", "#1f9a96", "#c5372a", "#edb63f"
#: A page makes a four-colour deck by setting the two variables.
SUIT_COLOURS = {"C": f"var(--clubs,{INK})", "D": "var(--diamonds,#c9221c)", "H": "#c9221c", "S": INK}

NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'
BLANK = f'<rect x=".5" y=".5" width="99" height="139" rx="8" fill="{PAPER}" stroke="{EDGE}"/>'

#: 20 wide, around the origin.
SUITS = {
    "C": "M0-10.5a5 5 0 0 1 4.1 7.9A5 5 0 1 1 1.1 4.4Q1.5 8.5 4 10.5H-4Q-1.5 8.5-1.1 4.4"
    "A5 5 0 1 1-4.1-2.6 5 5 0 0 1 0-10.5Z",
    "D": "M0-11Q3.8-4.8 8.8 0 3.8 4.8 0 11-3.8 4.8-8.8 0-3.8-4.8 0-11Z",
    "H": "M0 10.2C-3 5.5-10 1.5-10-4.3c0-6.5 8.2-7.5 10-1 1.8-6.5 10-5.5 10 1C10 1.5 3 5.5 0 10.2Z",
    "S": "M0-11C3-6 9.6-3 9.6 2.4c0 5.3-6.4 6.2-8.6 2.2Q1.4 8.5 4 10.5H-4Q-1.4 8.5-1 4.6"
    "C-3.2 8.6-9.6 7.7-9.6 2.4-9.6-3-3-6 0-11Z",
}
#: Strokes in a box of 14 by 22.
RANKS = {
    "2": "M.8 5.5C1-2 14-2 13 6.5 12.5 11 4 15 .7 22H13.7",
    "3": "M1.2 0H12.8L6 8.7C16 8 15.5 22 6.8 22Q2 22 .5 18.3",
    "4": "M10.5 22V0L-.5 15.5H14.5",
    "5": "M12.5 0H2.5L1.5 9.8C7 5.8 13.5 8.5 13.5 14.8 13.5 23 3 24.3.6 18.5",
    "6": "M11 0C4 0 .5 7 .5 15a6.5 7 0 1 0 13 0C13.5 7 2 6 .5 14",
    "7": "M.5 0H13.5Q6.5 10 5 22",
    "8": "M7 10A5.4 5 0 1 1 7 0 5.4 5 0 1 1 7 10 6.5 6 0 1 0 7 22 6.5 6 0 1 0 7 10",
    "9": "M3 22C10 22 13.5 15 13.5 7a6.5 7 0 1 0-13 0C.5 15 12 16 13.5 8",
    "T": "M-3 2.2-.5 0V22M6 6a5 6 0 0 1 10 0V16A5 6 0 0 1 6 16Z",
    "J": "M5.5 0H12V15.5C12 24 1 24 1 16.5",
    "Q": "M0 8a7 8 0 0 1 14 0v6A7 8 0 0 1 0 14ZM8 16l7 7.5",
    "K": "M1 0V22M13 0 1.5 13M6 9l8 13",
    "A": "M-.5 22 7 0l7.5 22M2.3 15.5h9.4",
}
#: The pips of the upper half, which are repeated upside down, and those that stand once.
Points = list[tuple[int, int]]
CORNERS, WAIST = [(39, 26), (61, 26)], [(39, 70), (61, 70)]
PIPS: dict[str, tuple[Points, Points]] = {
    "2": ([(50, 32)], []),
    "3": ([(50, 30)], [(50, 70)]),
    "4": ([(39, 34), (61, 34)], []),
    "5": ([(39, 34), (61, 34)], [(50, 70)]),
    "6": (CORNERS, WAIST),
    "7": (CORNERS, [*WAIST, (50, 48)]),
    "8": ([*CORNERS, (50, 48)], WAIST),
    "9": ([(39, 21), (61, 21), (39, 50), (61, 50)], [(50, 70)]),
    "T": ([(39, 19), (61, 19), (50, 38), (39, 58), (61, 58)], []),
}

MOTIFS = {
    # İznik's tulip, standing on the origin.
    "tulip": '<path d="M0 0C-6-1-5.5-7-5-10q.3-2.5-1.5-5Q-3-13.5-2-10-2-14 0-18 2-14 2-10q1-3.5 4.5-5'
    'Q4.7-12.5 5-10C5.5-7 6-1 0 0Z"/>',
    # The ram's horns of Kyrgyz felt.
    "horns": '<path d="M0 0V-4C0-13 11-13 11-6.5c0 4.5-6 4.5-6 .5M0-4C0-13-11-13-11-6.5c0 4.5 6 4.5 6 .5"'
    ' fill="none" stroke-linecap="round"/>',
    "leaf": '<path d="M0 0C1-7 6-10 13-10 10-8 9 0 0 0Z"/>',
}


def use(name: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0, **paint: str | float) -> str:
    steps = [f"translate({x} {y})" * bool(x or y), f"rotate({turn})" * bool(turn), f"scale({scale})" * (scale != 1)]
    attributes = {"transform": "".join(steps), **paint}
    return f'<use href="#{name}"{_attributes(attributes)}/>'


def path(outline: str, fill: str = "none", **paint: str | float) -> str:
    return f'<path d="{outline}"{_attributes({"fill": fill, **paint})}/>'


def line(outline: str, colour: str, width: float) -> str:
    return path(outline, stroke=colour, stroke_width=width, stroke_linecap="round", stroke_linejoin="round")


def dot(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def _attributes(values: dict[str, str | float]) -> str:
    return "".join(f' {name.replace("_", "-")}="{value}"' for name, value in values.items() if value != "")


def two_way(drawing: str) -> str:
    return f'{drawing}<g transform="rotate(180 50 70)">{drawing}</g>'


def mirrored(drawing: str) -> str:
    return f'{drawing}<g transform="scale(-1 1)">{drawing}</g>'


def face() -> str:
    return path("M-8 26H8v8a8 9 0 0 1-16 0Z", SKIN) + mirrored(line("M2 32.3q1.8 1.4 3.6 0", INK, 0.9))


def robe(collar: str) -> str:
    """In the colour of the suit, so that a court card never looks like one of another."""
    cloth = path("M-27 64C-27 50-18 46-7 43H7c11 3 20 7 20 21Z", "currentColor")
    return cloth + path("M-9 43.5-5 41H5l4 2.5L3.5 55v9h-7V55Z", collar) + path("M-4 40H4v4L0 50-4 44Z", SKIN)


def king() -> str:
    beard = path("M-8.5 30C-11 42-5 48 0 52 5 48 11 42 8.5 30 7 37 4 36 0 36s-7 1-8.5-6Z", PAPER)
    crown = path("M-9.5 28-14 14l7.5 5L0 10l6.5 9 7.5-5L9.5 28Z", GOLD)
    return (
        robe(GOLD)
        + mirrored(use("horns", 15.5, 62, 0.72, stroke=PAPER, stroke_width=2.2))
        + face()
        + beard
        + mirrored(path("M0 36.2Q4 35 7 39 2.5 40.5 0 38Z", INK) + dot(14, 13.5, 1.6, PAPER))
        + crown
        + line("M-9.3 27H9.3", CORAL, 2.4)
        + dot(0, 20.5, 2, TURQUOISE)
    )


def queen() -> str:
    veil = path("M0 13C-13 16-13 34-20 50H20C13 34 13 16 0 13Z", PAPER)
    braids = mirrored(line("M8 29q2.5 8 1.5 19", INK, 3.2) + dot(9.5, 51, 1.7, GOLD))
    hair = mirrored(path("M0 26H9v8Q7 28.5 0 27.5Z", INK))
    return (
        veil
        + robe(GOLD)
        + mirrored(use("tulip", 16, 63, 0.68, 14, fill=PAPER))
        + braids
        + face()
        + hair
        + path("M-2.2 38Q0 36.8 2.2 38 0 40.5-2.2 38Z", CORAL)
        + path("M-9.5 27-7 16Q0 13 7 16l2.5 11Q0 24.5-9.5 27Z", GOLD)
        + use("tulip", 0, 24, 0.8, fill=CORAL)
    )


def jack() -> str:
    """He wears the kalpak, the white felt hat with a dark, turned-up brim."""
    hat = path("M-9 26Q-7 13-2 10H2q5 3 7 16Z", PAPER) + use("horns", 0, 22, 0.36, stroke=CORAL, stroke_width=2.6)
    brim = mirrored(path("M0 29.5V28L2 24l12-2.5L10 29Z", INK))
    return (
        robe(PAPER)
        + mirrored(use("leaf", 9, 62, 0.95, fill=GOLD) + use("leaf", 10, 55, 0.6, -18, fill=GOLD))
        + face()
        + mirrored(path("M8.6 28v7L6.5 29Z", INK))
        + line("M-2.2 38Q0 39.6 2.2 38", CORAL, 1)
        + hat
        + brim
    )


def court(figure: str, ground: str, band: str, sprig: str) -> str:
    panel = path("M30 64V11a4 4 0 0 1 4-4H89a4 4 0 0 1 4 4V64Z", ground)
    sprigs = mirrored(use("tulip", 23, 27, 0.72, 8, fill=sprig) + line("M23 27q-1.5 7 .5 13", sprig, 1))
    half = f'{panel}<g transform="translate(61.5)">{sprigs}{figure}</g>'
    scrolls = "".join(use("horns", x, 70, 0.5, 90, stroke=PAPER, stroke_width=2.4) for x in (57, 68, 79))
    belt = f'<rect x="7" y="63" width="86" height="14" rx="2" fill="{band}" stroke="{GOLD}"/>'
    return two_way(half) + belt + two_way(scrolls + dot(88.5, 70, 1.3, GOLD)) + path("M50 65l5 5-5 5-5-5Z", GOLD)


def rosette(petal: str, between: str) -> str:
    """A ring of tulips around the origin."""
    return "".join(
        f'<g transform="rotate({angle})">{use("tulip", 0, -22, 0.5, fill=petal)}'
        f'<g transform="rotate(15)">{dot(0, -25, 1.3, between)}</g></g>'
        for angle in range(0, 360, 30)
    )


def back() -> str:
    field = f'<rect x="4.5" y="4.5" width="91" height="131" rx="5" fill="{COBALT}"/>'
    border = f'<rect x="8.5" y="8.5" width="83" height="123" rx="2.5" fill="none" stroke="{GOLD}"/>'
    corner = use("horns", 29, -49, 0.8, 45, stroke=TURQUOISE, stroke_width=2.6)
    spray = line("M0-38Q12-38 16-47", PAPER, 0.9) + use("tulip", 15.5, -46, 0.6, 20, fill=PAPER)
    side = use("leaf", 24, -21, 0.95, -15, fill=TURQUOISE) + dot(34, -14, 1.5, GOLD)
    half = mirrored(corner + spray + side) + use("tulip", 0, -39, 1, fill=GOLD)
    medallion = path(
        "M0-38C6-26 22-26 25-12 26-5 31-3 36 0 31 3 26 5 25 12 22 26 6 26 0 38-6 26-22 26-25 12-26 5-31 3-36 0"
        "-31-3-26-5-25-12-22-26-6-26 0-38Z",
        CORAL,
        stroke=PAPER,
        stroke_width=1.4,
    )
    cross = "".join(
        f'<g transform="rotate({angle})">{use("horns", 0, -10, 0.95, stroke=PAPER, stroke_width=2.2)}'
        f"{dot(0, -25, 1.6, GOLD)}</g>"
        for angle in range(0, 360, 90)
    )
    heart = path("M0-11 11 0 0 11-11 0Z", PAPER) + path("M0-6.5 6.5 0 0 6.5-6.5 0Z", TURQUOISE)
    ornament = f'{half}<g transform="rotate(180)">{half}</g>{medallion}{cross}{heart}'
    return f'{field}{border}<g transform="translate(50 70)">{ornament}</g>'


def card(rank: str, suit: str) -> str:
    index = use(f"rank-{rank}", 8.5, 9.5) + use(f"suit-{suit}", 15.5, 45, 0.8)
    if rank in PIPS:
        half, once = PIPS[rank]
        size = 1.3 if rank in "23" else 0.92 if rank in "9T" else 1
        pips = ["".join(use(f"suit-{suit}", x, y, size) for x, y in points) for points in (half, once)]
        drawing = two_way(index + pips[0]) + pips[1]
    elif rank == "A":
        drawing = two_way(index) + use("rosette", 50, 70, 0.92) + use(f"suit-{suit}", 50, 70, 1.45)
    else:
        drawing = use(f"court-{rank}") + two_way(index)
    return f'<g color="{SUIT_COLOURS[suit]}" fill="currentColor">{drawing}</g>'


def definitions(parts: dict[str, str]) -> str:
    return "<defs>\n" + "".join(f'<g id="{name}">{drawing}</g>\n' for name, drawing in parts.items()) + "</defs>"


def back_image() -> str:
    """The back by itself. A table shows dozens, and one image is much cheaper to draw than as many <use> trees."""
    return f'<svg {NAMESPACE} viewBox="0 0 100 140">{definitions(MOTIFS)}{BLANK}{back()}</svg>\n'


def felt_image() -> str:
    """The medallion in the middle of the table."""
    motifs = use("horns", 0, -70, 1.25, stroke=GOLD, stroke_width=1.7) + use("tulip", 0, -38, 0.9, 0, fill=GOLD)
    between = f'<g transform="rotate(15)">{dot(0, -86, 2, GOLD)}{dot(0, -56, 1.5, GOLD)}</g>'
    spokes = "".join(f'<g transform="rotate({angle})">{motifs}{between}</g>' for angle in range(0, 360, 30))
    rings = "".join(f'<circle r="{radius}" fill="none" stroke="{GOLD}"/>' for radius in (33, 64, 67, 93, 96))
    return f'<svg {NAMESPACE} viewBox="-100 -100 200 200">{definitions(MOTIFS)}{rings}{spokes}</svg>\n'


def sprite() -> str:
    parts = {
        "paper": BLANK,
        **MOTIFS,
        **{f"suit-{suit}": f'<path d="{outline}"/>' for suit, outline in SUITS.items()},
        **{f"rank-{rank}": line(outline, "currentColor", 3.9) for rank, outline in RANKS.items()},
        "rosette": rosette(TURQUOISE, GOLD),
        "court-J": court(jack(), "#f3cd74", TURQUOISE, CORAL),
        "court-Q": court(queen(), "#74c9c0", COBALT, PAPER),
        "court-K": court(king(), "#86aee0", COBALT, PAPER),
    }
    cards = {rank + suit: card(rank, suit) for suit in SUITS for rank in RANKS} | {"back": back()}
    rows = [
        f"<svg {NAMESPACE}>{definitions(parts)}",
        *(
            f'<symbol id="card-{name}" viewBox="0 0 100 140">{use("paper")}{drawing}</symbol>'
            for name, drawing in cards.items()
        ),
        "</svg>\n",
    ]
    return "\n".join(rows)


if __name__ == "__main__":
    (IMAGES / "cards.svg").write_text(sprite(), encoding="utf-8")
    (IMAGES / "card-back.svg").write_text(back_image(), encoding="utf-8")
    (IMAGES / "felt.svg").write_text(felt_image(), encoding="utf-8")
