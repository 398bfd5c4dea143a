import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from semgraph.browser.assets import FAVOURITES, STYLE
from semgraph.cypher.saved_queries import saved_queries

AWKWARD_ID = "R&D #1: 100% +'\\u0027\"; // $limit é"
TEXT = "The terrier chased a poodle and a spaniel. <img src='//127.0.0.1:9/x'> A violin and a cello played."
LONG_TEXT = "A stoat, a mongoose and a hyena met a telecommunication satellite. " + " ".join(
    f"They sold {thing}." for thing in ("bread", "wine", "shoes", "lamps", "rope", "soap", "coal", "maps", "tents")
)
DROP = """async (url) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await (await fetch(url)).blob()], "queries.zip", {type: "application/zip"}));
    return dataTransfer;
}"""


def run_editor(page):
    expect(page.get_by_text("Your documents, joined to WordNet")).to_be_visible()
    page.get_by_test_id("editor-Run").click()


def sign_in(page, store, link):
    page.goto(link.url)
    page.get_by_test_id("password").fill(store.password())
    page.get_by_test_id("connect").click()


def nodes_coloured(page, colour):
    return page.locator(f"g.node:has(circle[fill='{colour}'])")


def test_neo4j_browser_from_a_link_to_styled_nodes(page, local_store):
    local_store.ingest([{"id": AWKWARD_ID, "text": TEXT}], method="fast")
    link = local_store.browse(AWKWARD_ID, open=False)
    assert local_store.password() not in link.url
    sign_in(page, local_store, link)
    run_editor(page)
    expect(nodes_coloured(page, "#2B6CB0")).to_contain_text("R&D")
    expect(nodes_coloured(page, "#7550B5").first).to_contain_text(re.compile(r"\.n\.0\d\s+chain\sof\s3"))
    expect(nodes_coloured(page, "#BFE5C8").filter(has_text="terrier.n.01")).to_have_count(1)

    explanation = local_store.explain(AWKWARD_ID, sentence=1)
    page.goto(explanation.url)
    run_editor(page)
    expect(nodes_coloured(page, "#FFC46B")).to_have_count(len(explanation))
    expect(page.locator("g.relationship path[fill='#D9730D']")).to_have_count(len(explanation) - 1)

    page.get_by_test_id("nextSlide").first.click()
    page.locator("pre.runnable").first.click()
    expect(page.get_by_test_id("activeEditor")).to_contain_text("animal.n.01")

    dropped = page.evaluate_handle(DROP, f"/browser/semgraph/{FAVOURITES}")
    page.get_by_test_id("activeEditor").dispatch_event("drop", {"dataTransfer": dropped})
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_test_id("expandFolder-semgraph").click()
    for query in saved_queries().values():
        expect(page.get_by_text(f"{query.name}: {query.question}", exact=True)).to_be_attached()

    assert page.hosts() - {None} == {urlsplit(link.url).hostname}


def test_the_guide_comes_first_and_a_drawing_stays_readable(page, local_store):
    local_store.ingest([{"id": "entertainment/2024-017", "text": LONG_TEXT}], method="first")
    sign_in(page, local_store, local_store.browse("carnivore.n.01", open=False))
    expect(page.get_by_text("Your documents, joined to WordNet")).to_be_in_viewport()
    expect(page.get_by_test_id("frame").first).to_contain_text("joined to WordNet")
    assert not any(STYLE in request.url for request in page.requests)  # its listing could come after the guide

    run_editor(page)
    nodes, document = page.locator("g.node"), nodes_coloured(page, "#2B6CB0")
    expect(nodes.filter(has_text=re.compile(r"musteline\s+mammal\s*\.n\.01"))).to_have_count(1)
    assert "".join(document.text_content().split()) == "entertainment/2024-017"
    assert not any("…" in caption for caption in nodes.all_text_contents())

    before = nodes.count()
    document.dispatch_event("dblclick")
    expect(nodes).not_to_have_count(before)
    assert nodes.count() - before <= 7
    types = page.locator("g.relationship").evaluate_all("edges => edges.map(edge => edge.__data__.type)")
    assert set(types) == {"MENTIONS", "HYPERNYM"}  # and no HYPONYM beside each HYPERNYM


def test_the_page_of_a_document(page, store, cli, tmp_path):
    store.ingest([{"id": "a", "text": TEXT}], method="fast")
    assert cli("show", "a", "--html", tmp_path / "a.html", "-c", store.collection).returncode == 0
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.locator("article")).to_have_text(TEXT)
    expect(page.locator(".concepts li")).to_have_count(5)

    terrier, poodle, violin = (page.locator(".word", has_text=word) for word in ("terrier", "poodle", "violin"))

    def definition():
        return terrier.evaluate("word => getComputedStyle(word, '::after').content")

    def colours():
        return [word.evaluate("word => getComputedStyle(word).backgroundColor") for word in (terrier, poodle, violin)]

    assert definition() == "none"
    page.locator(".chain").last.focus()
    page.keyboard.press("Tab")
    assert "terrier.n.01" in definition()
    page.locator("h1").click()
    terrier.hover()
    assert "small short-bodied breeds" in definition()

    plain = colours()
    assert plain[0] == plain[1] != plain[2]
    chain = page.locator(".chain", has_text="terrier")
    assert chain.locator("rect").count() >= 3
    chain.hover()
    assert colours()[0] != plain[0]
    assert colours()[2] == "rgba(0, 0, 0, 0)"

    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert [request.url for request in page.requests] == [page.url]
