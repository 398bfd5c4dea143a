import http.client
import http.server
import threading
from urllib.parse import urlsplit

import psutil
import pytest


def ask(app, path="/", method="GET", **headers):
    connection = http.client.HTTPConnection(app.host)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request(method, app.root + path, headers=headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


@pytest.fixture(scope="module")
def cookie(app):
    return app.cookie


def test_it_listens_on_loopback_alone(app):
    sockets = psutil.Process(app.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


def test_the_token_becomes_a_cookie_and_leaves_the_address(app):
    response = ask(app, f"//topics?c=x&{urlsplit(app.link).query}")
    assert (response.status, response.headers["Location"]) == (303, f"{app.root}/topics?c=x")
    assert "HttpOnly" in response.headers["Set-Cookie"]


def test_a_server_on_another_port_is_sent_neither_the_cookie_nor_the_root(tab, app):
    heard = []

    class Neighbour(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(str(self.headers))
            self.send_error(404)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Neighbour) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        tab.evaluate("address => { location = address }", address)
        tab.wait_for_url(address)
        server.shutdown()
    assert heard and not [headers for headers in heard if "cookie" in headers.lower() or app.root in headers]


@pytest.mark.parametrize("path", ["/", "/?token=", "/?token=%C3%A9", "/static/app.js", "/chart/rows.csv?c=demo"])
def test_nothing_is_given_without_the_token(app, path):
    response = ask(app, path)
    assert response.status == 403 and app.root not in response.text


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec_Fetch_Site": "same-site", "Sec_Fetch_Dest": "image"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_cookie(app, cookie, headers):
    assert [ask(app, "/add?c=x", method, Cookie=cookie, **headers).status for method in ("GET", "POST")] == [403, 403]


def test_pages_have_a_strict_policy(app, cookie):
    response = ask(app, Cookie=cookie, Origin=f"http://{app.host}")
    policy = response.headers["Content-Security-Policy"]
    assert (response.status, response.headers["Referrer-Policy"]) == (200, "same-origin")
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy


def test_an_upload_over_the_limit_is_refused_unread(app, cookie):
    response = ask(app, "/add", "POST", Cookie=cookie, Content_Length="200000001")
    assert response.status == 413 and "200 MB" in response.text
    assert ask(app, "/add", "POST", Cookie=cookie, Transfer_Encoding="chunked").status == 411


def test_a_wrong_address_gets_a_page_that_says_so(app, cookie, samples):
    name = samples.collection
    for path, status, words in [
        ("/nowhere", 404, "no such page"),
        ("/search?c=nothing", 404, "has no documents yet"),
        ("/job?job=../..", 400, "no longer here"),
        (f"/document?c={name}&id=gone", 400, "There is no document “gone”"),
        (f"/search?c={name}&q=dog.n.99", 400, "That search did not work"),
        (f"/chart?c={name}&words=dog&by=colour", 400, "There is no field “colour”"),
        (f"/search?c={name}&page=99999", 200, "42 documents"),
    ]:
        response = ask(app, path, Cookie=cookie)
        assert (response.status, words in response.text, "--collection" in response.text) == (status, True, False), path
