import json

import numpy as np
import pytest

from semgraph import SemgraphError
from semgraph.evaluation.topic_scores import keyword_finder, read_topic_set, score_topics
from semgraph.loaders.documents import Fields

ROWS = [
    {"text": "The food was cold.", "topics": ["food"]},
    {"text": "The pizza was delicious.", "topics": ["food"]},
    {"text": "Interest rates rose, and so did prices.", "topics": ["interest rate", "price"]},
    {"text": "They rate it of no interest.", "topics": []},
]


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "small.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    return path


def test_the_keyword_is_stemmed_and_its_words_are_in_a_row(path):
    data = read_topic_set(path, Fields())
    scores = score_topics(data, {"keyword": keyword_finder(data.texts), "none": lambda _: np.zeros(4, bool)})
    rows = [(score.topic, score.precision, score.recall, score.f1) for score in scores if score.method == "keyword"]
    assert rows == [
        ("food", 1, 0.5, 0.6667),
        ("interest rate", 1, 1, 1),
        ("price", 1, 1, 1),
        ("MEAN", 1, 0.8333, 0.8889),
    ]
    assert (scores[-1].f1, scores[-1].labelled) == (0, 4)


def test_a_table_parts_its_topics_by_commas_or_semicolons(tmp_path):
    (path := tmp_path / "small.csv").write_text('text,Topics\nCheap soup.,"food; price"\nNothing.,\n')
    labels = read_topic_set(path, Fields()).labels
    assert {word: mask.tolist() for word, mask in labels.items()} == {"food": [True, False], "price": [True, False]}


def test_a_file_without_topics_names_the_field(tmp_path):
    (path := tmp_path / "small.jsonl").write_text('{"text": "Cheap soup."}')
    with pytest.raises(SemgraphError, match="field `topics`"):
        read_topic_set(path, Fields())


def test_the_command_scores_search_and_leaves_the_store_as_it_was(cli, store, path):
    before = store.status().collections
    rows = cli("evaluate", "topics", path, "--marks", 4, "--json").rows()
    assert store.status().collections == before
    assert not store.query("MATCH (t:SearchTopic) WHERE t.collection STARTS WITH 'evaluate-' RETURN t.name")
    food = {row["method"]: row["recall"] for row in rows if row["topic"] == "food"}
    assert food == {"search": 1, "keyword": 0.5, "minilm": 1, "marks": 1}
