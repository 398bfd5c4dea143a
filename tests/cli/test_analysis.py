import csv
import io

TABLE = """id,date,team,label,text
1,3 Jan 2026,=cmd(),home,The sofa and the armchair arrived late.
2,9 Feb 2026,=cmd(),home,The sofa arrived with a bookcase.
3,10 Feb 2026,Sales,money,The lender refused a loan.
4,11 Feb 2026,Sales,money,The loan and the mortgage were costly.
"""


def test_from_a_table_to_neighbours_labels_counts_and_clusters(cli, store, tmp_path):
    (table := tmp_path / "complaints.csv").write_text(TABLE)
    store.ingest(table, method="first")

    def run(*arguments):
        result = cli(*arguments, "--collection", store.collection)
        assert result.returncode == 0, result.stderr
        return result

    [row] = run("similar", "1", "--where", "date>=2026-02-01", "--where", "team!=Sales", "--json").rows()
    assert (row["id"], row["collection"], "sofa.n.01" in row["shared"]) == ("2", store.collection, True)
    [row] = run("classify", "--text", "A mortgage.", "--json").rows()
    assert (row["id"], row["label"], row["neighbours"][0]["id"]) == ("text", "money", "4")
    nothing = run("similar", "--text", "zzxq", "--json")
    assert (nothing.stdout, "no known word" in nothing.stderr) == ("", True)

    counts = run("concepts", "--under", "furniture.n.01", "--by", "team", "--limit", 1, "--csv").stdout
    assert list(csv.reader(io.StringIO(counts))) == [
        ["concept", "team", "documents", "total", "share", "mentions", "words", "name", "elsewhere"],
        ["seat.n.03", "'=cmd()", "2", "2", "1.0", "3", "sofa, armchair", "seat", "0.0"],
        ["seat.n.03", "Sales", "0", "2", "0.0", "0", "", "seat", "1.0"],
    ]
    clusters = run("cluster", "-k", 2).stdout
    assert "labels: money (2)" in clusters
    assert "3 [money] The lender refused a loan." in clusters
    assert "Key concepts: " in run("show", "3").stdout
    assert "lender.n.01" in run("show", "3", "--json").rows()[0]["key_concepts"]
    assert cli("concepts", "--where", "date", "--collection", store.collection).returncode == 2
