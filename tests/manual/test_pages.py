"""The manual's references are current and complete, and its links lead somewhere."""

import re

from make_references import PAGES as REFERENCES
from manual_pages import PAGES, ROOT, read

from semgraph.cypher.saved_queries import saved_queries
from semgraph.wordnet.database import RELATIONS, WORD_RELATIONS


def test_the_references_are_current():
    for page, write in REFERENCES.items():
        assert read(page.removesuffix(".md")) == write(), "run: python tools/make_references.py"


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    links = {name: re.findall(r"\]\((?!https?:|#)([^)#]+)", read(name)) for name in PAGES}
    assert [link for name, page in PAGES.items() for link in links[name] if not (page.parent / link).exists()] == []
    assert {f"docs/{name}.md" for name in PAGES if name != "README"} <= set(links["README"])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_to_sections_find_their_headings():
    broken = [
        f"{page.name}: {file}#{anchor}"
        for page in [*PAGES.values(), ROOT / "CHANGELOG.md"]
        for file, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
        if anchor not in anchors(page.parent / file if file else page)
    ]
    assert broken == []


def test_the_files_that_the_developers_page_names_exist():
    paths = re.findall(r"`([\w/]+(?:\.py|/))`", read("development"))
    assert len(paths) > 40
    assert [path for path in paths if not ((ROOT / path).exists() or (ROOT / "semgraph" / path).exists())] == []


def test_every_saved_query_is_listed_with_its_defaults():
    for query in saved_queries().values():
        (row,) = re.findall(rf"^\| \[`{query.name}`\].*", read("browser"), re.MULTILINE)
        assert query.question in row
        assert all(f"`{name}={value}`" in row for name, value in query.defaults.items() if name != "collection")


def test_the_schema_page_names_all_that_is_stored(store):
    store.ingest([{"id": "a", "title": "t", "label": "l", "text": "A terrier met a poodle."}], keep_graph=True)
    rows = store.query(
        """
        MATCH (:TaggedDocument {collection: $collection})-[first]->(near)
        OPTIONAL MATCH (near)-[second]-(far) WHERE NOT far:TaggedDocument AND NOT near:Synset OR far:Lemma
        UNWIND [[first, startNode(first)], [first, near], [second, far]] AS pair
        UNWIND [type(pair[0])] + keys(pair[0]) + labels(pair[1]) + keys(pair[1]) AS name
        RETURN DISTINCT name
        """,
        {"collection": store.collection},
    )
    stored = {row["name"] for row in rows if not row["name"].startswith("vector_")} | {*RELATIONS, *WORD_RELATIONS}
    assert {"form", "CHOSEN_NEXT", "strength"} <= stored
    assert {name for name in stored if f"`{name}`" not in read("graph")} == set()
