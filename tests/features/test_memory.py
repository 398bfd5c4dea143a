import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from semgraph import Annotator, SenseVectorizer
from semgraph.chains.builder import ChainBuilder
from semgraph.chains.flexible import fllc2
from semgraph.features.memory import Memory

pytestmark = pytest.mark.downloads


@pytest.fixture
def analysed(monkeypatch):
    """The texts that this process annotates."""
    texts, analyse = [], Annotator.analyse_batch
    monkeypatch.setattr(Annotator, "analyse_batch", lambda self, batch: texts.extend(batch) or analyse(self, batch))
    return texts


def search(texts, **options):
    model = make_pipeline(SenseVectorizer("counts", method="first"), LinearSVC())
    grid = {"sensevectorizer__chains": [None, "fxlc2"], "linearsvc__C": [1, 10]}
    return GridSearchCV(model, grid, cv=2, error_score="raise", **options).fit(texts, [0, 1] * (len(texts) // 2))


def test_a_grid_search_annotates_each_text_once(analysed):
    texts = [f"{word} number {number}" for number in range(4) for word in ("Dog", "Violin")]
    assert search(texts).best_score_ == 1
    assert sorted(analysed) == sorted(texts)


def test_a_grid_search_on_worker_processes_gives_the_same_score():
    texts = [f"{word} item {number}" for number in range(4) for word in ("Cat", "Flute")]
    assert search(texts, n_jobs=2).best_score_ == 1


def test_a_full_memory_forgets_what_was_asked_for_longest_ago(analysed):
    memory, annotator = Memory(capacity=4000), Annotator("first")  # room for two
    for text in ["dog", "cat", "dog", "owl", "dog", "cat"]:
        memory.read([text], annotator)
    assert analysed == ["dog", "cat", "owl", "cat"]
    assert memory.size <= 4000
    assert len(memory.read(["ant", "bee", "elk", "ant"], annotator)) == 4


def test_methods_do_not_share_annotations():
    memory, text = Memory(), ["keyboard, mouse, joystick"]
    assert memory.read(text, Annotator("first"))[0].senses[1] != memory.read(text, Annotator("bsd"))[0].senses[1]


def test_chains_are_built_once_for_each_setting():
    memory, annotator, built = Memory(), Annotator("first"), []
    annotated = memory.read(["A beet, a carrot and a violin."], annotator)

    def link(synsets, wordnet):
        built.append(synsets)
        return fllc2(synsets, wordnet)

    def count(method, size=None):
        build = ChainBuilder(method, size, annotator.resources, annotator.space, link)
        return len(memory.representatives(annotated, build)[0])

    assert [count("fxlc2", 1), count("fxlc2", 3)] == [3, 1]
    assert count("fllc2") == count("fllc2")
    assert len(built) == 1
