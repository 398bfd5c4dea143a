"""An imported name is found as a name: in either number, and never as another word."""

import pytest

from semgraph.graph.topics.phrase_finder import PhraseFinder
from semgraph.loaders.taxonomies.definitions import Definition


@pytest.mark.parametrize(
    ("phrases", "text", "expected"),
    [
        (["heart attack"], "Heart-attacks, a heart\nattack; my heart. Attack!", ["Heart-attacks", "heart\nattack"]),
        (["Trains"], "The train, in training, trained.", ["train"]),
        (["mouse"], "Two mice and a mousetrap.", ["mice"]),
        (["neutrino", "glueballs"], "Neutrinos and a glueball.", ["Neutrinos", "glueball"]),
        (["Crohn's disease"], "Crohn disease or Crohn’s disease", ["Crohn disease", "Crohn’s disease"]),
        (["Cafés & Bars"], "cafes and bars", ["cafes and bars"]),
        (["shingles"], "A loose shingle, and shingles.", ["shingles"]),
        (["ALL", "AIDS", "IT"], "All hearing aids help it. ALL and AIDS are not IT.", ["ALL", "AIDS", "IT"]),
        (["ALL"], "WE LOST ALL OUR BAGS", []),
        (["HIV"], "an hiv test", ["hiv"]),
        (["C++"], "C, C# and C++.", ["C++"]),
        (["cystic fibrosis"], "CF, or cystic fibrosis (CF), not cf.", ["CF", "cystic fibrosis", "CF"]),
        (["cystic fibrosis", "CF"], "Cash flow (CF) rose, and CF fell.", []),
        (["flooding"], "The risk of flooding (ROF) rose. ROF is high.", ["flooding"]),
        (["cancer"], "The Cancer Research Campaign (CRC) met.", ["Cancer"]),
        (["breast cancer", "cancer"], "İİ breast cancers", ["breast cancers", "cancers"]),
        (
            ["tumor", "haemophilia", "organization"],
            "Tumours, hemophilia, organisations",
            ["Tumours", "hemophilia", "organisations"],
        ),
        (["pet", "tor", "prize"], "A poet on tour may prise it open.", []),
        (["World War II", "Formula 1"], "In World War 2, the formula I used failed.", ["World War 2"]),
        (["art history"], "A history of art; history. Of art, little.", ["history of art"]),
        (["art history"], "In history, of art we know little.", []),
        (["breast cancer"], "Cancers of the breast", ["Cancers of the breast"]),
        (
            ["cost of living", "Anemia, Hemolytic"],
            "living costs, hemolytic anemia",
            ["living costs", "hemolytic anemia"],
        ),
        (["Washington University", "Bank of England"], "The University of Washington, an England bank", []),
        (["Prader-Willi syndrome"], "A child with Prader-Willi, or not.", ["Prader-Willi"]),
        (["Bose-Einstein condensate"], "Bose-Einstein statistics", []),
        (["Anglo-Saxon art"], "He is Anglo-Saxon.", []),
        (
            ["heart rate monitor"],
            "A heart rate (HR) monitor. HR monitors vary.",
            ["heart rate (HR) monitor", "HR monitors"],
        ),
        (["lissencephaly"], "In lissencephaly type 2 (LIS2), LIS2 is rare.", ["lissencephaly", "LIS2", "LIS2"]),
    ],
)
def test_what_a_name_finds(wordnet, phrases, text, expected):
    found = PhraseFinder([Definition("topic", phrases=phrases)], wordnet).find(text)
    assert [text[each.start : each.end] for each in found] == expected
