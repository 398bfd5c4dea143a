import csv
import io

from semgraph.views.spreadsheets import write_csv


def written(headings, rows):
    write_csv(file := io.StringIO(newline=""), headings, rows)
    return list(csv.reader(io.StringIO(file.getvalue(), newline="")))


def test_formulas_stay_text():
    cells = ["=1+1", "+44 20 7946", "-2+3", "@SUM(A1)", " =1", "\t=1", "- a list"]
    assert written(["=A1"], [cells]) == [["'=A1"], [f"'{cell}" for cell in cells]]


def test_numbers_and_plain_text_are_unchanged():
    cells = [-3, -0.25, -1e-07, "-1,200.50", 'a "b", c\nd = e', None]
    assert written(["x"], [cells])[1] == ["-3", "-0.25", "-1e-07", "-1,200.50", 'a "b", c\nd = e', ""]
