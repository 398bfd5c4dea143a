import pytest

from semgraph import Document, Mention, Name, SemgraphError
from semgraph.evaluation.entities import name_f1, supersense_accuracy
from semgraph.evaluation.hidden_words import hidden_senses
from semgraph.loaders.spans import Span, SpannedText, read_spans
from semgraph.senses.names.classes import NameClass

TEXT = "Ada Quill left Zorblat for Leeds by night train"


def test_a_name_needs_its_span_and_its_class():
    spans = [Span(0, 9, "writer"), Span(15, 22, "corporation"), Span(27, 32, "location"), Span(36, 47, "product")]
    answers = [(0, 9, NameClass.PERSON), (15, 22, NameClass.PLACE), (42, 47, NameClass.PRODUCT)]
    assert name_f1([SpannedText(TEXT, spans)], [answers]) == (40.0, 50.0, 33.3)


def test_a_supersense_comes_from_the_name_or_else_the_last_word(wordnet):
    spans = [Span(0, 9, "n.person"), Span(10, 14, "v.motion"), Span(15, 22, "n.group"), Span(36, 47, "n.artifact")]
    mentions = [Mention(4, 9, "Quill", "quill.n.01", "", 1), Mention(42, 47, "train", "train.n.01", "", 1)]
    names = [Name(0, 9, "Ada Quill", "person.n.01"), Name(15, 22, "Zorblat", None)]
    document = Document("1", TEXT, mentions, [], names=names)
    assert supersense_accuracy([SpannedText(TEXT, spans)], [document], wordnet) == 66.7


def test_hidden_words_have_one_sense_and_were_never_tagged(wordnet):
    hidden = hidden_senses(wordnet).nonzero()[0]
    assert len(hidden) > 3000
    assert not wordnet.sense_count[hidden].any()
    assert all(len(wordnet.senses(wordnet.keys[sense].split("%")[0])) == 1 for sense in hidden[::50])


def test_spans_are_read_in_order(tmp_path):
    spans = '{"start": 2, "end": 3, "label": "y"}, {"start": 0, "end": 1, "label": "x"}'
    (file := tmp_path / "set.jsonl").write_text(f'{{"text": "a b", "spans": [{spans}]}}\r\n\r\n', "utf-8-sig")
    assert list(read_spans(file)) == [SpannedText("a b", [Span(0, 1, "x"), Span(2, 3, "y")])]


@pytest.mark.parametrize("content", ['{"text": "a"}', "a, b", "[1]"])
def test_a_file_of_another_kind_is_named(tmp_path, content):
    (file := tmp_path / "set.jsonl").write_text(content)
    with pytest.raises(SemgraphError, match=r"set\.jsonl.*JSON Lines"):
        list(read_spans(file))
