"""Standings as CSV that a spreadsheet opens rightly."""

import csv
import io
from collections.abc import Sequence

from deste.games.base import Json

#: A spreadsheet takes a cell that starts with one of these for a formula.
_FORMULA_SIGNS = tuple("=+-@\t\r＝＋－＠")


def to_csv(headings: Sequence[str], standings: Sequence[Json], nameless: str, *, semicolons: bool) -> bytes:
    """`headings` are for the place, the name, the points and each round. With semicolons go decimal commas."""

    def number(points: float | None) -> str:
        text = "" if points is None else f"{round(points, 4) + 0.0:.10g}"
        return text.replace(".", ",") if semicolons else text

    file = io.StringIO()
    writer = csv.writer(file, delimiter=";" if semicolons else ",")
    writer.writerow(headings)
    for row in standings:
        cells = [row["place"], _as_text(row["name"] or nameless), *map(number, [row["points"], *row["rounds"]])]
        writer.writerow(cells + [""] * (len(headings) - len(cells)))
    return file.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    return f"'{name}" if name.lstrip(" ").startswith(_FORMULA_SIGNS) else name
