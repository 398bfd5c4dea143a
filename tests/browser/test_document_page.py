"""The page of `show --html`, in Chromium."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from semgraph.records import Name
from semgraph.views.page import write_page

TEXT = (
    "Norvex has no violin. " + "The terrier chased a poodle and a spaniel, while a cello and a trombone played. " * 40
)
PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 600}
DEFINITION_COLOUR = (0x1C, 0x23, 0x30)


@pytest.fixture(scope="module")
def file(annotator, wordnet, tmp_path_factory):
    document = replace(annotator.annotate(TEXT), names=[Name(0, 6, "Norvex", "company.n.01")])
    write_page(document, wordnet, file := tmp_path_factory.mktemp("page") / "a.html")
    return file


def definition_box(page):
    """The rows and columns of the window that the definition's dark box fills."""
    pixels = np.array(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
    dark = (pixels == DEFINITION_COLOUR).all(axis=2)
    rows = np.flatnonzero(dark.sum(axis=1) > 150)
    return rows, np.flatnonzero(dark[rows].sum(axis=0) > 15)


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_definition_at_the_windows_edge_is_whole_and_leaves_its_word_in_sight(page, file, size):
    page.set_viewport_size(size)
    page.goto(file.as_uri())
    words = page.locator(".word").evaluate_all("words => words.map(word => word.getBoundingClientRect().toJSON())")
    in_sight = [word for word in words if word["bottom"] < size["height"] and word["height"] < 30]
    last_line = [word for word in in_sight if word["top"] == in_sight[-1]["top"]]
    for word in last_line[0], last_line[-1]:
        page.mouse.move(word["left"] + 3, word["top"] + 5)
        rows, columns = definition_box(page)
        assert 0 < rows[0] < rows[-1] - 30 < rows[-1] < word["top"]
        assert 0 < columns[0] < columns[-1] < size["width"] - 1


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_chains_names_and_denials_are_in_sight_and_one_tab_reaches_the_chains(page, file, size):
    page.set_viewport_size(size)
    page.goto(file.as_uri())
    for part in ".chain", ".names li", ".denied li", "article .name", "article s":
        expect(page.locator(part).first).to_be_in_viewport()
    expect(page.locator("article s")).to_have_text("violin")
    page.keyboard.press("Tab")
    expect(page.locator(".chain").first).to_be_focused()
    page.locator(".word").nth(100).focus()
    expect(page.locator(".chain").first).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
    assert [request.url for request in page.requests] == [page.url]
