import pytest

TEXT = "The terrier barked at the postman."


@pytest.mark.parametrize(
    "command", [("annotate", "--text"), ("similar", "--text"), ("classify", "--text"), ("retrieve",)], ids=str
)
def test_one_short_text_needs_no_compiler_and_no_data_frames(store, cli, command):
    store.ingest([{"text": "A dog barked.", "label": "dogs"}, {"text": "A cat slept.", "label": "cats"}])
    assert store.similar(text=TEXT) and store.retrieve(TEXT)  # filling the cache takes those libraries
    place = () if command[0] == "annotate" else ("--collection", store.collection)
    result = cli(*command, TEXT, *place, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert ("dogs" if command[0] == "classify" else "barked") in result.stdout
    assert not imported & {"numba", "pandas.core", "scipy", "sklearn"}
