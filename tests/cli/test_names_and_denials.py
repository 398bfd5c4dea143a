import csv
import io

TEXTS = [
    {"id": "has", "text": "Gordon Brown said that the room had a piano."},
    {"id": "lacks", "text": "There was no piano, said Mr Gordon Brown."},
    {"id": "other", "text": "Angela Merkel bought a violin."},
]


def test_names_are_listed_and_denials_are_told_apart(cli, store):
    store.ingest(TEXTS)
    here = "-c", store.collection
    names = cli("names", "--with", "text:piano", "--json", *here).rows()
    assert [(row["name"], row["documents"]) for row in names] == [("Gordon Brown", 2)]
    [hit] = cli("search", "text:piano", "--negated", "--json", *here).rows()
    assert (hit["id"], hit["matches"][0]["negated"]) == ("lacks", True)
    [row] = csv.DictReader(io.StringIO(cli("count", "text:piano", "--affirmed", "--csv", *here).stdout))
    assert (row["documents"], row["total"]) == ("1", "3")
    assert cli("search", "text:piano", "--affirmed", "--negated", *here).returncode == 2
