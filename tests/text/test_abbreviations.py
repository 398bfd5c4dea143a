import pytest

from semgraph.text.abbreviations import short_forms


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Her body mass index (BMI) fell.", {"BMI": "body mass index"}),
        ("Two points of sale (POSs; see below).", {"POS": "points of sale"}),
        ("In myotonic dystrophy (DM) it is rare.", {"DM": "myotonic dystrophy"}),
        ("Of ataxia-telangiectasia (A-T) we know more.", {"A-T": "ataxia-telangiectasia"}),
        ("In Wilson's ataxia, type 1 (WA1).", {"WA1": "Wilson's ataxia, type 1"}),
        ("An electrocardiogram (ECG) and a tram (TM).", {"ECG": "electrocardiogram"}),
        ("Cash flow (CF) and cystic fibrosis (CF).", {"CF": "Cash flow"}),
        ("Blood pressure [BP] and the cost of living (“COL”).", {"BP": "Blood pressure", "COL": "cost of living"}),
        ("Two UTIs (urinary tract infections) in the UK (mostly in Kent).", {"UTI": "urinary tract infections"}),
        ("It was big. Cats (BC) came.", {}),
        ("(BMI) and a heron (Ardea) in the east (UK).", {}),
    ],
)
def test_the_short_forms_that_a_text_defines(text, expected):
    assert {short: text[start:end] for short, (start, end) in short_forms(text).items()} == expected
