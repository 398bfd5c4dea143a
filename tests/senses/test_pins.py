import pytest
from tiny import TINY

from semgraph import Annotator, SemgraphError
from semgraph.loaders.corrections import read_corrections

CORRECTIONS = {"mouse": "keyboard.n.01", "smart phone": "car.n.01", "Apple": None, "hot dog": "none"}


@pytest.mark.parametrize(
    ("method", "resources"),
    [
        *((method, TINY) for method in ("first", "mssa", "mssa-d")),
        *(pytest.param(method, None, marks=pytest.mark.downloads) for method in ("context", "fast")),
    ],
)
def test_corrections_hold_in_any_case_and_inflection(method, resources):
    annotator = Annotator(method, corrections=CORRECTIONS, resources=resources)
    text = "Owls eat MICE, apples and a hot dog, but no smart-phones."
    senses = {mention.text: mention.synset for mention in annotator.annotate(text).mentions}
    assert (senses["MICE"], senses["smart-phones"]) == ("keyboard.n.01", "car.n.01")
    assert not {"apples", "hot dog", "hot", "dog"} & set(senses)


@pytest.mark.downloads
def test_an_annotator_built_from_anothers_settings_is_the_same():
    first = Annotator("fast", corrections={"john f. kennedy": "kennedy.n.02", "Calif.": "california.n.01", "US": None})
    second = Annotator("fast", corrections=first.settings["corrections"])
    text = "We flew from John F. Kennedy to Calif. and left the US behind."
    assert second.settings == first.settings
    assert second.annotate(text) == first.annotate(text)
    assert "kennedy.n.02" in [mention.synset for mention in second.annotate(text).mentions]


@pytest.mark.downloads
def test_an_acronym_leaves_the_pronoun_alone():
    annotator = Annotator("first", corrections={"IT": "information_technology.n.01", "WHO": "who.n.01"})
    mentions = annotator.annotate("It is the WHO who asked for it, and its IT staff.").mentions
    assert [mention.text for mention in mentions] == ["WHO", "asked", "IT", "staff"]


@pytest.mark.downloads
def test_a_longer_phrase_is_left_alone():
    assert (
        Annotator(corrections=CORRECTIONS).annotate("She baked an apple pie.").mentions[-1].synset == "apple_pie.n.01"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_corrections_file_as_people_save_it(tmp_path, encoding):
    lines = [
        "word,sense",
        "# ours",
        "mouse\tmouse.n.04",
        "",
        '"café society";None;',
        "C# = language.n.01",
        "hot dog dog%1:13:01::",
    ]
    (file := tmp_path / "pins.csv").write_bytes("\r\n".join(lines).encode(encoding))
    expected = {"mouse": "mouse.n.04", "café society": None, "C#": "language.n.01", "hot dog": "dog%1:13:01::"}
    assert read_corrections(file) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a, none\nmouse", "Line 2"),
        ("mouse, mouse.n.09", "'mouse'.*Did you mean"),
        ("cat, none\nCat, cat.n.01", "two senses"),
    ],
)
def test_a_bad_correction_is_named(tmp_path, content, message):
    (file := tmp_path / "pins.txt").write_text(content)
    with pytest.raises(SemgraphError, match=message):
        Annotator("first", corrections=file, resources=TINY)
