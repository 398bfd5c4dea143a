import itertools
import unicodedata

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from semgraph.text.chunks import Case, split_chunk
from semgraph.text.tokens import Edit, Token, cut_at_sentences, tokenize, tokenize_all

ENTITIES = ["a", " ", "&", "amp;", "&nbsp;", "&#39;", "&Eacute;", "&#0;", "&shy;", "&#10;", "&#xd800;"]


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("Ann’s dog didn't bark", "ann 's dog did n't bark"),
        ("a well-known U.S. firm - really", "a well - known u.s. firm — really"),
        ("Mr. Fox paid 1,000.50.", "mr. fox paid 1,000.50 ."),
        (unicodedata.normalize("NFD", "the café’s ﬁsh"), "the cafe 's fish"),
        ("bear@example.org, https://example.org/cat/dog.", "# , # ."),
        ("run `kill the mouse` or open_file(x) in /usr/bin/cat", "run # or # ( x ) in #"),
        ("a <b class='dog'>bold</b> [link](cat/dog)", "a # bold # [ link ] #"),
        ("bring tents /ropes/pegs or mugs\\plates", "bring tents / ropes / pegs or mugs \\ plates"),
        ("C:\\logs\\old, /srv/mail and /old/v2", "# , # and #"),
        ("a ros&eacute; isn&#39;t red&nbsp;wine &amp;amp; &lt; &bogus;", "a rose is n't red wine & # #"),
        ("Dear [First Name], [ID_2] in {{ town }} by [**Clerk 4**]", "dear # , # in # by #"),
        ("[BUG] the [old] [address](x)", "[ bug ] the [ old ] [ address ] #"),
        ("see\n```python\nimport this\n```\nabove", "see # above"),
    ],
)
def test_forms(text, forms):
    assert tokenize(text).forms == forms.split()


@given(st.text() | st.text("ab .'’-\n`<>😀İ\u0301") | st.lists(st.sampled_from(ENTITIES)).map("".join))
def test_tokens_are_ordered_and_lie_in_the_text(text):
    tokens = tokenize(text)
    edges = np.stack([tokens.starts, tokens.ends], axis=1).ravel()
    assert (np.diff([0, *edges, len(text)]) >= 0).all()
    assert (tokens.ends > tokens.starts).all()
    assert all(tokens.forms)


@given(st.lists(st.text("aB US.-\n`<>😀\u200b") | st.sampled_from(["```\n", "- a", "`a", "b`", "THE US ARMY"])))
def test_texts_tokenised_together_get_their_own_tokens(texts):
    def rows(tokens):
        return list(zip(tokens.forms, tokens.starts, tokens.ends, tokens.cases, tokens.opens_sentence, strict=True))

    assert list(map(rows, tokenize_all(texts))) == [rows(tokenize(text)) for text in texts]


def test_offsets_count_code_points():
    text = "😀 İstanbul dog"
    tokens = tokenize(text)
    assert [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)] == text.split()


def test_sentences_open_after_stops_and_blank_lines():
    tokens = tokenize('Dr. Who said "go." Then\nrain\n\nsun')
    assert [form for form, opens in zip(tokens.forms, tokens.opens_sentence, strict=True) if opens] == [
        "dr.",
        "then",
        "sun",
    ]


@pytest.mark.parametrize("text", ["FARMERS PROTEST OVER MILK", "Farmers Protest Over Milk", "mr fox said so"])
def test_capitals_tell_nothing_in_headlines_and_lower_case(text):
    assert set(tokenize(text).cases) == {Case.UNKNOWN}


@example([(False, 16)] * 9)
@given(st.lists(st.tuples(st.booleans(), st.integers(1, 16)), max_size=200))
def test_cuts_cover_every_token_within_the_limit(tokens):
    opens, sizes = np.array(tokens, int).reshape(-1, 2).T
    cuts = cut_at_sentences(opens.astype(bool), np.append(0, sizes.cumsum()), 40)
    assert (cuts[0], cuts[-1]) == (0, len(tokens))
    assert all(0 < sizes[start:end].sum() <= 40 for start, end in itertools.pairwise(cuts))


@pytest.mark.parametrize(("marked", "plain"), [("gout¹²", "gout  "), ("mumps.³", "mumps. "), ("⁴Rabies", " Rabies")])
def test_a_superscript_number_is_part_of_no_token(marked, plain):
    assert split_chunk(marked) == split_chunk(plain.replace(" ", "\u200b"))


def test_a_sentence_opens_after_a_stop_with_no_space():
    tokens = tokenize("Lift broke.Stairs were wet!!I fell near St.James, said a Ph.D.")
    assert [tokens.form(at) for at in np.flatnonzero(tokens.opens_sentence)][:3] == ["lift", "stairs", "i"]


def test_the_stop_of_a_label_before_its_number_ends_no_sentence():
    tokens = tokenize("See Fig. 2 at No. 10 today. I said no. We sold the piano. 3 men came.")
    assert [tokens.form(at) for at in np.flatnonzero(tokens.opens_sentence)] == ["see", "i", "we", "3"]
    assert tokenize("No. Ten").opens_sentence.tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("text", "openers"),
    [
        ("It shut at 6 p.m. We left the U.K. The rain stayed.", ["it", "we", "the"]),
        ("Bring (cups etc.) They help.", ["bring", "they"]),
        ("At 6 p.m. I met the U.K. Treasury and Mr. He there", ["at"]),
        ("Ito et al. (2020) saw approx. ten. We met Al. Fine", ["ito", "we", "fine"]),
        ("U.K. To Raise Taxes", ["u.k."]),
        ("Ask Acme Inc., The maker", ["ask"]),
    ],
)
def test_a_sentence_may_end_with_an_abbreviation(text, openers):
    tokens = tokenize(text)
    assert [tokens.form(at) for at in np.flatnonzero(tokens.opens_sentence)] == openers


def test_edits_split_and_join_tokens_and_keep_sentences():
    tokens = tokenize("Go. Seaview sub way")
    edited = tokens.edited([Edit(2, 3, [Token("sea", 4, 7), Token("view", 7, 11)]), tokens.joined(3, 5, "subway", 1)])
    assert edited.forms == ["go", ".", "sea", "view", "subway"]
    assert (edited.starts.tolist(), edited.ends.tolist()) == ([0, 2, 4, 7, 12], [2, 3, 7, 11, 19])
    assert np.flatnonzero(edited.opens_sentence).tolist() == [0, 2]


def test_initials_are_one_token_however_long_a_run_of_dots_comes_before():
    assert tokenize("a." * 20_000 + "a U.S.A.").forms[-3:] == [".", "a", "u.s.a."]
