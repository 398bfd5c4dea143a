import pytest

from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.analysis import pictures
from semgraph.views import plots


def row_names(plot):
    return [label.get_text() for label in plot.axes[0].get_yticklabels()]


def test_bars_are_the_key_concepts(samples):
    plot, concepts = samples.plot("concepts", label="music"), samples.concepts(label="music", limit=15)
    assert row_names(plot) == [concept.name for concept in concepts]
    assert [bar.get_width() for bar in plot.axes[0].patches] == [concept.mentions for concept in concepts]


def test_dispersion_marks_each_mention(samples):
    plot, mentions = samples.plot("dispersion", "otters"), samples.show("otters").mentions
    starts = [mention.start for mention in mentions if mention.synset == row_names(plot)[0]]
    assert plot.axes[0].collections[1].get_positions() == starts


def test_a_map_is_cut_to_a_sample_and_says_so(samples, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_DOCUMENTS", 30)
    (axes,) = samples.plot("map").axes
    assert sum(len(points.get_offsets()) for points in axes.collections) == 30
    assert "30 of 42 documents" in axes.get_title()


def test_a_confusion_matrix_has_true_labels_as_rows_and_no_formulas():
    plot = plots.confusion_matrix(["$\\a$", "$\\a$", "b"], ["$\\a$", "b", "b"])
    assert plot.axes[0].images[0].get_array().tolist() == [[0.5, 0.5], [0, 1]]
    assert "66.7%" in plot.axes[0].get_title()
    assert plot._repr_png_().startswith(b"\x89PNG")


def test_the_command_writes_a_picture(cli, samples, tmp_path):
    assert cli("plot", "confusion", "--out", tmp_path / "c.svg", "-c", samples.collection).returncode == 0
    assert "of 42 right" in (tmp_path / "c.svg").read_text()


def test_what_cannot_be_plotted_is_named(samples, tmp_path):
    with pytest.raises(UsageError, match="takes a document's id"):
        samples.plot("dispersion")
    with pytest.raises(SemgraphError, match="two labels"):
        samples.plot("confusion", label="music")
    with pytest.raises(SemgraphError, match="no picture format"):
        samples.plot("dispersion", "otters").save(tmp_path / "plot.txt")
    assert not list(tmp_path.iterdir())
