from semgraph.pipeline.extracts import summarise
from semgraph.pipeline.passages import spans_from
from semgraph.records import Chain, Document, Member
from semgraph.text.tokens import tokenize

TEXT = "It rained. A dog met a cat and a fox. The violin broke. So did the cello of the wolf."


def chain(name, strength, *words):
    members = [Member(TEXT.index(word), name) for word in words]
    return Chain(name, members, strength, members[0].start, members[-1].start)


def summary(most, *chains, text=TEXT):
    found = summarise(Document(id="a", text=text, mentions=[], chains=list(chains)), most)
    assert all(sentence.text == text[sentence.start : sentence.end] for sentence in found)
    return [(sentence.text, sentence.chains) for sentence in found]


def test_each_strong_chain_picks_the_sentence_with_most_of_it():
    chains = chain("animal", 2, "dog", "cat", "wolf"), chain("music", 3, "violin", "cello"), chain("sky", 1, "rained")
    assert summary(1, *chains) == [("The violin broke.", ["music"])]
    assert summary(2, *chains) == [("A dog met a cat and a fox.", ["animal"]), ("The violin broke.", ["music"])]


def test_a_text_with_no_chain_gives_its_first_sentence():
    assert summary(3) == [("It rained.", [])]
    assert summary(3, text=" ") == []


def test_a_cut_never_falls_inside_code():
    text = "Run this.\n\n```\nmake all\nmake test\n```\n\nThen rest."
    tokens = tokenize(text)
    spans = spans_from(text, tokens, tokens.opens_sentence.nonzero()[0].tolist())
    assert any("```\nmake all\nmake test\n```" in text[start:end] for start, end in spans)
