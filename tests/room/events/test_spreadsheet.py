import csv
import io

import pytest

from deste.room.events.spreadsheet import to_csv

HEADINGS = ["place", "name", "points", "round 1", "round 2"]


def cells(name, semicolons=False):
    file = to_csv(HEADINGS, [{"place": 1, "name": name, "points": -2 / 3, "rounds": [2.0]}], "—", semicolons=semicolons)
    assert file.startswith(b"\xef\xbb\xbf")
    head, row = csv.reader(io.StringIO(file.decode("utf-8-sig"), newline=""), delimiter=";" if semicolons else ",")
    assert head == HEADINGS
    return row


def test_numbers_have_the_decimal_mark_that_goes_with_the_separator():
    assert cells("Işıl & Өмүр") == ["1", "Işıl & Өмүр", "-0.6667", "2", ""]
    assert cells('a;b,"c"', semicolons=True) == ["1", 'a;b,"c"', "-0,6667", "2", ""]
    assert cells(None)[1] == "—"


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A1", "@SUM(A1)", " =A1", "\t=A1", "＝A1"])
def test_no_name_can_become_a_formula(name):
    assert cells(name)[1] == f"'{name}"
