"""A real browser, which can reach no host but this one."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

_PATIENCE = 90_000  # milliseconds
_FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@pytest.fixture(scope="module")
def chromium():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)


@pytest.fixture
def page(chromium):
    """A tab. `hosts()` gives every host that it sent a request to; what a content policy stopped was never sent."""
    with chromium.new_context(viewport={"width": 1280, "height": 860}) as context:
        page, requests, sockets = context.new_page(), [], []
        page.set_default_timeout(_PATIENCE)
        context.on("request", lambda request: requests.append(request))
        page.on("websocket", lambda socket: sockets.append(socket))
        page.requests = requests
        page.hosts = lambda: {
            urlsplit(sent.url).hostname for sent in sockets + [each for each in requests if each.failure != "csp"]
        }
        yield page
