import pytest

from semgraph.browser.captions import caption


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("dog.n.01", "dog.n.01"),
        ("cellular_telephone.n.01", "cellular telephone .n.01"),
        ("entertainment/017", "entertainment /017"),
        ("a3f9c2d47b1e8f60a3f9c2d4", "a3f9c2d47b1e 8f60a3f9c2d4"),
        ("reports/2024/quarterly/board/minutes/review-north.txt", "reports/2024… d/minutes /review-north .txt"),
    ],
)
def test_a_caption_has_places_to_wrap_and_keeps_its_end(text, expected):
    assert caption(text) == expected
