import csv
import io

import pytest

from semgraph.views.spreadsheets import write_csv


def written(headings, rows):
    write_csv(file := io.StringIO(newline=""), headings, rows)
    return list(csv.reader(io.StringIO(file.getvalue(), newline="")))


def test_formulas_stay_text():
    cells = ["=1+1", "+44 20 7946", "-2+3", "@SUM(A1)", " =1", "- a list"]
    assert written(["=A1"], [cells]) == [["'=A1"], [f"'{cell}" for cell in cells]]


def test_numbers_and_plain_text_are_unchanged():
    cells = [-3, -0.25, -1e-07, "-1,200.50", 'a "b", c\nd = e', None]
    assert written(["x"], [cells])[1] == ["-3", "-0.25", "-1e-07", "-1,200.50", 'a "b", c\nd = e', ""]


@pytest.mark.parametrize("separator", ",;\t")
def test_no_formula_appears_wherever_a_spreadsheet_parts_the_cells(separator):
    cells = ["x;=1+1", 'x;"=1+1', "x; +1;@A1;-A1", "x\t=1", "\t=1", "a, b\n=1+1", "a\r\n- b", "x,=1"]
    write_csv(file := io.StringIO(newline=""), ["id", "a;=b"], enumerate(cells))
    found = [cell for row in csv.reader(io.StringIO(file.getvalue(), newline=""), delimiter=separator) for cell in row]
    assert len(found) > len(cells)
    assert [cell for cell in found if cell.lstrip().startswith(tuple("=+-@"))] == []


def test_a_semicolon_in_prose_is_left_alone():
    assert written(["x"], [["late; a = b", "x;=1+1"]])[1] == ["late; a = b", "x;'=1+1"]
