import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

import semgraph

_PATIENCE = 90_000  # milliseconds


@pytest.fixture(scope="module")
def chromium():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(chromium):
    """A tab. `hosts` has every host that it asked for anything, and `refused` what its content policy stopped."""
    with chromium.new_context(viewport={"width": 1280, "height": 860}) as context:
        page = context.new_page()
        page.set_default_timeout(_PATIENCE)
        page.hosts, page.refused = set(), []
        context.on("request", lambda request: page.hosts.add(urlsplit(request.url).hostname))
        page.on("websocket", lambda socket: page.hosts.add(urlsplit(socket.url).hostname))
        page.on("console", lambda line: "Content Security Policy" in line.text and page.refused.append(line.text))
        yield page


@pytest.fixture
def local_store(store_address, store):
    """The shared store by its folder, on a new collection."""
    if store_address.folder is None:
        pytest.skip("the tests run by URI, and only a local server has semgraph's Browser settings")
    with semgraph.open(store_address.folder, collection=store.collection) as opened:
        yield opened
