"""A mention's rivals, a caller's own tokens, and one span."""

from dataclasses import asdict

import pytest

import semgraph

MOORED = "We moored the boat at the bank, and did not discuss the interest rate."


def span(word, text=MOORED):
    return text, text.index(word), text.index(word) + len(word)


@pytest.mark.downloads
@pytest.mark.parametrize("method", ["context", "first", "mssa-d"])
def test_asking_for_rivals_changes_nothing_else(method):
    annotator = semgraph.Annotator(method)
    plain, ranked = annotator.annotate(MOORED), annotator.annotate(MOORED, rivals=True)
    assert [asdict(each) | {"rivals": None} for each in ranked.mentions] == [
        asdict(each) | {"rivals": None} for each in plain.mentions
    ]
    assert ranked.chains == plain.chains
    assert "rivals" not in asdict(plain.mentions[0])
    (bank,) = (each for each in ranked.mentions if each.text == "bank")
    assert len(bank.rivals) > 9
    assert bank.synset not in [rival.synset for rival in bank.rivals]
    assert bank.confidence + sum(rival.probability for rival in bank.rivals) == pytest.approx(1, abs=0.02)


def test_rivals_come_in_the_order_that_explain_gives(samples, annotator):
    explained = {choice.start: choice for choice in samples.explain("otters")}
    mentions = annotator.annotate(samples.show("otters").text, rivals=True).mentions
    assert sum(len(mention.rivals) for mention in mentions) > 50
    for mention in mentions:
        rivals = [each for each in explained[mention.start].candidates[1:] if each.text == mention.text]
        assert [(each.synset, each.margin) for each in mention.rivals] == [(r.synset, r.margin) for r in rivals]


def test_one_span_gets_the_sense_that_annotate_gives(annotator):
    (bank,) = (each for each in annotator.annotate(MOORED).mentions if each.text == "bank")
    asked = annotator.disambiguate(*span(" bank"))
    assert (asked.start, asked.end, asked.key) == (bank.start, bank.end, bank.key)
    assert None not in [rival.synset for rival in asked.rivals]
    assert asked.confidence + sum(rival.probability for rival in asked.rivals) == pytest.approx(1, abs=0.02)


def test_a_span_may_be_part_of_a_phrase_or_have_no_sense(annotator):
    assert annotator.disambiguate(*span("interest rate")).synset == "interest_rate.n.01"
    assert annotator.disambiguate(*span("interest")).key.startswith("interest%")
    assert [annotator.disambiguate(*span(words)) for words in ("the", "ank", "boat at", " ")] == [None] * 4
    with pytest.raises(semgraph.UsageError, match="Check the offsets"):
        annotator.disambiguate(MOORED, 60, 600)


def test_a_name_that_wordnet_lacks_gets_no_sense_of_the_common_word(annotator):
    text = "Mrs Baker flew to Turkey."
    assert annotator.disambiguate(*span("Baker", text)) is None
    assert annotator.disambiguate(*span("Turkey", text)).synset == "turkey.n.02"


def test_each_token_gets_a_mention_or_none(annotator):
    tokens = ["The", "bankers", "did", "n't", "", "raise", "my", "interest", "rate", "or", "the", "credit_card", "fee."]
    found = dict(zip(tokens, annotator.annotate_tokens(iter(tokens)), strict=True))
    assert found["The"] is found[""] is found["or"] is None
    assert found["bankers"].key.startswith("banker%")
    assert found["raise"].negated
    assert found["interest"] is found["rate"]
    assert (found["credit_card"].text, found["credit_card"].synset) == ("credit_card", "credit_card.n.01")
    assert " ".join(tokens)[found["fee."].start : found["fee."].end] == "fee"


def test_no_tokens_and_wrong_tokens(annotator):
    assert annotator.annotate_tokens([]) == annotator.annotate("", rivals=True).mentions == []
    for tokens in ("a text", ["a", None]):
        with pytest.raises(semgraph.UsageError, match="list of str"):
            annotator.annotate_tokens(tokens)
