import bz2
import gzip
from xml.sax.saxutils import escape

import pytest

from semgraph.loaders.documents import read_documents
from semgraph.records import Skipped

HEAD = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">\n<siteinfo><sitename>W</sitename></siteinfo>\n'


def page(id, title, *texts, namespace=0, extra=""):
    revisions = "".join(f"<revision><id>9{id}</id><text>{escape(text)}</text></revision>" for text in texts)
    return f"<page><title>{title}</title><ns>{namespace}</ns><id>{id}</id>{extra}{revisions}</page>\n"


PAGES = [
    page(1, "Dog", "The '''dog''' is a [[mammal]]."),
    page(2, "Dogs", "#REDIRECT [[Dog]]", extra='<redirect title="Dog" />'),
    page(3, "Talk:Dog", "Is it?", namespace=1),
    page(4, "Café", "An old text.", "A café sells coffee."),
]
PARTS = [part.encode() for part in (HEAD, *PAGES, "</mediawiki>\n")]
ARTICLES = [("1", "Dog", "The dog is a mammal."), ("4", "Café", "A café sells coffee.")]


def read(path, content):
    path.write_bytes(content)
    items = read_documents(path)
    return [item.reason if isinstance(item, Skipped) else (item.id, item.title, item.text) for item in items]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("export.xml", b"".join(PARTS)),
        ("export.xml.gz", gzip.compress(b"".join(PARTS))),
        ("enwiki-latest-pages-articles.xml.bz2", bz2.compress(b"".join(PARTS))),
        ("enwiki-latest-pages-articles-multistream1.xml-p1p41242.bz2", b"".join(map(bz2.compress, PARTS))),
        ("no-extension", bz2.compress(b"".join(PARTS))),
    ],
    ids=["plain", "gzip", "bzip2", "multistream", "by-content"],
)
def test_a_dump_gives_its_articles_alone(tmp_path, name, content):
    assert read(tmp_path / name, content) == ARTICLES


@pytest.mark.parametrize(
    "content",
    [b"".join(PARTS[:3]), b"".join(PARTS[:3]) + b"<page></text>", b"".join(map(bz2.compress, PARTS[:3]))[:-20]],
    ids=["cut", "damaged", "cut-bzip2"],
)
def test_a_broken_dump_gives_what_came_before_and_says_so(tmp_path, content):
    article, fault = read(tmp_path / "dump.xml", content)
    assert article == ARTICLES[0]
    assert "cut short or damaged" in fault


def test_a_dump_of_many_blocks_is_read_whole(tmp_path):
    talk = (page(id, f"Talk:{id}", f"{id} " * 200, namespace=1) for id in range(10, 3000))
    content = "".join([HEAD, *talk, PAGES[0], "</mediawiki>"]).encode()
    assert read(tmp_path / "dump.xml.bz2", bz2.compress(content, 1)) == ARTICLES[:1]


def test_other_xml_is_reported_and_no_entity_reads_a_file(tmp_path):
    assert "only if it is a Wikipedia dump" in read(tmp_path / "feed.xml", b"<rss><page/></rss>")[0]
    (tmp_path / "private").write_text("private words")
    doctype = f'<!DOCTYPE mediawiki [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    dump = doctype + HEAD + page(1, "A", "Open. E").replace("E<", "&e;<") + "</mediawiki>"
    assert read(tmp_path / "dump.xml", dump.encode()) == [("1", "A", "Open.")]
