import csv
import io
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import own_collections

from semgraph.errors import SemgraphError, UsageError
from semgraph.views import plots

TABLE = """ref,sent,region,dog,note
1,2026-01-03,North,a,The terrier barked at the piano.
2,2026-01-25,North,b,=A dog slept.
3,2026-03-02,South,c,The violin was out of tune.
10,2026-03-11,South,d,A poodle chased a cat.
11,,,e,Nobody answered.
"""


@pytest.fixture(scope="module")
def notes(store_address, tmp_path_factory):
    (file := tmp_path_factory.mktemp("notes") / "notes.csv").write_text(TABLE)
    for store in own_collections(store_address):
        store.ingest(file, text_field="note", id_field="ref", method="first")
        yield store


@pytest.mark.parametrize(
    "options",
    [{}, {"without": "cat.n.01"}, {"where": "region=North"}, {"related": True}, {"min_confidence": 1.0}],
    ids=str,
)
def test_a_count_equals_the_search(notes, options):
    terms = ["dog", "musical_instrument.n.01", "text:bark*"]
    assert [row.documents for row in notes.count(terms, **options)] == [notes.search(t, **options).total for t in terms]
    assert notes.count(terms, any=True, **options)[0].documents == notes.search(terms, any=True, **options).total
    assert notes.count(terms, together=True, **options)[0].documents == notes.search(terms, **options).total


def test_a_count_waits_for_no_writer(notes):
    with ThreadPoolExecutor(1) as pool:
        counts = notes.location.ready().writing(lambda _: pool.submit(notes.count, "dog").result(timeout=60))
    assert counts == notes.count("dog")


def test_each_row_leads_to_its_documents(notes):
    counts = notes.count("dog.n.01", by=["region", "sent:month"], quotes=1)
    assert [(row.group, row.documents, row.total, row.share, row.estimate) for row in counts] == [
        ("North / 2026-01", 2, 2, 1.0, None),
        ("South / 2026-03", 1, 2, 0.5, None),
        (None, 0, 1, 0.0, None),
    ]
    assert [{hit.id for hit in counts.hits(row)} for row in counts] == [{"1", "2"}, {"10"}, set()]
    assert [(quote.id, quote.text) for quote in counts[1].quotes] == [("10", "A poodle chased a cat.")]
    assert pickle.loads(pickle.dumps(counts)) == counts


def test_rows_are_the_users_table_with_a_column_for_each_term(notes, tmp_path):
    notes.count("dog", "text:violin", rows=tmp_path / "rows.csv", where="region!=")
    assert list(csv.reader(io.StringIO((tmp_path / "rows.csv").read_text("utf-8-sig")))) == [
        ["ref", "note", "sent", "region", "dog", "dog (term)", "text:violin"],
        ["1", "The terrier barked at the piano.", "2026-01-03", "North", "a", "1", "0"],
        ["2", "'=A dog slept.", "2026-01-25", "North", "b", "1", "0"],
        ["3", "The violin was out of tune.", "2026-03-02", "South", "c", "0", "1"],
        ["10", "A poodle chased a cat.", "2026-03-11", "South", "d", "1", "0"],
    ]
    with pytest.raises(SemgraphError, match="exists already"):
        notes.count("dog", rows=tmp_path / "rows.csv")
    with pytest.raises(SemgraphError, match="no picture format"):
        notes.count("dog", rows=tmp_path / "more.csv", plot=tmp_path / "plot.doc")
    assert [file.name for file in tmp_path.iterdir()] == ["rows.csv"]


def test_rows_keep_the_tables_order_when_it_has_no_ids_and_gains_a_row(store, tmp_path):
    lines = ["text,zone,mood,age", "A zebra.,n,,3", "A dog.,,glad,4", "A mole.,s,sad,", "An ant.,e,,5"]
    for table in lines, [*lines[:2], "A yak.,w,,6", *lines[2:]]:
        (tmp_path / "t.csv").write_text("\n".join(table))
        store.ingest(tmp_path / "t.csv", method="first")
        store.count("dog.n.01", rows=tmp_path / "rows.csv", overwrite=True)
        rows = csv.reader(io.StringIO((tmp_path / "rows.csv").read_text("utf-8-sig")))
        assert [",".join(row[1:-1]) for row in rows] == table


def test_periods_are_lines_and_other_groups_bars(notes):
    (line,) = plots.term_shares(notes.count("dog.n.01", by="sent:month")).axes[0].lines
    assert (list(line.get_ydata()), line.get_xdata()[1] - line.get_xdata()[0]) == ([1.0, 0.5], 59)
    bars = plots.term_shares(notes.count("dog.n.01", by="region")).axes[0].patches
    assert [bar.get_width() for bar in bars] == [1.0, 0.5, 0.0]


def test_wrong_usage(notes):
    for options in ({"any": True, "together": True}, {"quotes": -1}, {"min_confidence": 2}, {"rows": "rows.xlsx"}):
        with pytest.raises(UsageError):
            notes.count("dog", **options)


def test_the_command_prints_csv(notes, cli):
    result = cli("count", "dog.n.01", "--by", "region", "--quotes", 1, "--csv", "-c", notes.collection)
    headings, _, south, none = csv.reader(io.StringIO(result.stdout))
    assert headings == ["term", "region", "documents", "total", "share", "quote 1", "quote 1 id"]
    assert south == ["dog.n.01", "South", "1", "2", "0.5", "A poodle chased a cat.", "10"]
    assert none == ["dog.n.01", "", "0", "1", "0.0", "", ""]
