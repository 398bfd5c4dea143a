import zipfile
from urllib.parse import parse_qs, urlsplit

import pytest

import semgraph
from semgraph.cypher.saved_queries import saved_queries
from semgraph.errors import SemgraphError
from semgraph.store.links import link


@pytest.mark.parametrize(
    ("target", "query"),
    [(None, "overview"), ("otters", "document"), ("00015388-n", "concept"), ("kinds", "kinds")],
)
def test_a_link_holds_a_query_that_runs_and_no_password(samples, store_address, target, query):
    found = samples.browse(target, open=False)
    fields = parse_qs(urlsplit(found.url).query)
    assert (found.query, fields["cmd"]) == (query, ["edit"])
    assert samples.query(fields["arg"][0])
    assert urlsplit(fields["dbms"][0]).password is None
    assert store_address.password not in found.url.replace(store_address.username, "")


@pytest.mark.parametrize(
    ("uri", "browser"),
    [
        ("bolt://[::1]:7687", "http://[::1]:7474/browser/"),
        ("neo4j+s://graph.example", "https://graph.example:7473/browser/"),
        ("neo4j+s://abc.databases.neo4j.io", "https://abc.databases.neo4j.io/browser/"),
    ],
)
def test_a_link_for_a_uri_stays_on_that_host(uri, browser):
    location = semgraph.open(uri, password="secret").location  # nothing connects
    assert link(location, "overview", {}).url.startswith(f"{browser}?")
    assert "secret" not in link(location, "overview", {}).url


def test_the_link_goes_to_the_web_browser(samples, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    assert [samples.browse("otters").url] == opened


@pytest.mark.parametrize(("target", "message"), [("otter", "no document"), ("animl.n.01", "Did you mean animal.n.01")])
def test_a_mistyped_target_is_named(samples, target, message):
    with pytest.raises(SemgraphError, match=message):
        samples.browse(target, open=False)


@pytest.mark.parametrize(
    ("target", "parameters", "cure"),
    [
        ("trilobite.n.01", {}, "semgraph concepts"),
        ("word", {"word": "trilobites"}, "No document uses"),
        ("sense-path", {"id": "bats", "start": 99_999}, "semgraph explain"),
        ("mssa-d", {"words": "xyzzyq"}, "WordNet has"),
        ("name:Xyzzyq", {}, "semgraph names"),
        ("topics", {}, "topic add"),
        ("kinds", {"synset": "trilobite.n.01"}, "other values"),
    ],
)
def test_nothing_to_draw_gives_a_message_and_opens_nothing(samples, monkeypatch, target, parameters, cure):
    monkeypatch.setattr("webbrowser.open", pytest.fail)
    with pytest.raises(SemgraphError, match=f"nothing to draw.*{cure}"):
        samples.browse(target, parameters)


def test_names_topics_and_a_document_with_no_chain_are_drawn(store):
    store.ingest([{"id": "a", "text": "Gordon Brown fed a terrier."}, {"id": "b", "text": "A violin."}])
    store.topics.add("pets", "dog.n.01")

    def drawn(target):
        [row] = store.query(store.browse(target, open=False).cypher)
        return [str(part) for parts in row.values() if isinstance(parts, list) for part in parts]

    assert "(a)-NAMES-(Gordon Brown)" in drawn("name:brown") == drawn("names")
    assert drawn("topic:Pets") == drawn("topics") == ["(pets)-INCLUDES-(dog.n.01)", "(a)-MATCHES-(pets)"]
    assert len(store.query(store.browse(open=False).cypher)) >= 2  # though no text repeats a word
    assert drawn("b") == ["(b)-MENTIONS-(violin.n.01)"]


def test_the_command_says_how_to_sign_in_and_where_the_view_is_cut(cli, samples):
    result = cli("browse", "dog.n.01", "--no-open", "--browser", "http://127.0.0.1:8/b/", "-c", samples.collection)
    assert "Sign in as" in result.stdout
    assert "limit=6" in result.stdout
    assert result.stdout.splitlines()[-1].startswith("http://127.0.0.1:8/b/?dbms=")


def test_files_for_another_browser_need_no_store(offline_cli, tmp_path):
    style, guide, favourites = offline_cli("browse", "--files", tmp_path).stdout.splitlines()
    assert "node.Synset" in (tmp_path / style).read_text()
    assert (tmp_path / guide).read_text().count("runnable") == len(saved_queries()) >= 15
    assert len(zipfile.ZipFile(favourites).namelist()) == len(saved_queries())
    assert "--overwrite" in offline_cli("browse", "--files", tmp_path).stderr


def test_the_demo_counts_a_word_and_ends_with_a_link_that_draws_something(cli, store):
    had = {collection["name"] for collection in store.status().collections}
    try:
        *lines, url = cli("demo").stdout.splitlines()
        counts = {tuple(cells[:2]): cells[2] for cells in map(str.split, lines) if cells[3:4] == ["20"]}
        assert int(counts["food", "Harbour"]) > int(counts["food", "Station"])
        assert int(counts["noise", "Station"]) > int(counts["noise", "Harbour"])
        assert len(store.query(parse_qs(urlsplit(url).query)["arg"][0])) >= 3
    finally:
        for name in {"demo", "demo-mssa", "demo-reviews"} - had:
            store.remove(everything=True, collection=name)
