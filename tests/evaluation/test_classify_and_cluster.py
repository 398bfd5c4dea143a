import numpy as np
import pytest
from sklearn.preprocessing import FunctionTransformer

import semgraph
from semgraph import SemgraphError
from semgraph.choices import BASELINES, REPRESENTATIONS
from semgraph.evaluation.baselines import TrainedOnTexts, first_noun_senses, mean_vectors, nouns
from semgraph.evaluation.classify import evaluate_classify, grid_search
from semgraph.evaluation.cluster import evaluate_cluster
from semgraph.evaluation.features import make_features
from semgraph.evaluation.labelled import read_labelled
from semgraph.learning.classifiers import Neighbors

TEXTS = {"pet": "The dog and the puppy chased a cat. ", "money": "The bank raised the tax on a loan. "}
TOPICS = [{"text": text * times, "label": label} for label, text in TEXTS.items() for times in range(12, 16)]
AS_NUMBERS = {"numbers": FunctionTransformer(lambda texts: np.array([text.split() for text in texts], float))}


def labelled(*entries):
    return read_labelled([dict(zip(("text", "label", "split"), entry, strict=False)) for entry in entries])


def test_accuracy_on_a_split_and_ranks_across_sets():
    train = [("1 0", "east", "train"), ("-1 0", "west", "train")]
    data = labelled(*train, ("2 1", "east", "test"), ("-2 1", "west", "test"), ("-3 1", "east", "test"))
    backwards = FunctionTransformer(
        lambda texts: AS_NUMBERS["numbers"].transform(texts) * (1 if len(texts) == 2 else -1)
    )
    scores = evaluate_classify([data, data], AS_NUMBERS | {"backwards": backwards})
    assert [(s.features, s.accuracy, s.mean_rank) for s in scores] == [
        ("numbers", 2 / 3, 1),
        ("backwards", 1 / 3, 2),
    ] * 2
    assert (scores[0].tested, scores[0].folds) == (3, 1)
    assert scores[0].critical_difference == pytest.approx(1.96 / 2**0.5, abs=1e-3)


def test_features_are_fitted_without_the_test_texts():
    data = labelled(("cat", "a", "train"), ("tax", "b", "train"), ("cat dog", "a", "test"), ("tax loan", "b", "test"))
    features = make_features(["words"])
    assert evaluate_classify([data], features)[0].accuracy == 1
    assert set(features["words"].vocabulary_) == {"cat", "tax"}


def test_the_search_takes_the_best_setting_and_the_first_of_equals():
    vectors, labels = np.array([[0.0]] * 6 + [[1.0]] * 3), np.array(["many"] * 6 + ["few"] * 3)
    candidates = [Neighbors(95), Neighbors(1), Neighbors(2)]  # 95 neighbours always vote for the larger class
    assert grid_search(candidates, vectors, labels, np.arange(9)) is candidates[1]
    (score,) = evaluate_classify([read_labelled(TOPICS)], make_features(["bow"]), ["knn"], folds=2, grid=True)
    assert (score.accuracy, len(score.chosen)) == (1, 2)


@pytest.mark.parametrize("name", [*REPRESENTATIONS, "doc2vec", *BASELINES])
@pytest.mark.downloads
def test_every_representation_tells_pets_from_money(name):
    (score,) = evaluate_classify([read_labelled(TOPICS)], make_features([name], method="first"), folds=2)
    assert score.accuracy == 1


@pytest.mark.downloads
def test_trained_models_serve_as_features(tmp_path):
    for kind, name, words in [
        ("synset2vec", "s.bin", False),
        ("synset2vec", "w.txt", True),
        ("doc2vec", "d.model", False),
    ]:
        semgraph.train(kind, TOPICS, tmp_path / name, words=words, dimensions=20)
    names = [f"mean={tmp_path}/s.bin", f"word-mean={tmp_path}/w.txt", f"doc2vec={tmp_path}/d.model"]
    assert [s.accuracy for s in evaluate_classify([read_labelled(TOPICS)], make_features(names), folds=2)] == [1, 1, 1]
    for name, message in [
        (f"word-mean={tmp_path}/s.bin", "no vectors of plain words"),
        (f"pv-dbow={tmp_path}/d.model", "trained on other tokens"),
        (f"doc2vec={tmp_path}/s.bin", "Cannot read a doc2vec model"),
        ("bow=file", "takes no file"),
    ]:
        with pytest.raises(SemgraphError, match=message):
            make_features([name])


@pytest.mark.downloads
def test_the_baselines_tokens():
    assert nouns("The geese quickly ate 3 dogs") == ["goose", "ate", "dog"]  # Ate is a goddess
    assert first_noun_senses("Dogs, quickly!") == ["dog.n.01"]
    means = mean_vectors([["a", "b", "b", "z"], ["z"]], {"a": 0, "b": 1}, np.array([[3.0, 0], [0, 3]]))
    assert means.tolist() == [[1, 2], [0, 0]]


def test_lda_learns_topics_from_little_text():
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("bcdfghklm"), 7)) for _ in range(600)]
    rows = [
        {
            "text": " ".join([*random.choice(words[label:300:5], 20), *random.choice(words[300:], 40)]),
            "label": str(label),
        }
        for label in [*range(5)] * 40
    ]
    features = make_features(["lda"])
    assert evaluate_classify([read_labelled(rows)], features, folds=2)[0].accuracy > 0.95
    assert not features["lda"].transform(["nothing that it has seen"]).any()


def test_a_model_for_each_fold_reads_each_text_once():
    read = []
    features = {"mean": TrainedOnTexts("word2vec", lambda text: read.append(text) or text.split())}
    evaluate_classify([read_labelled(TOPICS)], features, folds=3)
    assert sorted(read) == sorted(row["text"] for row in TOPICS)


def test_texts_with_no_word_are_reported():
    with pytest.raises(SemgraphError, match="no word that bow can use"):
        evaluate_classify([labelled(("1", "a"), ("2", "a"), ("3", "b"), ("4", "b"))], make_features(["bow"]))


def test_clusters_against_labels():
    data = labelled(("1 0", "a"), ("2 0", "a"), ("0 1", "b"), ("0 2", "b"), ("0 0", "b"))
    means, linked = evaluate_cluster([data], AS_NUMBERS, ["kmeans", "average"])
    # Of 10 pairs, 4 share a label and 2 a cluster, both rightly: (2 - 0.8) / (3 - 0.8)
    assert means.adjusted_rand == linked.adjusted_rand == pytest.approx(1.2 / 2.2)
    assert (means.clusters, means.missing, means.silhouette, means.inconsistency) == (2, 1, 1, None)
    assert linked.cophenetic_correlation == pytest.approx(1)
    with pytest.raises(SemgraphError, match="too few for 5 clusters"):
        evaluate_cluster([data], AS_NUMBERS, clusters=5)


def test_a_split_set_is_clustered_on_its_test_part():
    data = labelled(("1 1", "a", "train"), ("1 0", "a", "test"), ("0 1", "b", "test"))
    assert evaluate_cluster([data], AS_NUMBERS)[0].documents == 2
