"""Vectorizers that the first release, 5dd42f8, fitted and pickled.

The file holds, by representation, `SenseVectorizer(representation, method="first").fit(TEXTS)` as that release pickled
it, with the names of its columns and its rows for the same texts.
"""

import gzip
import pickle
from pathlib import Path

import pytest
from scipy.sparse import csr_matrix

TEXTS = ["The dog chased a cat. The dog barked.", "She plays the violin and the flute."]
RELEASED = pickle.loads(gzip.decompress((Path(__file__).parent / "data/released_vectorizers.pickle.gz").read_bytes()))


@pytest.mark.downloads
@pytest.mark.parametrize("representation", ["combined", "embedding", "mean", "counts", "tfidf", "dispersion"])
def test_it_loads_and_gives_the_same_columns(representation):
    released = RELEASED[representation]
    vectorizer = pickle.loads(released["pickle"])
    assert vectorizer.get_feature_names_out().tolist() == released["columns"]
    rows = csr_matrix(vectorizer.transform(TEXTS)).toarray().tolist()
    assert rows == [pytest.approx(row, abs=1e-3) for row in released["rows"]]
