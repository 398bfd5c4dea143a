import http.client
import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from urllib.parse import urlencode, urlsplit

import pytest
from chromium_fixtures import chromium, page  # noqa: F401

from semgraph.app.job_folders import Jobs


class App:
    """`semgraph app` as a process."""

    def __init__(self, environment):
        command = [sys.executable, "-m", "semgraph", "app", "--no-open", "--port", "0"]
        self.process = subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.PIPE, text=True)
        self.link = self.process.stdout.readline().strip()
        self.host = urlsplit(self.link).netloc
        with closing(http.client.HTTPConnection(self.host)) as connection:
            connection.request("GET", f"/?{urlsplit(self.link).query}")
            welcome = connection.getresponse().headers
        self.root, self.cookie = welcome["Location"].removesuffix("/"), welcome["Set-Cookie"].partition(";")[0]

    def url(self, path, **parameters):
        return f"http://{self.host}{self.root}{path}?{urlencode(parameters)}"


@pytest.fixture(scope="session")
def start_app(store_environment, store_address):
    @contextmanager
    def started():
        app = App(store_environment)
        with app.process:
            try:
                yield app
            finally:
                app.process.send_signal(signal.SIGINT)

    yield started
    shutil.rmtree(Jobs(store_address.uri, store_address.database).folder, ignore_errors=True)


@pytest.fixture(scope="package")
def app(start_app):
    with start_app() as running:
        yield running


@pytest.fixture
def tab(page, app):  # noqa: F811
    """A tab that has opened the link. The test fails if a script does, or if another host is asked for anything."""
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.goto(app.link)
    page.get_by_text("Drop files here").wait_for()
    page.settle = lambda: page.locator("html.busy").wait_for(state="detached")
    yield page
    assert (faults, page.hosts() - {None}) == ([], {"127.0.0.1"})
