import hashlib
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from semgraph._util import downloads
from semgraph.errors import SemgraphError
from semgraph.server import LocalServer
from semgraph.vectors import minilm

CONTENT = b"the whole jar"
JAR = downloads.maven_jar("org.example:thing:1.0:linux", hashlib.sha256(CONTENT).hexdigest())


class Reply(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        status, body = self.server.replies.pop(0) if self.server.replies else self.server.usual_reply
        self.send_response(status)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Reply) as server:
        server.paths, server.replies, server.usual_reply = [], [], (200, CONTENT)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("SEMGRAPH_MAVEN_MIRROR", f"http://me:secret@127.0.0.1:{server.server_port}/maven/")
        monkeypatch.setenv("SEMGRAPH_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(downloads, "_SECONDS_BEFORE_ATTEMPTS", (0, 0, 0))
        yield server
        server.shutdown()


def fetch():
    return downloads.fetch([JAR], "a jar")[0].read_bytes()


def test_a_file_is_fetched_once_however_many_ask(mirror):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: fetch(), range(8))) == [CONTENT] * 8
    assert mirror.paths == ["/maven/org/example/thing/1.0/thing-1.0-linux.jar"]


def test_a_file_that_was_damaged_in_the_cache_is_fetched_again(mirror):
    fetch()
    JAR.path.write_bytes(CONTENT.upper())
    assert fetch() == CONTENT


def test_a_download_that_breaks_off_or_arrives_corrupt_is_tried_again(mirror):
    mirror.replies = [(200, CONTENT[:4]), (200, CONTENT.upper())]
    assert fetch() == CONTENT


@pytest.mark.parametrize(("reply", "cause"), [((503, CONTENT), "HTTP 503"), ((200, CONTENT.upper()), "wrong checksum")])
def test_a_failed_download_names_cause_and_cure_and_leaves_no_file(mirror, reply, cause):
    mirror.usual_reply = reply
    with pytest.raises(SemgraphError, match=f"{cause}.*SEMGRAPH_MAVEN_MIRROR") as raised:
        fetch()
    assert "secret" not in str(raised.value)
    assert {file.suffix for file in JAR.path.parent.iterdir()} <= {".lock"}


def test_a_cache_that_cannot_be_written_names_its_setting(mirror, tmp_path):
    (tmp_path / "cache").write_text("a file")
    with pytest.raises(SemgraphError, match="SEMGRAPH_CACHE"):
        fetch()


@pytest.mark.parametrize("status", [200, 404])
def test_no_server_starts_on_bad_downloads_and_the_rest_are_not_tried(mirror, tmp_path, status):
    mirror.usual_reply = status, CONTENT
    server = LocalServer(tmp_path / "store")
    with pytest.raises(SemgraphError, match="Could not download"):
        server.start()
    assert not server.stop()
    assert len(set(mirror.paths)) < 100
    assert not list((tmp_path / "cache").rglob("*.jar"))


def test_the_encoder_is_fetched_from_one_commit():
    assert all(re.search("/resolve/[0-9a-f]{40}/", file.url()) for file in (minilm._MODEL, minilm._VOCABULARY))
